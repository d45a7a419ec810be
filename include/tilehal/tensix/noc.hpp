#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/tensix/blackhole/host.hpp>
#include <tilehal/tensix/chips.hpp>
#include <tilehal/tensix/detail/host_side.hpp>
#include <tilehal/tensix/wormhole/host.hpp>
#include <tilehal/tilehal.hpp>

#include <cstddef>
#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::tensix {

/// One of the TLB windows that a `noc` can use on Wormhole.
using window_number = detail::host_side<wormhole_b0>::window_number;

/// A backend for the addresses of the NoC, as in `wormhole::tensix` or `blackhole::tensix`, over a
/// backend for the chip's first PCI BAR. It points one TLB window at each address in turn, with
/// strict ordering. Nothing else may use that window meanwhile. Every access has 32 bits.
template <class Bus, tensix_chip Chip = wormhole_b0> class noc {
  using side = detail::host_side<Chip>;

public:
  /// Borrows `pci_bus`, on which the BAR starts at `bar0_address`. The kernel driver hands windows
  /// to other programs from the lowest up, so the default is the highest.
  explicit noc(Bus& pci_bus, std::uint64_t bar0_address = 0,
               typename side::window_number tlb_window = side::last_window)
      : bar_{open(pci_bus, based(side::bar0, bar0_address))}, window_{tlb_window} {}
  noc(Bus& pci_bus, Chip /*chip*/, std::uint64_t bar0_address = 0,
      typename side::window_number tlb_window = side::last_window)
      : noc{pci_bus, bar0_address, tlb_window} {}

  noc(const noc&) = delete;
  noc& operator=(const noc&) = delete;

  template <class T>
    requires(sizeof(T) == 4)
  T read(std::uint64_t address) {
    return reach(address, 1).read(checked(address % window_bytes));
  }

  template <class T>
    requires(sizeof(T) == 4)
  void write(std::uint64_t address, T value) {
    reach(address, 1).write(checked(address % window_bytes), value);
  }

  /// A block must lie within one window, as all of L1 does.
  template <class T>
    requires(sizeof(T) == 4)
  void read_block(std::uint64_t address, T* words, std::size_t count) {
    reach(address, count).read_block(checked(address % window_bytes), words, count);
  }

  template <class T>
    requires(sizeof(T) == 4)
  void write_block(std::uint64_t address, const T* words, std::size_t count) {
    reach(address, count).write_block(checked(address % window_bytes), words, count);
  }

  void barrier() { bar_.barrier(); }

private:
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
      bar_.barrier(); // a write-combining mapping would let accesses pass the change
      side::aim_window(bar_, window_, address % tile_space / window_bytes, address >> x_shift,
                       address >> y_shift);
      bar_.barrier();
      page_ = page;
    }
    return bar_.at(side::windows, window_).window(side::windows);
  }

  handle<Bus, decltype(side::bar0)> bar_;
  typename side::window_number window_;
  std::uint64_t page_ = address_space; ///< where the window points; at first, nowhere
};

}
