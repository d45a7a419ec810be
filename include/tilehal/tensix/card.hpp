#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/tensix/blackhole/host.hpp>
#include <tilehal/tensix/chips.hpp>
#include <tilehal/tensix/wormhole/host.hpp>

#include <cerrno>
#include <cstdint>
#include <cstring>
#include <string>

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

namespace tilehal::inline TILEHAL_ABI::tensix {

/// Keeps a card's device file open, and owns one TLB window that Linux's driver, tt-kmd, gave out.
/// The driver takes the window back, and may gate the chip's clocks, when this is destroyed.
///
///   const tensix::card card{"/dev/tenstorrent/0", chip};
///   tensix::noc noc{bus, chip, 0, checked(card.window())};
class card {
public:
  /// Fails, with the cause, if `path` is not such a device, or if no window is free.
  template <tensix_chip Chip>
  card(const std::string& path, Chip /*chip*/)
      // With O_APPEND the driver would leave it to this program to power the tiles up.
      : file_{::open(path.c_str(), O_RDWR | O_CLOEXEC)} {
    if (file_ < 0)
      fail(path.c_str(), std::strerror(errno));
    window_request request{.bytes = detail::host_side<Chip>::window_bytes};
    if (::ioctl(file_, allocate_window, &request) != 0) {
      const std::string cause = std::strerror(errno);
      ::close(file_);
      fail(path.c_str(), ("tt-kmd gave no TLB window: " + cause).c_str());
    }
    window_ = request.number;
  }

  card(const card&) = delete;
  card& operator=(const card&) = delete;
  ~card() { ::close(file_); }

  /// The number of the window, for a `noc`.
  [[nodiscard]] std::uint32_t window() const { return window_; }

private:
  /// TENSTORRENT_IOCTL_ALLOCATE_TLB and its argument, as tt-kmd 4af7192 lays them out in ioctl.h.
  static constexpr unsigned allocate_window = _IO(0xFA, 11);
  struct window_request {
    std::uint64_t bytes;
    std::uint64_t reserved = 0;
    std::uint32_t number = 0;
    std::uint32_t unused[7] = {};
  };

  int file_;
  std::uint32_t window_ = 0;
};

}
