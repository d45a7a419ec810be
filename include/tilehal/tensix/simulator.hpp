#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/tensix/chips.hpp>
#include <tilehal/tensix/host.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include <dlfcn.h>

namespace tilehal::inline TILEHAL_ABI::tensix {

/// A backend for Tenstorrent's simulator, ttsim. An address is an offset into the chip's first PCI
/// BAR. The simulator has no clock of its own, so each `read` first runs it for a while: a poll
/// then works as it does on a chip.
///
/// If ttsim refuses an access, it ends the whole process with status 1. A process can run only one
/// simulator at a time.
class simulator {
public:
  /// Loads the `libttsim.so` at `path`. Fails, with the cause, unless it simulates `Chip`.
  template <tensix_chip Chip>
  simulator(const std::string& path, Chip /*chip*/, std::uint32_t clocks_per_read = 1000)
      : subject_{"simulator " + path}, clocks_per_read_{clocks_per_read} {
    const std::string file = path.find('/') == std::string::npos ? "./" + path : path;
    library_.reset(dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL));
    if (!library_)
      fail(subject_.c_str(), dlerror());
    const auto init = entry<void()>("libttsim_init");
    const auto exit = entry<void()>("libttsim_exit");
    const auto config =
        entry<std::uint32_t(std::uint32_t, std::uint32_t)>("libttsim_pci_config_rd32");
    read_ = entry<void(std::uint64_t, void*, std::uint32_t)>("libttsim_pci_mem_rd_bytes");
    write_ = entry<void(std::uint64_t, const void*, std::uint32_t)>("libttsim_pci_mem_wr_bytes");
    clock_ = entry<void(std::uint32_t)>("libttsim_clock");

    require(!running, subject_.c_str(), "this process already runs a simulator");
    init();
    running = true;
    session_.exit = exit;
    if (config(0, pci_id) != Chip::pci_id)
      fail(subject_.c_str(), (std::string{"it does not simulate "} + Chip::name).c_str());
    bar0_ = std::uint64_t{config(0, pci_bar0 + 4)} << 32 | (config(0, pci_bar0) & ~pci_bar_flags);
  }

  simulator(const simulator&) = delete;
  simulator& operator=(const simulator&) = delete;

  /// Runs the chip for `clocks_per_read`, and then reads.
  template <std::unsigned_integral T> T read(std::uint64_t address) {
    run(clocks_per_read_);
    T value;
    read_(physical(address, sizeof value), &value, sizeof value);
    return value;
  }

  /// Stores `value` at `address`, with the chip standing still.
  template <std::unsigned_integral T> void write(std::uint64_t address, T value) {
    write_(physical(address, sizeof value), &value, sizeof value);
  }

  /// Reads with the chip standing still.
  template <std::unsigned_integral T>
  void read_block(std::uint64_t address, T* words, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i)
      read_(physical(address + i * sizeof(T), sizeof(T)), words + i, sizeof(T));
  }

  /// Runs the chip for `clocks` steps.
  void run(std::uint32_t clocks) { clock_(clocks); }

private:
  static constexpr std::uint32_t pci_id = 0;
  static constexpr std::uint32_t pci_bar0 = 0x10;
  static constexpr std::uint32_t pci_bar_flags = 0xF;
  static constexpr std::uint64_t bar0_bytes = 512 << 20;

  static inline bool running = false;

  struct unloader {
    void operator()(void* library) const { dlclose(library); }
  };

  /// Shuts a started simulator down, even if the constructor then fails.
  struct session {
    void (*exit)() = nullptr;
    ~session() {
      if (exit != nullptr) {
        exit();
        running = false;
      }
    }
  };

  template <class Signature> Signature* entry(const char* name) {
    void* found = dlsym(library_.get(), name);
    if (found == nullptr)
      fail(subject_.c_str(), (std::string{"it is not a libttsim.so: it has no "} + name).c_str());
    return reinterpret_cast<Signature*>(found);
  }

  [[nodiscard]] std::uint64_t physical(std::uint64_t address, std::size_t bytes) const {
    require_in_range("simulator: address in BAR 0", address, 0, bar0_bytes - bytes);
    return bar0_ + address;
  }

  std::string subject_;
  std::uint32_t clocks_per_read_;
  std::unique_ptr<void, unloader> library_;
  session session_;
  void (*read_)(std::uint64_t, void*, std::uint32_t) = nullptr;
  void (*write_)(std::uint64_t, const void*, std::uint32_t) = nullptr;
  void (*clock_)(std::uint32_t) = nullptr;
  std::uint64_t bar0_ = 0;
};

}
