#pragma once

#include <tilehal/aie/binary/format.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace tilehal::inline TILEHAL_ABI::aie {

/// The channels whose tokens a record waits for: one in each tile of a rectangle.
struct awaited_tokens {
  std::uint8_t column = 0, row = 0; ///< of the first tile
  std::uint8_t columns = 0, rows = 0;
  bool mm2s = false;
  std::uint8_t channel = 0;
};

/// One operation of a transaction binary or a CDO. A member that its opcode does not have is 0.
struct binary_record {
  std::size_t offset = 0;     ///< of its first byte in the file
  std::size_t size_bytes = 0; ///< the bytes that it takes in the file
  opcode code = opcode::no_op;
  std::uint32_t number = 0;          ///< of the opcode or the command, in the file's own format
  std::uint64_t address = 0;         ///< of the register; for `load_pdi`, of the image
  std::uint32_t value = 0;           ///< also the level of `preempt`, and the id of `load_pdi`
  std::uint32_t mask = 0;            ///< all ones for a `write`
  std::uint32_t count = 0;           ///< the words of a `fill`
  std::uint32_t missing_words = 0;   ///< of a `block_write` whose end xclbinutil has cut off
  std::uint32_t image_bytes = 0;     ///< of `load_pdi`
  std::uint64_t argument = 0;        ///< of `patch`
  std::uint64_t argument_offset = 0; ///< of `patch`
  awaited_tokens tokens{};           ///< of `wait_token`
  std::span<const std::byte>
      payload{}; ///< of `block_write`, of opcodes 0x82 to 0x84, and of `other`

  /// How many words the payload has.
  [[nodiscard]] constexpr std::size_t words() const { return payload.size() / 4; }

  /// Word `index` of the payload. Fails if there is no such word.
  [[nodiscard]] constexpr std::uint32_t word(std::size_t index) const {
    require(index < words(), "binary_record", "its payload has no such word");
    return detail::word_in(payload, index);
  }
};

namespace detail {

/// Opcodes from 0x80 up are the firmware's own, and each record of one gives its size.
constexpr opcode opcode_at(std::span<const std::byte> binary, std::size_t offset) {
  const opcode code{std::to_integer<std::uint8_t>(binary[offset])};
  return code > opcode::merge_sync ? opcode::other : code;
}

/// The bytes of the record at `offset` of `binary`. Fails unless they are all there.
constexpr std::span<const std::byte> record_bytes(std::span<const std::byte> binary,
                                                  std::size_t offset, record_layout layout) {
  const std::span<const std::byte> rest = binary.subspan(offset);
  const auto code = std::to_integer<std::uint8_t>(rest[0]);
  require_at_byte(layout.bytes != 0, offset, "unknown opcode ", code);
  const char* const name = opcode_name(opcode_at(binary, offset));
  require_at_byte(layout.bytes <= rest.size(), offset, "the binary ends inside this ", name);
  const std::size_t size = layout.size == 0 ? layout.bytes : word_in(rest, layout.size);
  const auto require_size = [&](bool holds, auto... parts) {
    require_at_byte(holds, offset, "this ", name, " gives its size as ", size, parts...);
  };
  require_size(size >= layout.bytes, ", and it needs at least ", layout.bytes, " bytes");
  require_size(size <= rest.size(), ", which is past the end: ", rest.size(), " bytes are left");
  require_size(size % 4 == 0, ", which is not a multiple of 4");
  require_size(opcode{code} != opcode::patch || size == short_patch_bytes ||
                   size >= long_patch_bytes,
               ", and its two forms have 24 and 48 bytes");
  return rest.first(size);
}

/// Reads the record that starts at `offset`, which is inside `binary`. Bytes that the format does
/// not use are ignored, because AMD's writers leave stray values in them.
constexpr binary_record read_record(std::span<const std::byte> binary, std::size_t offset,
                                    transaction_version version) {
  const opcode code = opcode_at(binary, offset);
  const record_layout layout = layout_of_record(code, version);
  const std::span<const std::byte> data = record_bytes(binary, offset, layout);
  const auto byte = [&](std::size_t index) { return std::to_integer<std::uint8_t>(data[index]); };
  const auto word = [&](std::size_t index) { return index == 0 ? 0 : word_in(data, index); };
  const auto pair = [&](std::size_t low, std::size_t high) {
    return std::uint64_t{word(high)} << 32 | word(low);
  };

  binary_record record{.offset = offset,
                       .size_bytes = data.size(),
                       .code = code,
                       .number = byte(0),
                       .address = pair(layout.address, layout.address_high),
                       .value = word(layout.value),
                       .mask = code == opcode::write ? UINT32_MAX : word(layout.mask)};
  switch (code) {
    case opcode::preempt: record.value = byte(1); break;
    case opcode::load_pdi:
      record.value = word_in(data, 0) >> 16;
      record.image_bytes = word(1);
      break;
    case opcode::wait_token:
      require_at_byte(byte(8) <= 1, offset, "the token's direction is ", byte(8),
                      ", and not 0 (S2MM) or 1 (MM2S)");
      record.tokens = {byte(10), byte(9), byte(14), byte(13), byte(8) == 1, byte(15)};
      break;
    case opcode::patch: {
      const bool is_short = data.size() == short_patch_bytes;
      record.address = is_short ? word(2) : pair(6, 7);
      record.argument = is_short ? byte(12) : pair(8, 9);
      record.argument_offset = is_short ? pair(4, 5) : pair(10, 11);
      break;
    }
    case opcode::block_write:
    case opcode::read_registers:
    case opcode::record_timer:
    case opcode::other:
    case opcode::merge_sync: record.payload = data.subspan(layout.bytes); break;
    default: break;
  }
  return record;
}

}
}
