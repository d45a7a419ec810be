#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tensix/model/ordering.hpp>
#include <tilehal/tensix/model/reporter.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::tensix::model::detail {

/// The configuration words that the model knows. Words of unpacker 1 and packers 1 to 3 are laid
/// out like those of number 0.
namespace word {
inline constexpr unsigned alu_formats = 1;
inline constexpr unsigned alu_zero_flag = 2;
inline constexpr unsigned pack_y_stride = 8;
inline constexpr unsigned pack_zw_strides = 9;
inline constexpr unsigned pack_read = 14;
inline constexpr unsigned pack_column_mask = 20;
inline constexpr unsigned pack_face_rows[] = {24, 25, 26, 27};
inline constexpr unsigned unpack_add_counters = 41;
inline constexpr unsigned unpack_y_stride[] = {44, 46};
inline constexpr unsigned unpack_zw_strides[] = {45, 47};
inline constexpr unsigned unpack_input[] = {52, 92};
inline constexpr unsigned unpack_sizes[] = {53, 93};
inline constexpr unsigned pack_sections = 56;
inline constexpr unsigned pack_address = 57;
inline constexpr unsigned pack_formats[] = {58, 86, 98, 126};
inline constexpr unsigned unpack_output[] = {60, 100};
inline constexpr unsigned unpack_context[] = {61, 101};
inline constexpr unsigned unpack_address[] = {64, 104};
inline constexpr unsigned unpack_first_row = 72;
inline constexpr unsigned unpack_x_size = 74;
}

/// The thread registers that the model knows. Address modes come four to a kind.
namespace thread_register {
inline constexpr unsigned src_a_rows = 3;
inline constexpr unsigned source_modes = 7; ///< two registers a mode
inline constexpr unsigned dst_modes = 23;
inline constexpr unsigned pack_modes = 31;
}

/// The bits of configuration word `index` whose meaning is modelled.
constexpr std::uint32_t modelled_word_bits(std::uint64_t index) {
  // clang-format off
  switch (index) {
    case 1: return 0xBFFF'8000;
    case 2: return 0x0000'0001;
    case 8: case 44: case 46: return 0x00FF'F000;
    case 9: case 45: case 47: return 0x0FFF'FFFF;
    case 14: return 0x0000'0003;
    case 20: case 72: case 74: return 0x0000'FFFF;
    case 24: case 25: case 26: case 27: return 0x0000'FF00;
    case 41: return 0x0000'0100;
    case 52: case 92: return 0xFFFF'001F;
    case 53: case 93: return 0x00FF'00FF;
    case 56: return 0xFFFF'0000;
    case 57: case 64: case 104: return 0xFFFF'FFFF;
    case 58: case 86: case 98: case 126: return 0x0000'0FF1;
    case 60: return 0x0FFF'023F;
    case 100: return 0x0000'003F;
    case 61: return 0x0000'0011;
    case 101: return 0x0000'0001;
    default: return 0;
  }
  // clang-format on
}

/// The same for a thread register.
constexpr std::uint32_t modelled_thread_bits(unsigned index) {
  // clang-format off
  switch (index) {
    case 3: return 0x0004;
    case 7: case 9: case 11: case 13: return 0xBFBF;
    case 23: case 24: case 25: case 26: return 0xEBFF;
    case 31: case 32: case 33: case 34: return 0xFBEF;
    default: return 0;
  }
  // clang-format on
}

/// The configuration words and the thread's registers, all zero at first, and who may be using
/// each.
class configuration {
public:
  configuration(const reporter& report, ordering& order) : report_(report), order_(order) {}

  /// The core stores a word.
  void store(std::uint64_t index, std::uint32_t value) {
    entry& target = modelled(index);
    report_.refuse_other_bits(value, modelled_word_bits(index));
    for (unsigned u = 0; u < stores; ++u)
      if (!order_.core.covers(target.readers.latest(static_cast<unit>(u))))
        report_.stop("configuration race: %s may not have read cfg[%u] yet; drain before the store",
                     unit_names[u], static_cast<unsigned>(index));
    order_.start(stores);
    target.value = value;
    target.writer = order_.current(stores);
  }

  /// The core loads a word, which proves that its last store there, and all before it, are over.
  std::uint32_t load(std::uint64_t index) {
    const entry& source = modelled(index);
    progress news;
    news.learn(source.writer);
    order_.tell_core(news);
    return source.value;
  }

  /// The current task of `by` reads a word.
  std::uint32_t use(unit by, unsigned index) {
    entry& source = words_[index];
    if (!order_.gate.covers(source.writer))
      report_.stop("configuration race: the store to cfg[%u] may not have arrived; hold %s with a "
                   "STALLWAIT on condition 13",
                   index, unit_names[by]);
    source.readers.learn(order_.current(by));
    return source.value;
  }

  /// SETC16.
  void set_thread_register(std::uint32_t instruction) {
    const unsigned index = bits(instruction, 23, 16);
    if (modelled_thread_bits(index) == 0)
      report_.stop("not modelled: thread register %u", index);
    report_.refuse_other_bits(bits(instruction, 15, 0), modelled_thread_bits(index));
    if (index == thread_register::src_a_rows && !order_.gate.covers(src_a_rows_reader_))
      report_.stop("configuration race: unpacker 0 may still be using thread register 3");
    thread_[index] = bits(instruction, 15, 0);
  }

  /// An address mode, which an instruction samples as it starts.
  [[nodiscard]] std::uint32_t address_mode(unsigned index) const { return thread_[index]; }

  /// Whether unpacker 0 addresses all 64 rows of SrcA. It asks for as long as it runs.
  bool use_src_a_rows() {
    src_a_rows_reader_ = order_.current(unpacker0);
    return bit(thread_[thread_register::src_a_rows], 2);
  }

private:
  struct entry {
    std::uint32_t value = 0;
    task writer;
    progress readers;
  };

  entry& modelled(std::uint64_t index) {
    if (modelled_word_bits(index) == 0)
      report_.stop("not modelled: cfg[%u]", static_cast<unsigned>(index));
    return words_[index];
  }

  const reporter& report_;
  ordering& order_;
  entry words_[127];
  std::uint32_t thread_[35] = {};
  task src_a_rows_reader_;
};

}
