#pragma once

#include <tilehal/aie/binary/cdo_format.hpp>
#include <tilehal/aie/binary/record.hpp>

#include <cstddef>
#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::aie {

namespace detail {

/// How many words of a command are its address, and how many at least come after those.
struct cdo_layout {
  opcode code = opcode::other;
  std::uint64_t address_words = 0, rest_words = 0;
};

constexpr cdo_layout layout_of_command(std::uint32_t number) {
  switch (cdo_command{number}) {
    case cdo_command::short_poll: return {opcode::poll, 1, 3};
    case cdo_command::short_masked_write: return {opcode::masked_write, 1, 2};
    case cdo_command::short_write: return {opcode::write, 1, 1};
    case cdo_command::block_write: return {opcode::block_write, 2, 0};
    case cdo_command::poll: return {opcode::poll, 2, 3};
    case cdo_command::masked_write: return {opcode::masked_write, 2, 2};
    case cdo_command::write: return {opcode::write, 2, 1};
    case cdo_command::fill: return {opcode::fill, 2, 2};
    case cdo_command::no_op:
    case cdo_command::marker: return {opcode::no_op};
  }
  return {};
}

/// The record of command `number`, whose words after the first are `arguments`.
constexpr binary_record command_record(std::uint32_t number, const file_part& arguments) {
  const cdo_layout layout = layout_of_command(number);
  const std::uint64_t rest = 4 * layout.address_words;
  binary_record record{.code = layout.code, .number = number};
  for (std::uint64_t at = 0; at < rest; at += 4)
    record.address = record.address << 32 | arguments.word(at);
  if (layout.code == opcode::write) {
    record.mask = UINT32_MAX;
    record.value = arguments.word(rest);
  } else if (layout.code == opcode::masked_write || layout.code == opcode::poll) {
    record.mask = arguments.word(rest);
    record.value = arguments.word(rest + 4);
  } else if (layout.code == opcode::fill) {
    record.count = arguments.word(rest);
    record.value = arguments.word(rest + 4);
  } else if (layout.code != opcode::no_op) {
    record.payload = arguments.bytes.subspan(static_cast<std::size_t>(rest));
  }
  return record;
}

}

/// One configuration data object of a `cdo_file`, as a range of `binary_record`.
///
/// XRT's xclbinutil may have repacked it (its aie-pdi-transform). Commands of one kind then come in
/// groups, after their number and count, and the data of all block writes follows the last group.
class cdo {
  static constexpr std::uint64_t header_bytes = std::uint64_t{4} * detail::cdo_header_words;

public:
  /// Goes through the commands in order.
  class iterator {
  public:
    using value_type = binary_record;
    using difference_type = std::ptrdiff_t;

    constexpr iterator() = default;
    constexpr const binary_record& operator*() const { return record_; }
    constexpr iterator& operator++() {
      at_ += record_.size_bytes;
      read();
      return *this;
    }
    constexpr iterator operator++(int) {
      const iterator before = *this;
      ++*this;
      return before;
    }
    constexpr bool operator==(const iterator& other) const { return at_ == other.at_; }

  private:
    friend cdo;
    constexpr iterator(const cdo& of, std::size_t at)
        : commands_{of.commands_}, data_{of.data_}, repacked_{of.repacked_}, at_{at} {
      read();
    }

    constexpr void read() {
      if (at_ == commands_.size())
        return;
      const std::uint64_t end = repacked_ ? read_from_group() : read_alone();
      record_.offset = commands_.start + at_;
      record_.size_bytes = static_cast<std::size_t>(end - at_);
    }

    /// Each of these two sets `record_`, and returns where the command ends.
    constexpr std::uint64_t read_alone() {
      const std::uint32_t first = commands_.word(at_), number = first & 0xFFFF;
      const bool is_long = (first >> 16 & 0xFF) == detail::cdo_long_payload;
      const std::uint64_t words = is_long ? commands_.word(at_ + 4) : first >> 16 & 0xFF;
      const std::uint64_t from = at_ + (is_long ? 8 : 4);
      const detail::cdo_layout layout = detail::layout_of_command(number);
      commands_.expect(words >= layout.address_words + layout.rest_words, at_, "this ",
                       opcode_name(layout.code), " has only ", words, " words");
      record_ =
          detail::command_record(number, commands_.part(from, 4 * words, at_, "this command"));
      return from + 4 * words;
    }

    constexpr std::uint64_t read_from_group() {
      std::uint64_t from = at_;
      if (left_in_group_ == 0) {
        const std::uint32_t kind = commands_.word(at_);
        left_in_group_ = commands_.word(at_ + 4);
        commands_.expect(left_in_group_ != 0 &&
                             (kind == 2 || kind == 3 || kind == 5 || kind == 7 || kind == 8),
                         at_, "a repacked CDO cannot have a group of ", left_in_group_,
                         " commands of kind ", kind);
        group_ = 0x100 + kind;
        from += 8;
      }
      --left_in_group_;
      const detail::cdo_layout layout = detail::layout_of_command(group_);
      const bool is_block = layout.code == opcode::block_write;
      const std::uint64_t size = 4 * (layout.address_words + (is_block ? 2 : layout.rest_words));
      const detail::file_part arguments = commands_.part(from, size, at_, "this command");
      record_ = detail::command_record(group_, arguments);
      if (is_block) {
        // The high half of the last word only tells whether the data is all zeros.
        const std::uint64_t offset = arguments.word(8), bytes = 4 * arguments.number(12, 2);
        commands_.expect(offset >= data_used_ && offset + bytes <= data_.size() + header_bytes, at_,
                         "the data of this block write overlaps another's, or is past the end");
        // Some releases of xclbinutil leave the header out of a PDI's size, and so cut off as many
        // bytes of the data.
        const std::uint64_t left = offset < data_.size() ? (data_.size() - offset) / 4 * 4 : 0;
        const std::uint64_t present = bytes < left ? bytes : left;
        record_.payload = data_.part(present == 0 ? 0 : offset, present, 0, "").bytes;
        record_.missing_words = static_cast<std::uint32_t>((bytes - present) / 4);
        data_used_ = offset + bytes;
      }
      return from + size;
    }

    detail::file_part commands_, data_;
    bool repacked_ = false;
    std::size_t at_ = 0;
    std::uint32_t group_ = 0, left_in_group_ = 0;
    std::uint64_t data_used_ = 0;
    binary_record record_;
  };

  /// Reads the header at the start of `part`. `group_bytes` is the size of a repacked CDO's groups,
  /// and otherwise null.
  constexpr cdo(const detail::file_part& part, std::size_t in_pdi, const std::uint32_t* group_bytes)
      : offset_{part.start}, pdi_{in_pdi}, repacked_{group_bytes != nullptr} {
    const detail::file_part all = part.called("CDO, byte");
    all.expect(!all.has_text(5, "ODC"), 4, "it is big-endian, which is not read");
    all.expect(all.has_text(4, "CDO") && all.word(0) == detail::cdo_header_words - 1, 0,
               "it has no CDO's header");
    all.expect(all.word(8) >> 8 == 2, 8, "its version is ", all.word(8) >> 8, ", and not 2");
    all.expect(all.word(16) == ~(all.word(0) + all.word(4) + all.word(8) + all.word(12)), 16,
               "the header's checksum is wrong");
    const std::uint64_t size = repacked_ ? *group_bytes : 4 * std::uint64_t{all.word(12)};
    commands_ = all.part(header_bytes, size, 12, "the list of commands");
    data_ = all.part(header_bytes + size, all.size() - header_bytes - size, 0, "");
  }

  /// The first command.
  [[nodiscard]] constexpr iterator begin() const { return {*this, 0}; }

  /// The end of the commands.
  [[nodiscard]] constexpr iterator end() const { return {*this, commands_.size()}; }

  /// Where its header lies in the file.
  [[nodiscard]] constexpr std::size_t offset() const { return offset_; }

  /// Which of the file's PDIs holds it, from 0.
  [[nodiscard]] constexpr std::size_t pdi() const { return pdi_; }

private:
  detail::file_part commands_, data_;
  std::size_t offset_, pdi_;
  bool repacked_;
};

}
