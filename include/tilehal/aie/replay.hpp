#pragma once

#include <tilehal/access/bus.hpp>
#include <tilehal/aie/array/device.hpp>
#include <tilehal/aie/driver/firmware_bus.hpp>
#include <tilehal/aie/transaction_binary.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace tilehal::inline TILEHAL_ABI::aie {

template <device Device> struct replay_options {
  /// The column of the device that is the binary's column 0.
  column_of<Device> first_column = first_partition_column<Device>;
  /// The bound of each poll, since a binary gives none.
  attempts each_poll{1'000'000};
};

namespace detail {

/// Whether `record` names only tiles of `grid`, whose base is 0.
constexpr bool stays_on(const array_grid& grid, const binary_record& record) {
  if (record.code == opcode::wait_token) {
    const awaited_tokens& from = record.tokens;
    return from.columns != 0 && from.rows != 0 &&
           grid.contains({from.column + from.columns - 1, from.row + from.rows - 1});
  }
  return grid.contains(grid.tile_at(record.address)) &&
         grid.offset_at(record.address) + record.payload.size() <= grid.row_stride;
}

/// Fails unless `record` can be done on `grid`, by a bus with or without the firmware's operations.
constexpr void require_replayable(const binary_record& record, const array_grid& grid,
                                  bool has_firmware) {
  const auto require_that = [&](bool holds, const char* problem) {
    require_at_byte(holds, record.offset, "this ", opcode_name(record.code), problem);
  };
  switch (record.code) {
    case opcode::no_op:
    case opcode::preempt: return;
    case opcode::load_pdi:
    case opcode::read_registers:
    case opcode::record_timer:
    case opcode::merge_sync: return require_that(false, " operation cannot be replayed");
    case opcode::patch:
    case opcode::wait_token:
      require_that(has_firmware, " needs an NPU's firmware: replay it on a model::firmware");
      require_that(record.argument <= UINT32_MAX, " names an argument that no kernel has");
      break;
    default: break;
  }
  require_that(stays_on(grid, record), " is not within the tiles of the partition");
  require_that(record.address % 4 == 0, " has an address that is not a multiple of 4");
}

/// Does a patch or a token wait. Returns false if a token does not come.
constexpr bool replay_firmware_record(auto& bus, const binary_record& record,
                                      const array_grid& grid) {
  if (record.code == opcode::patch) {
    bus.patch_address(grid.base + record.address, static_cast<std::uint32_t>(record.argument),
                      record.argument_offset);
    return true;
  }
  const awaited_tokens& from = record.tokens;
  for (int column = from.column; column < from.column + from.columns; ++column)
    for (int row = from.row; row < from.row + from.rows; ++row)
      if (!bus.wait_token(grid.address_of({column, row}), from.mm2s, from.channel))
        return false;
  return true;
}

/// Does one record. Returns false if it is a wait that timed out.
template <class Bus>
constexpr bool replay_record(Bus& bus, const binary_record& record, const array_grid& grid,
                             attempts each_poll) {
  const std::uint64_t address = grid.base + record.address;
  switch (record.code) {
    case opcode::write: bus.template write<std::uint32_t>(address, record.value); break;
    case opcode::block_write:
      for (std::size_t i = 0; i < record.words(); ++i)
        bus.template write<std::uint32_t>(address + 4 * i, record.word(i));
      break;
    case opcode::masked_write: write_masked(bus, address, record.mask, record.value); break;
    case opcode::poll:
    case opcode::busy_poll:
      return poll_masked(bus, address, record.mask, record.value, each_poll).met;
    case opcode::patch:
    case opcode::wait_token:
      if constexpr (firmware_bus<Bus>)
        return replay_firmware_record(bus, record, grid);
      break;
    default: break;
  }
  return true;
}

}

/// Does the operations of `binary` on the tiles of `chip`, and stops at a wait that times out.
/// `bus` may be a mock, a `model::firmware`, or a `transaction` that is to hold a copy. No-ops and
/// preemption points are passed over.
///
/// It fails before any access if the binary is for another generation or has other mem-tile rows,
/// if it leaves the array, or if it has an operation that `bus` cannot do.
template <backend Bus, device Device>
constexpr wait_result replay(const transaction_binary& binary, Bus& bus, const Device& chip,
                             std::type_identity_t<replay_options<Device>> options = {}) {
  const transaction_header& header = binary.header();
  const array_grid whole = grid_of(chip);
  detail::require_at_byte(register_generation(header.generation) ==
                              register_generation(Device::generation),
                          2, "it is for ", generation_name(header.generation),
                          ", and the device is ", generation_name(Device::generation));
  detail::require_at_byte(header.mem_tile_rows == whole.mem_tile_rows, 5, "it is for ",
                          header.mem_tile_rows, " row(s) of mem tiles, and the device has ",
                          whole.mem_tile_rows);

  // A header may count more columns than its operations use, so only the operations have to fit.
  const std::uint32_t columns_left = whole.columns - options.first_column;
  const array_grid partition = whole.partition(
      options.first_column, header.columns < columns_left ? header.columns : columns_left);
  array_grid from_zero = partition;
  from_zero.base = 0;
  for (const binary_record& record : binary)
    detail::require_replayable(record, from_zero, firmware_bus<Bus>);

  for (const binary_record& record : binary)
    if (!detail::replay_record(bus, record, partition, options.each_poll))
      return {false};
  return {true};
}

}
