#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/tensix/blackhole/host.hpp>
#include <tilehal/tensix/chips.hpp>
#include <tilehal/tensix/detail/host_side.hpp>
#include <tilehal/tensix/wormhole/host.hpp>
#include <tilehal/tilehal.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::tensix {

class simulator;

/// A backend for the addresses of the NoC, as in `wormhole::tensix` or `blackhole::tensix`, over a
/// backend for the chip's first PCI BAR. It points one TLB window at each address in turn, with
/// strict ordering. Nothing else may use that window meanwhile. Every access has 32 bits.
template <class Bus, tensix_chip Chip> class noc {
  using side = detail::host_side<Chip>;

public:
  /// Borrows `pci_bus`, on which the BAR starts at `bar0_address`. Other programs use a card's
  /// windows too, so `tlb_window` must be one that the kernel driver gave out: see `card`.
  noc(Bus& pci_bus, Chip /*chip*/, std::uint64_t bar0_address,
      typename side::window_number tlb_window)
      : bar_{open(pci_bus, based(side::bar0, bar0_address))}, window_{tlb_window} {}

  /// Borrows a simulator, whose windows no other program uses.
  noc(Bus& simulated, Chip chip) : noc{simulated, chip, 0, side::last_window} {
    static_assert(std::derived_from<Bus, simulator>,
                  "noc: name the window, as in noc{bus, chip, 0, checked(card.window())}");
  }

  noc(const noc&) = delete;
  noc& operator=(const noc&) = delete;

  /// Loads the word at a NoC address.
  template <class T>
    requires(sizeof(T) == 4)
  T read(std::uint64_t address) {
    return reach(address, 1).read(checked(address % window_bytes));
  }

  /// Stores `value` at a NoC address.
  template <class T>
    requires(sizeof(T) == 4)
  void write(std::uint64_t address, T value) {
    reach(address, 1).write(checked(address % window_bytes), value);
  }

  /// Loads `count` words from `address` up. They must lie within one window, as all of L1 does.
  template <class T>
    requires(sizeof(T) == 4)
  void read_block(std::uint64_t address, T* words, std::size_t count) {
    reach(address, count).read_block(checked(address % window_bytes), words, count);
  }

  /// Stores `count` words from `address` up. They must lie within one window, as all of L1 does.
  template <class T>
    requires(sizeof(T) == 4)
  void write_block(std::uint64_t address, const T* words, std::size_t count) {
    reach(address, count).write_block(checked(address % window_bytes), words, count);
  }

  /// Calls the barrier of the bus that holds the BAR, if it has one.
  void(barrier)() { (bar_.barrier)(); }

private:
  template <class AnyBus, wait_bound Bound>
  friend wait_result allow_cores_to_run(noc<AnyBus, wormhole_b0>& chip, Bound bound);

  static constexpr std::uint64_t window_bytes = side::window_bytes;
  static constexpr unsigned x_shift = 36;
  static constexpr unsigned y_shift = 42;
  static constexpr std::uint64_t tile_space = std::uint64_t{1} << x_shift;
  static constexpr std::uint64_t address_space = std::uint64_t{1} << 48;

  /// Returns the window, pointed at `count` words from `address` on.
  auto reach(std::uint64_t address, std::size_t count) {
    require_in_range("noc: address", address, 0, address_space - 1);
    require(address % 4 == 0, "noc: address", "it is not a multiple of 4");
    require_in_range("noc: words in one window", count, 0,
                     (window_bytes - address % window_bytes) / 4);
    if (const std::uint64_t page = address / window_bytes; page != page_) {
      page_ = address_space;
      (bar_.barrier)(); // a write-combining mapping would let accesses pass the change
      side::aim_window(bar_, window_, address % tile_space / window_bytes, address >> x_shift,
                       address >> y_shift);
      (bar_.barrier)();
      page_ = page;
    }
    return bar_.at(side::windows, window_).window(side::windows);
  }

  handle<Bus, decltype(side::bar0)> bar_;
  typename side::window_number window_;
  std::uint64_t page_ = address_space; ///< where the window points; at first, nowhere
};

/// Holds the cores of every tile in reset, and then asks a Wormhole's management core to let them
/// run, as tt-umd does before it starts any. Without the first step, each core would run whatever
/// its L1 holds. `bound` applies to the wait for an earlier message, and again to the answer.
template <class Bus, wait_bound Bound>
wait_result allow_cores_to_run(noc<Bus, wormhole_b0>& chip, Bound bound) {
  using side = detail::host_side<wormhole_b0>;
  chip.page_ = chip.address_space;
  side::hold_every_tile(chip.bar_, chip.window_);
  return side::deassert_reset(chip.bar_, bound);
}

}
