#pragma once

#include <tilehal/access/bus.hpp>
#include <tilehal/aie/device.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::aie {

/// One entry of a transaction.
struct operation {
  enum class action : std::uint8_t { write, write_masked, poll, barrier };

  std::uint64_t address = 0;
  std::uint32_t value = 0;
  std::uint32_t mask = 0;
  std::uint32_t attempts = 0; ///< the bound of a poll
  action kind = action::barrier;

  friend constexpr bool operator==(const operation&, const operation&) = default;
};

/// A backend that keeps a list of up to `Capacity` operations instead of doing them. It works in
/// constant expressions, so firmware can hold a whole configuration as data. A wait is recorded
/// with its `attempts`, and reports success. A read fails, since no hardware is there to answer. A
/// call that overfills the list fails too, and leaves the operations that fitted in it.
template <std::size_t Capacity> class transaction {
  using action = operation::action;

public:
  template <std::same_as<std::uint32_t> T> T read(std::uint64_t /*address*/) {
    fail("transaction", "a read cannot be recorded, nor a wait whose bound is not attempts");
  }

  template <std::same_as<std::uint32_t> T> constexpr void write(std::uint64_t address, T value) {
    add({address, value, UINT32_MAX, 0, action::write});
  }

  template <std::same_as<std::uint32_t> T>
  constexpr void write_masked(std::uint64_t address, T mask, T value) {
    add({address, value, mask, 0, action::write_masked});
  }

  template <std::same_as<std::uint32_t> T>
  constexpr bool poll_masked(std::uint64_t address, T mask, T value, std::uint64_t looks) {
    const number<0, UINT32_MAX, "attempts"> bound = checked(looks);
    add({address, value, mask, bound, action::poll});
    return true;
  }

  constexpr void barrier() { add({}); }

  /// The operations, in order.
  [[nodiscard]] constexpr const operation* begin() const { return operations_.data(); }
  [[nodiscard]] constexpr const operation* end() const { return begin() + size_; }
  [[nodiscard]] constexpr std::size_t size() const { return size_; }

  /// Does the operations on `bus`, which may be another transaction. It stops at a wait that
  /// times out, and says so.
  template <backend Bus> constexpr wait_result replay(Bus& bus) const {
    for (const operation& each : *this) {
      if (each.kind == action::write)
        bus.template write<std::uint32_t>(each.address, each.value);
      else if (each.kind == action::write_masked)
        detail::write_masked(bus, each.address, each.mask, each.value);
      else if (each.kind == action::barrier)
        detail::barrier(bus);
      else if (!detail::poll_masked(bus, each.address, each.mask, each.value,
                                    attempts{each.attempts}))
        return {false};
    }
    return {true};
  }

  /// The same operations, with tile `from` of `chip` moved to `to` and every other tile by as much.
  /// It fails if one would land off the array, or on a tile that lacks the register's module.
  template <device Device>
  [[nodiscard]] constexpr transaction moved(const Device& chip, coord from, coord to) const {
    return moved(chip, from, chip, to);
  }

  /// The same, onto a device of the same type at another base.
  template <device Device>
  [[nodiscard]] constexpr transaction moved(const Device& source, coord from, const Device& target,
                                            coord to) const {
    const auto before = modules_of(source), after = modules_of(target);
    require(has_tile(before, from) && has_tile(after, to), "moved", "the array has no such tile");
    const placement grid = before.begin()->where;
    transaction result = *this;
    for (std::size_t i = 0; i < size_; ++i) {
      operation& each = result.operations_[i];
      if (each.kind == action::barrier)
        continue;
      const std::uint64_t distance = each.address - grid.address;
      const std::uint64_t offset = distance % grid.rows.stride;
      const coord tile{distance / grid.columns.stride,
                       distance % grid.columns.stride / grid.rows.stride};
      const coord landing{tile.column + to.column - from.column, tile.row + to.row - from.row};
      const placement& home = after.data()[module_at(before, tile, offset)].where;
      require(home.contains(landing), "moved", "a register would land on a tile that lacks it");
      each.address = home.address_of(landing) + offset;
    }
    return result;
  }

private:
  constexpr void add(const operation& next) {
    require(size_ < Capacity, "transaction", "it is full");
    operations_[size_++] = next;
  }

  static constexpr bool has_tile(const auto& modules, coord tile) {
    for (const module_spec& module : modules)
      if (module.where.contains(tile))
        return true;
    return false;
  }

  /// Which of `modules` has a register at `offset` in `tile`.
  static constexpr std::size_t module_at(const auto& modules, coord tile, std::uint64_t offset) {
    for (std::size_t i = 0; i < modules.size(); ++i) {
      const module_spec& module = modules.data()[i];
      bool found = false;
      auto note = [&](const node_path&) { found = true; };
      if (module.where.contains(tile))
        detail::visit_nodes(module.layout.nodes, module.layout.node_count, nullptr, offset, offset,
                            note);
      if (found)
        return i;
    }
    fail("moved", "the transaction has an address that is none of this device's registers");
  }

  std::array<operation, Capacity> operations_{};
  std::size_t size_ = 0;
};

}
