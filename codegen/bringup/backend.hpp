#pragma once

#include "bringup/catalog.hpp"

#include <tilehal/backend/lookup/address_range.hpp>

#include <memory>
#include <string>
#include <vector>

// The one seam between the bring-up commands and whatever holds the registers.
namespace codegen::bringup {

/// One word on the bus.
struct word_access {
  std::uint64_t address;
  unsigned bits;                       ///< 8, 16, 32 or 64
  const register_site* site = nullptr; ///< the register that is meant, if the caller knows it
};

/// Calls `visit` with a zero of the unsigned type that has `bits` bits: 8, 16, 32 or 64.
template <std::invocable<std::uint64_t> Visit> auto with_word_type(unsigned bits, Visit visit) {
  switch (bits) {
    case 8: return visit(std::uint8_t{});
    case 16: return visit(std::uint16_t{});
    case 32: return visit(std::uint32_t{});
    default: return visit(std::uint64_t{});
  }
}

/// What a command's accesses will do to the device.
enum class backend_use { harmless_reads, reads, writes };

/// Where the registers are. A command calls `adapt`, then `require_reachable` for each register,
/// then `open`, and only then makes accesses.
class backend {
public:
  virtual ~backend() = default;

  /// Changes the description where this backend's addresses are not the chip's.
  virtual void adapt(tilehal::description::device& /*chip*/) const {}

  /// Throws if this backend cannot reach `site`. By default, its addresses must count bytes.
  virtual void require_reachable(const catalog& device, const register_site& site) const;

  /// Gets ready for accesses within `ranges`, or throws. `device` must outlive the accesses.
  virtual void open(const catalog& device, const std::vector<tilehal::address_range>& ranges,
                    backend_use use) = 0;

  virtual std::uint64_t load(const word_access& word) = 0;
  virtual void store(const word_access& word, std::uint64_t value) = 0;
};

/// A mock of the device that has just been reset.
std::unique_ptr<backend> mock_backend();

/// A file whose first byte has the address `origin`.
std::unique_ptr<backend> file_backend(const std::string& path, std::uint64_t origin);

/// Physical addresses, through /dev/mem. Throws `usage_error` on any system but Linux.
std::unique_ptr<backend> dev_mem_backend();

/// A BAR of a PCI device. Throws `usage_error` on any system but Linux.
std::unique_ptr<backend> pci_backend(const std::string& device, unsigned bar, std::uint64_t origin);

/// A map of a UIO device. Throws `usage_error` on any system but Linux.
std::unique_ptr<backend> uio_backend(const std::string& device, unsigned map, std::uint64_t origin);

}
