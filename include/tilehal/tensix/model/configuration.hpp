#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tensix/model/chip.hpp>
#include <tilehal/tensix/model/ordering.hpp>
#include <tilehal/tensix/model/reporter.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::tensix::model::detail {

/// The configuration words and the thread's registers, all zero at first, and who may be using
/// each. A store that sets a bit whose meaning is not modelled is refused.
class configuration {
public:
  configuration(const chip& facts, const reporter& report, ordering& order)
      : chip_(facts), report_(report), order_(order) {
    describe_words();
    describe_thread_registers();
  }

  /// The core stores a word.
  void store(std::uint64_t index, std::uint32_t value) {
    entry& target = modelled(index, value);
    if (const unit user = order_.core.first_missing(target.users); user != unit_count)
      report_.stop("configuration race: %s may not have read cfg[%u] yet; drain before the store",
                   unit_names[user], static_cast<unsigned>(index));
    order_.start(stores);
    target.value = value;
    target.writer = order_.current(stores);
  }

  /// The core loads a word. That proves that its last store there, and all before it, have arrived.
  std::uint32_t load(std::uint64_t index) {
    const entry& source = modelled(index, 0);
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
                   "STALLWAIT on condition %u",
                   index, unit_names[by], chip_.condition.config_stored);
    if (index == unsettled_ && by != scalar)
      report_.stop("configuration race: the instruction before is still changing cfg[%u]; put a "
                   "NOP between them",
                   index);
    source.users.learn(order_.current(by));
    return source.value;
  }

  /// The scalar unit's current task changes a word. If it is `late`, the next instruction must not
  /// use the word.
  void change(unsigned index, std::uint32_t value, bool late) {
    entry& target = modelled(index, value);
    if (const unit user = order_.known_to(scalar).first_missing(target.users); user != unit_count)
      report_.stop("configuration race: %s may not have read cfg[%u] yet; wait until it is idle",
                   unit_names[user], index);
    use(scalar, index);
    target.value = value;
    changing_ = late ? index : chip::none;
  }

  /// An instruction has finished passing the gate.
  void end_instruction() {
    unsettled_ = changing_;
    changing_ = chip::none;
  }

  /// SETC16.
  void set_thread_register(std::uint32_t instruction) {
    const unsigned index = bits(instruction, 23, 16);
    thread_entry& target = thread_[index];
    if (!target.known)
      report_.stop("not modelled: thread register %u", index);
    report_.refuse_other_bits(bits(instruction, 15, 0), target.known_bits);
    if (index == chip_.thread_register.src_a_rows && !order_.gate.covers(src_a_rows_reader_))
      report_.stop("configuration race: unpacker 0 may still be using thread register %u", index);
    target.value = bits(instruction, 15, 0);
  }

  /// An address mode. An instruction samples it as it starts, so there is no race.
  [[nodiscard]] std::uint32_t address_mode(unsigned index) const { return thread_[index].value; }

  /// Whether the matrix unit takes the format of SrcA (0) or SrcB (1) from the bank itself.
  [[nodiscard]] bool bank_gives_format(unsigned source) const {
    return chip_.banks_keep_formats &&
           thread_[chip_.thread_register.ignore_bank_format[source]].value == 0;
  }

  /// Whether unpacker 0 addresses all 64 rows of SrcA. It reads this for as long as it runs.
  bool use_src_a_rows() {
    src_a_rows_reader_ = order_.current(unpacker0);
    return bit(thread_[chip_.thread_register.src_a_rows].value, 2);
  }

private:
  struct thread_entry {
    std::uint32_t value = 0;
    std::uint32_t known_bits = 0;
    bool known = false;
  };

  struct entry : thread_entry {
    task writer; ///< the core's last store
    progress users;
  };

  static void allow(thread_entry& target, std::uint32_t mask) { target = {0, mask, true}; }

  void describe_words() {
    const chip::word_indices& at = chip_.word;
    const auto word = [&](unsigned index, std::uint32_t mask) {
      if (index != chip::none)
        allow(words_[index], mask);
    };
    word(at.alu_formats, 0xBFFF'8000);
    word(at.alu_zero_flag, 1);
    word(at.pack_y_stride, chip_.y_stride_bits);
    word(at.pack_zw_strides, chip_.zw_stride_bits);
    word(at.pack_read, 3);
    word(at.pack_column_mask, 0xFFFF);
    for (unsigned i = 0; i < chip_.packers; ++i) {
      word(at.pack_face_rows[i], 0xFF00);
      word(at.pack_dst_offset[i], 0xFFF);
      word(at.pack_sections[i], 0xFFFF'0000);
      word(at.pack_address[i], ~0U);
      word(at.pack_formats[i], 0xFF1);
    }
    word(at.unpack_add_counters, 0x100);
    word(at.unpack_first_row, 0xFFFF);
    word(at.unpack_x_size, 0xFFFF);
    for (unsigned i = 0; i < 2; ++i) {
      word(at.unpack_y_stride[i], chip_.y_stride_bits);
      word(at.unpack_zw_strides[i], chip_.zw_stride_bits);
      word(at.unpack_input[i], 0xFFFF'001F);
      word(at.unpack_sizes[i], 0x00FF'00FF);
      word(at.unpack_output[i], i == 0 ? 0x0FFF'033F : 0x3F);
      word(at.unpack_context[i], i == 0 ? 0x11 : 1);
      word(at.unpack_address[i], ~0U);
    }
    word(at.scratch, ~0U);
    for (const unsigned index : at.only_zero)
      word(index, 0);
  }

  void describe_thread_registers() {
    const chip::register_indices& at = chip_.thread_register;
    allow(thread_[at.src_a_rows], 4);
    for (unsigned mode = 0; mode < 4; ++mode) {
      allow(thread_[at.source_modes + mode * at.source_mode_step], 0xBFBF);
      allow(thread_[at.dst_modes + mode], 0xEBFF);
      allow(thread_[at.pack_modes + mode], 0xFBEF);
    }
    for (const unsigned index : at.ignore_bank_format)
      if (index != chip::none)
        allow(thread_[index], 1);
    for (const unsigned index : at.only_zero)
      allow(thread_[index], 0);
  }

  /// Returns word `index`. Refuses it, or `value` for it, if that is not modelled.
  entry& modelled(std::uint64_t index, std::uint32_t value) {
    if (index >= word_count || !words_[index].known)
      report_.stop("not modelled: cfg[%u]", static_cast<unsigned>(index));
    report_.refuse_other_bits(value, words_[index].known_bits);
    return words_[index];
  }

  const chip& chip_;
  const reporter& report_;
  ordering& order_;
  static constexpr unsigned word_count = 224;
  entry words_[word_count];
  thread_entry thread_[256];
  task src_a_rows_reader_;
  unsigned changing_ = chip::none;  ///< the word that this instruction changes late
  unsigned unsettled_ = chip::none; ///< the one that the instruction before changed late
};

}
