#pragma once

#include <tilehal/access/bus.hpp>
#include <tilehal/aie/array/device.hpp>
#include <tilehal/aie/driver/firmware_bus.hpp>
#include <tilehal/aie/transaction/operation.hpp>
#include <tilehal/aie/transaction/queued_chains.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

namespace tilehal::inline TILEHAL_ABI::aie {

/// A backend that keeps a list of up to `Capacity` operations instead of doing them. It works in
/// constant expressions, so firmware can hold a whole configuration as data. A wait is recorded
/// with its `attempts`, and reports success. A read fails, since no hardware is there to answer. A
/// call that overfills the list fails too, and leaves the operations that fitted in it.
template <std::size_t Capacity> class transaction {
  using action = operation::action;

public:
  /// Always fails, since a read cannot be recorded.
  template <std::same_as<std::uint32_t> T> T read(std::uint64_t /*address*/) {
    fail("transaction", "a read cannot be recorded, nor a wait whose bound is not attempts");
  }

  /// Records a store of `value` at `address`.
  template <std::same_as<std::uint32_t> T> constexpr void write(std::uint64_t address, T value) {
    add({address, value, UINT32_MAX, 0, action::write});
  }

  /// Records a change of the bits in `mask` to those of `value`.
  template <std::same_as<std::uint32_t> T>
  constexpr void write_masked(std::uint64_t address, T mask, T value) {
    add({address, value, mask, 0, action::write_masked});
  }

  /// Records a wait, of at most `looks` reads, for the bits in `mask` to equal `value`. Returns
  /// true.
  template <std::same_as<std::uint32_t> T>
  constexpr bool poll_masked(std::uint64_t address, T mask, T value, std::uint64_t looks) {
    const number<0, UINT32_MAX, "attempts"> bound = checked(looks);
    add({address, value, mask, bound, action::poll});
    return true;
  }

  /// Records a barrier.
  constexpr void(barrier)() { add({}); }

  /// Records that the firmware is to store, at `address`, the address of the kernel's buffer
  /// `argument` plus `offset`. `noc_tile::patch_address` calls it.
  constexpr void patch_address(std::uint64_t address, std::uint32_t argument,
                               std::uint64_t offset) {
    add(operation::patch_of(address, argument, offset));
  }

  /// Records that the firmware is to wait for a channel's token, and returns true.
  /// `channel::wait_token` calls it.
  constexpr bool wait_token(std::uint64_t tile, bool mm2s, std::uint32_t channel) {
    add(operation::token_of(tile, mm2s, channel));
    return true;
  }

  /// The first operation. A transaction is a range of them, in the order recorded.
  [[nodiscard]] constexpr const operation* begin() const { return operations_.data(); }

  /// The end of the operations.
  [[nodiscard]] constexpr const operation* end() const { return begin() + size_; }

  /// How many operations have been recorded.
  [[nodiscard]] constexpr std::size_t size() const { return size_; }

  /// Does the operations on `bus`, which may be another transaction. It stops at a wait that
  /// times out, and says so. It fails at a patch or a token wait, unless `bus` is a `firmware_bus`.
  template <backend Bus> constexpr wait_result replay(Bus& bus) const {
    for (const operation& each : *this) {
      if (each.kind == action::write)
        bus.template write<std::uint32_t>(each.address, each.value);
      else if (each.kind == action::write_masked)
        detail::write_masked(bus, each.address, each.mask, each.value);
      else if (each.kind == action::barrier)
        (detail::barrier)(bus);
      else if (!(each.kind == action::poll
                     ? detail::poll_masked(bus, each.address, each.mask, each.value,
                                           attempts{each.attempts})
                           .met
                     : pass_to_firmware(bus, each)))
        return {false};
    }
    return {true};
  }

  /// A copy of the transaction, with tile `from` of `chip` moved to `to` and every other tile by as
  /// much. It fails if one would land off the array, or on a tile that lacks the register's module,
  /// or if a mem tile could not run a chain that is queued there.
  template <device Device>
  [[nodiscard]] constexpr transaction moved(const Device& chip, coord from, coord to) const {
    return moved(chip, from, chip, to);
  }

  /// A copy of the transaction, with tile `from` of `source` moved to tile `to` of `target`, which
  /// may lie at another base, and every other tile by as much. It fails if one would land where its
  /// operations cannot run.
  template <device Device>
  [[nodiscard]] constexpr transaction moved(const Device& source, coord from, const Device& target,
                                            coord to) const {
    const auto before = modules_of(source), after = modules_of(target);
    require(has_tile(before, from) && has_tile(after, to), "moved", "the array has no such tile");
    const array_grid grid = grid_of(source);
    transaction result = *this;
    for (std::size_t i = 0; i < size_; ++i) {
      operation& each = result.operations_[i];
      if (each.kind == action::barrier)
        continue;
      const std::uint64_t offset = grid.offset_at(each.address);
      const coord tile = grid.tile_at(each.address);
      const coord landing{tile.column + to.column - from.column, tile.row + to.row - from.row};
      const std::size_t module = each.kind == action::wait_token ? dma_module_at(before, tile)
                                                                 : module_at(before, tile, offset);
      const placement& home = after.data()[module].where;
      require(home.contains(landing), "moved", "a register would land on a tile that lacks it");
      each.address = home.address_of(landing) + offset;
    }
    detail::check_queued_chains<Device>({result.begin(), result.end()}, grid_of(target));
    return result;
  }

private:
  constexpr void add(const operation& next) {
    require(size_ < Capacity, "transaction", "it is full");
    operations_[size_++] = next;
  }

  /// Returns false if a token does not come.
  template <class Bus>
  static constexpr bool pass_to_firmware([[maybe_unused]] Bus& bus,
                                         [[maybe_unused]] const operation& each) {
    if constexpr (firmware_bus<Bus>) {
      if (each.kind == action::wait_token)
        return bus.wait_token(each.address, each.token_is_mm2s(), each.token_channel());
      bus.patch_address(each.address, each.argument(), each.argument_offset());
      return true;
    } else {
      fail("replay", "a patch or a token wait needs an NPU's firmware, or model::firmware");
    }
  }

  /// Which of `modules` has the DMA of `tile`. `modules_of` lists it after the tile's other module.
  static constexpr std::size_t dma_module_at(const auto& modules, coord tile) {
    for (std::size_t i = modules.size(); i-- > 0;)
      if (modules.data()[i].where.contains(tile))
        return i;
    fail("moved", "the transaction waits for a token from none of this device's tiles");
  }

  static constexpr bool has_tile(const auto& modules, coord tile) {
    for (const module_spec& module : modules)
      if (module.where.contains(tile))
        return true;
    return false;
  }

  /// An AI Engine's modules have no clusters, so this need not descend into any.
  static constexpr bool has_register(const layout_spec& layout, std::uint64_t offset) {
    for (const node_spec& node : std::span{layout.nodes, layout.node_count}) {
      const std::uint64_t distance = offset - node.offset;
      const std::uint64_t stride = node.array.count == 0 ? node.bytes() : node.array.stride;
      if (distance / stride < node.array.instances() && distance % stride < node.bytes())
        return true;
    }
    return false;
  }

  /// Which of `modules` has a register at `offset` in `tile`.
  static constexpr std::size_t module_at(const auto& modules, coord tile, std::uint64_t offset) {
    for (std::size_t i = 0; i < modules.size(); ++i) {
      const module_spec& module = modules.data()[i];
      if (module.where.contains(tile) && has_register(module.layout, offset))
        return i;
    }
    fail("moved", "the transaction has an address that is none of this device's registers");
  }

  std::array<operation, Capacity> operations_{};
  std::size_t size_ = 0;
};

}
