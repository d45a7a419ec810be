#pragma once

#include <tilehal/core/bounded.hpp>
#include <tilehal/core/config.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/devices/wormhole/bar0.hpp>
#include <tilehal/tilehal.hpp>

#include <cstddef>
#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::tensix {

namespace detail {
struct window_subject {
  static constexpr const char* name = "noc: window";
};
}

/// One of the 16 MiB TLB windows. The last, 185, belongs to the kernel driver.
using window_number = bounded<166, 184, detail::window_subject>;

/// A backend for the addresses of the NoC, as in `wormhole::tensix`, over a backend for the chip's
/// first PCI BAR. It points one TLB window at each address in turn, with strict ordering. Nothing
/// else may use that window meanwhile.
template <class Bus> class noc {
public:
  /// Borrows `pci_bus`, on which the BAR starts at `bar0_address`.
  explicit noc(Bus& pci_bus, std::uint64_t bar0_address = 0, window_number tlb_window = 166)
      : bar_{open(pci_bus, based(wormhole::bar0, bar0_address))}, window_{tlb_window} {}

  noc(const noc&) = delete;
  noc& operator=(const noc&) = delete;

  template <class T> T read(std::uint64_t address) {
    static_assert(sizeof(T) == 4, "noc: an access has 32 bits");
    return reach(address, 1).read(checked(address % window_bytes));
  }

  template <class T> void write(std::uint64_t address, T value) {
    static_assert(sizeof(T) == 4, "noc: an access has 32 bits");
    reach(address, 1).write(checked(address % window_bytes), value);
  }

  /// A block must lie within an aligned 16 MiB, as all of L1 does.
  template <class T> void read_block(std::uint64_t address, T* words, std::size_t count) {
    reach(address, count).read_block(checked(address % window_bytes), words, count);
  }

  template <class T> void write_block(std::uint64_t address, const T* words, std::size_t count) {
    reach(address, count).write_block(checked(address % window_bytes), words, count);
  }

  void barrier() { bar_.barrier(); }

private:
  static constexpr std::uint64_t window_bytes = 16 << 20;
  static constexpr unsigned x_shift = 36;
  static constexpr unsigned y_shift = 42;
  static constexpr std::uint64_t address_space = std::uint64_t{1} << 48;

  /// The window, pointed at `count` words from `address` on.
  auto reach(std::uint64_t address, std::size_t count) {
    require_in_range("noc: address", address, 0, address_space - 1);
    require(address % 4 == 0, "noc: address", "it is not a multiple of 4");
    require_in_range("noc: words in one window", count, 0,
                     (window_bytes - address % window_bytes) / 4);
    if (const std::uint64_t page = address / window_bytes; page != page_) {
      constexpr auto tlb = wormhole::bar0.tlb_16m;
      page_ = address_space;
      bar_.barrier(); // a write-combining mapping would let accesses pass the change
      bar_.at(tlb, window_)
          .write(tlb.page = masked(page), tlb.x = masked(address >> x_shift),
                 tlb.y = masked(address >> y_shift), tlb.ordering = tlb.ordering.strict);
      bar_.barrier();
      page_ = page;
    }
    return bar_.at(wormhole::bar0.window_16m, window_).window(wormhole::bar0.window_16m);
  }

  handle<Bus, decltype(wormhole::bar0)> bar_;
  window_number window_;
  std::uint64_t page_ = address_space; ///< where the window points; at first, nowhere
};

}
