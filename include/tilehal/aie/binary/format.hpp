#pragma once

#include <tilehal/aie/array/generation.hpp>
#include <tilehal/aie/array/grid.hpp>
#include <tilehal/aie/binary/file_part.hpp>

#include <cstddef>
#include <cstdint>

// The layout of a transaction binary, for its reader and its writer. The facts are those of AMD's
// aie-rt driver (3640b761) and of mlir-aie. Words are 32 bits, and little-endian.
namespace tilehal::inline TILEHAL_ABI::aie {

/// The two forms of a binary, numbered as its first two bytes are. Version 1.0 has shorter records.
enum class transaction_version : std::uint16_t { v0_1 = 0x0100, v1_0 = 0x0001 };

/// What a record does. In a transaction binary, this is its first byte.
enum class opcode : std::uint8_t {
  write = 0,
  block_write = 1,
  fill = 2, ///< only in a CDO: one value goes to each of several words
  masked_write = 3,
  poll = 4,
  no_op = 5,
  preempt = 6,
  busy_poll = 7,
  load_pdi = 8,
  wait_token = 0x80,
  patch = 0x81,
  read_registers = 0x82,
  record_timer = 0x83,
  merge_sync = 0x84,
  other = 0xFF, ///< one whose size is given, and whose meaning is not known here
};

/// How a transaction binary reaches the NPU. It matters for a patch of argument 5 or above: the
/// firmware translates only five buffers' addresses, where XRT does so for all of an ELF's.
enum class loader : std::uint8_t {
  unstated, ///< such a patch is refused
  xclbin,   ///< the binary is the instruction buffer of an xclbin's kernel
  elf,      ///< the binary is wrapped in an ELF
};

/// The first 16 bytes of a binary.
struct transaction_header {
  transaction_version version = transaction_version::v0_1;
  device_generation generation = device_generation::aie2p;
  std::uint8_t rows = 0;    ///< the shim row included
  std::uint8_t columns = 0; ///< of the partition
  std::uint8_t mem_tile_rows = 0;
  std::uint32_t operations = 0;
  std::uint32_t size_bytes = 0; ///< the header included

  /// Where the binary's addresses put its tiles. They have no base, and their columns count from
  /// the partition's first.
  [[nodiscard]] constexpr array_grid grid() const {
    const std::uint64_t row_stride = generation == device_generation::aie1 ? 1U << 18 : 1U << 20;
    return {0, most_rows * row_stride, row_stride, columns, rows, mem_tile_rows};
  }

  /// An address has five bits for the row, and seven for the column.
  static constexpr std::uint32_t most_rows = 32, most_columns = 128;
};

namespace detail {

inline constexpr std::size_t header_bytes = 16;

/// Under an xclbin, a patch of this argument or a later one must itself add the address at which
/// the array sees host memory (mlir-aie, pull requests 3252 and 3345).
inline constexpr std::uint64_t first_untranslated_argument = 5, host_aperture = 0x8000'0000;

/// What a patch of `argument` adds to its offset under `by`.
constexpr std::uint64_t aperture_of(std::uint64_t argument, loader by) {
  return by == loader::xclbin && argument >= first_untranslated_argument ? host_aperture : 0;
}

/// Which words of a record hold what. Word 0 has the opcode, so 0 means that there is no such word.
struct record_layout {
  std::uint8_t bytes = 0; ///< the fewest that the record can have; 0 for an unknown opcode
  std::uint8_t size = 0;  ///< the record's own size in bytes
  std::uint8_t address = 0;
  std::uint8_t address_high = 0;
  std::uint8_t value = 0;
  std::uint8_t mask = 0;
};

struct opcode_row {
  opcode code;
  const char* name;
  record_layout v0_1;
  record_layout v1_0 = v0_1;
};

/// aie-rt declares this short form of a patch, and writes the long one.
inline constexpr std::uint8_t short_patch_bytes = 24, long_patch_bytes = 48;

inline constexpr opcode_row opcode_rows[] = {
    {opcode::write, "write", {24, 5, 2, 3, 4}, {12, 0, 1, 0, 2}},
    {opcode::block_write, "block write", {16, 3, 2}, {12, 2, 1}},
    {opcode::masked_write, "masked write", {28, 6, 2, 3, 4, 5}, {16, 0, 1, 0, 2, 3}},
    {opcode::poll, "poll", {28, 6, 2, 3, 4, 5}, {16, 0, 1, 0, 2, 3}},
    {opcode::busy_poll, "busy poll", {28, 6, 2, 3, 4, 5}, {16, 0, 1, 0, 2, 3}},
    {opcode::no_op, "no-op", {4}},
    {opcode::preempt, "preempt", {4}},
    {opcode::load_pdi, "load PDI", {16, 0, 2, 3}},
    {opcode::wait_token, "wait for token", {16, 1}},
    {opcode::patch, "patch", {short_patch_bytes, 1}},
    {opcode::read_registers, "read registers", {8, 1}},
    {opcode::record_timer, "record timer", {8, 1}},
    {opcode::merge_sync, "merge sync", {8, 1}},
    {opcode::other, "unknown operation", {8, 1}},
    {opcode::fill, "fill", {}},
};

constexpr record_layout layout_of_record(opcode code, transaction_version version) {
  for (const opcode_row& row : opcode_rows)
    if (row.code == code)
      return version == transaction_version::v0_1 ? row.v0_1 : row.v1_0;
  return {};
}

/// Fails as `fail_at` does, naming the byte of a binary that is at fault.
template <class... Parts>
constexpr void require_at_byte(bool condition, std::size_t offset, Parts... parts) {
  if (!condition)
    fail_at("transaction binary, byte", offset, parts...);
}

}

/// The name of an opcode, for people, such as "block write". It is null for an unknown opcode.
[[nodiscard]] constexpr const char* opcode_name(opcode code) {
  for (const detail::opcode_row& row : detail::opcode_rows)
    if (row.code == code)
      return row.name;
  return nullptr;
}

}
