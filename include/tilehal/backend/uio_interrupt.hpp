#pragma once

#include <tilehal/backend/deadline.hpp>
#include <tilehal/backend/mapping/sources.hpp>
#include <tilehal/core/wait.hpp>

#include <poll.h>
#include <sys/stat.h>

#include <chrono>
#include <climits>
#include <cstdint>
#include <string>

namespace tilehal::inline TILEHAL_ABI {

/// The interrupt of a UIO device. It sees only interrupts that arrive after it is constructed, so
/// construct it before starting the work. The generic drivers mask each interrupt that arrives:
/// acknowledge it in the device, and the next `wait` unmasks it. Keep this object until DMA has
/// ended, since uio_pci_generic turns bus mastering off whenever its device is closed.
class uio_interrupt {
public:
  /// Opens `device`, such as "/dev/uio0", and unmasks its interrupt. Any other file is refused.
  explicit uio_interrupt(const std::string& device)
      : name_{device}, file_{detail::open_uio(device, true)} {
    require_uio();
    unmask();
  }

  /// Sleeps until an interrupt has arrived or the deadline passes. Signals do not cut it short.
  wait_result wait(deadline bound) {
    if (masked_)
      unmask();
    return wait_until(bound, [&] { return arrives_within(bound.remaining()); });
  }

  /// The kernel's count of the device's interrupts, at the last wait that saw one. A step of more
  /// than 1 means that several arrived together.
  [[nodiscard]] std::uint32_t count() const { return count_; }

private:
  [[nodiscard]] std::string folder() const { return "/sys/class/uio/" + detail::real_name(name_); }

  /// Refuses any file that is not a UIO device, since unmasking would overwrite its first word.
  void require_uio() const {
    struct stat facts{};
    if (::fstat(file_.number(), &facts) != 0 || !S_ISCHR(facts.st_mode) ||
        !detail::exists(folder()))
      detail::refuse(name_, "it is not a UIO device; see /sys/class/uio for those there are");
  }

  bool arrives_within(deadline::clock::duration time) {
    const auto milliseconds = std::chrono::ceil<std::chrono::milliseconds>(time).count();
    pollfd watched{file_.number(), POLLIN, 0};
    const int ready =
        ::poll(&watched, 1, milliseconds < INT_MAX ? static_cast<int>(milliseconds) : INT_MAX);
    if (ready == 0 || (ready < 0 && errno == EINTR))
      return false;
    if (ready < 0 || ::read(file_.number(), &count_, sizeof count_) != sizeof count_)
      refuse();
    masked_ = true;
    return true;
  }

  void unmask() {
    const std::uint32_t on = 1;
    if (::write(file_.number(), &on, sizeof on) != sizeof on) {
      if (errno != ENOSYS) // the driver has no such control
        refuse();
      const std::string function = folder() + "/device";
      if (detail::real_name(function + "/driver") == "uio_pci_generic")
        unmask_intx(function + "/config");
    }
    masked_ = false;
  }

  /// uio_pci_generic masks with Interrupt Disable, bit 10 of the command register.
  static void unmask_intx(const std::string& path) {
    const detail::descriptor config = detail::open_or_explain(path, true, "the device is gone");
    constexpr off_t high_byte = detail::pci_command_register + 1;
    constexpr unsigned char interrupt_disable = 4;
    unsigned char bits = 0;
    const bool known = ::pread(config.number(), &bits, 1, high_byte) == 1;
    bits &= static_cast<unsigned char>(~interrupt_disable);
    if (!known || ::pwrite(config.number(), &bits, 1, high_byte) != 1)
      detail::refuse(path, "cannot unmask the interrupt: " +
                               (errno == EPERM ? detail::not_permitted() : std::strerror(errno)));
  }

  [[noreturn]] void refuse() const {
    detail::refuse(name_, errno == EIO ? "the device has no interrupt, or has been removed"
                                       : std::strerror(errno));
  }

  std::string name_;
  detail::descriptor file_;
  std::uint32_t count_ = 0;
  bool masked_ = true;
};

}
