#pragma once

#include <tilehal/access/bus.hpp>
#include <tilehal/aie/array/device.hpp>
#include <tilehal/aie/cdo_file.hpp>
#include <tilehal/aie/driver/firmware_bus.hpp>
#include <tilehal/aie/transaction_binary.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace tilehal::inline TILEHAL_ABI::aie {

/// Where and how `replay` runs a file.
template <device Device> struct replay_options {
  /// The column of the device that is the binary's column 0.
  column_of<Device> first_column = first_partition_column<Device>;
  /// The bound of each poll, since a binary gives none.
  attempts each_poll{1'000'000};
  /// What the binary was made for. It must be stated if the binary patches argument 5 or above, and
  /// is not in an ELF.
  loader loaded_by = loader::unstated;
  /// Which PDI of an xclbin to load. It must be stated if there are several.
  maybe<number<0, UINT32_MAX, "pdi">> pdi{};
  /// Loads an xclbin whose last words of data are cut off, and leaves their registers as they are.
  bool skip_missing_words = false;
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
         grid.offset_at(record.address) + record.payload.size() + std::uint64_t{4} * record.count <=
             grid.row_stride;
}

/// A bus that can also wait for `count` tokens from any channels of the first `columns` columns
/// from the tile at `address`.
template <class Bus>
concept merges_tokens = requires(Bus& bus, std::uint64_t address, std::uint32_t count) {
  bus.wait_any_tokens(address, count, count);
};

/// Fails unless `Bus` can do `record` on `grid`. With no grid, any address will do.
template <class Bus>
constexpr void require_replayable(const binary_record& record, const array_grid* grid, loader by,
                                  const char* place) {
  const auto require_that = [&](bool holds, const char* problem) {
    if (!holds)
      fail_at(place, record.offset, "this ", opcode_name(record.code), problem);
  };
  constexpr const char* needs_firmware = " needs an NPU's firmware: replay it on a model::firmware";
  switch (record.code) {
    case opcode::no_op:
    case opcode::record_timer:
    case opcode::preempt: return;
    case opcode::other: return require_that(false, " cannot be replayed");
    case opcode::load_pdi:
    case opcode::read_registers: return require_that(false, " operation cannot be replayed");
    case opcode::merge_sync:
      require_that(record.words() != 0, " does not say how many tokens it waits for");
      return require_that(merges_tokens<Bus>, needs_firmware);
    case opcode::patch:
      require_that(record.argument <= UINT32_MAX, " names an argument that no kernel has");
      require_that(record.argument < first_untranslated_argument || by != loader::unstated,
                   " is of argument 5 or above, and so depends on how the binary is loaded: set "
                   ".loaded_by to loader::xclbin or loader::elf");
      require_that(record.argument_offset >= aperture_of(record.argument, by),
                   " is of argument 5 or above, and lacks the 0x80000000 that an xclbin needs");
      [[fallthrough]];
    case opcode::wait_token: require_that(firmware_bus<Bus>, needs_firmware); break;
    default: break;
  }
  require_that(grid == nullptr || stays_on(*grid, record),
               " is not within the tiles of the partition");
  require_that(record.address % 4 == 0, " has an address that is not a multiple of 4");
}

/// Does a patch or a token wait. Returns false if a token does not come.
constexpr bool replay_firmware_record(auto& bus, const binary_record& record,
                                      const array_grid& grid, loader by) {
  if (record.code == opcode::patch) {
    bus.patch_address(grid.base + record.address, static_cast<std::uint32_t>(record.argument),
                      record.argument_offset - aperture_of(record.argument, by));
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
                             attempts each_poll, loader by) {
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
        return replay_firmware_record(bus, record, grid, by);
      break;
    case opcode::merge_sync: // aiebu's has the tokens in its first byte, and the columns next
      if constexpr (merges_tokens<Bus>)
        return bus.wait_any_tokens(grid.base, record.word(0) >> 8 & 0xFF, record.word(0) & 0xFF);
      break;
    case opcode::fill:
      for (std::uint64_t i = 0; i < record.count; ++i)
        bus.template write<std::uint32_t>(address + 4 * i, record.value);
      break;
    default: break;
  }
  return true;
}

}

/// Does the operations of `binary` on the tiles of `chip`, and stops at a wait that times out.
/// `bus` may be a mock, a `model::firmware`, or a `transaction` that is to hold a copy. No-ops,
/// timers and preemption points are passed over.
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
                          binary.offset() + 2, "it is for ", generation_name(header.generation),
                          ", and the device is ", generation_name(Device::generation));
  detail::require_at_byte(header.mem_tile_rows == whole.mem_tile_rows, binary.offset() + 5,
                          "it is for ", header.mem_tile_rows,
                          " row(s) of mem tiles, and the device has ", whole.mem_tile_rows);

  // A header may count more columns than its operations use, so only the operations have to fit.
  const std::uint32_t columns_left = whole.columns - options.first_column;
  const array_grid partition = whole.partition(
      options.first_column, header.columns < columns_left ? header.columns : columns_left);
  array_grid from_zero = partition;
  from_zero.base = 0;
  const loader by = binary.offset() != 0 ? loader::elf : options.loaded_by;
  for (const binary_record& record : binary)
    detail::require_replayable<Bus>(record, &from_zero, by, "transaction binary, byte");

  for (const binary_record& record : binary)
    if (!detail::replay_record(bus, record, partition, options.each_poll, by))
      return {false};
  return {true};
}

/// Loads a design: does the commands of a CDO, a PDI or an xclbin on the tiles of `chip`, and stops
/// at a poll that times out. An NPU's addresses count from its partition, and are moved there. If
/// the file has an address inside `chip` itself, as a Versal's does, all stay as they are.
///
/// It fails before any access if a command leaves the partition, or its meaning is not known.
template <backend Bus, device Device>
constexpr wait_result replay(const cdo_file& file, Bus& bus, const Device& chip,
                             std::type_identity_t<replay_options<Device>> options = {}) {
  if (file.pdis() > 1 && !options.pdi.has_value())
    fail("replay", "the file has several PDIs, each a whole design: choose one with .pdi");
  require_in_range("replay: pdi", (*options.pdi).value(), 0, file.pdis() - 1);
  const auto for_each_command = [&](auto visit) {
    file.for_each([&](const cdo& each) {
      if (each.pdi() == *options.pdi)
        for (const binary_record& record : each)
          visit(record);
    });
  };

  const array_grid whole = grid_of(chip);
  bool absolute = false;
  if (whole.base >= whole.columns * whole.column_stride)
    for_each_command([&](const binary_record& record) {
      absolute = absolute || whole.contains(whole.tile_at(record.address));
    });
  array_grid target = whole.partition(options.first_column, whole.columns - options.first_column);
  array_grid from_zero = target;
  from_zero.base = 0;
  target.base = absolute ? 0 : target.base;
  for_each_command([&](const binary_record& record) {
    detail::require_replayable<Bus>(record, absolute ? nullptr : &from_zero, {}, "CDO, byte");
    if (record.missing_words != 0 && !options.skip_missing_words)
      detail::fail_at("CDO, byte", record.offset,
                      "this block write lacks its last words, which an old xclbinutil cut off: "
                      "build the xclbin again, or set .skip_missing_words");
  });

  bool met = true;
  for_each_command([&](binary_record record) {
    // AMD's driver leaves bits outside the mask, which the loader drops.
    record.value &= record.code == opcode::masked_write ? record.mask : UINT32_MAX;
    met = met && detail::replay_record(bus, record, target, options.each_poll, {});
  });
  return {met};
}

}
