#pragma once

// What the tests in the guest share. No test runs anywhere else: see guest.cpp.
#include "sections.hpp"

#include <cstdint>
#include <string>

namespace guest {

inline const std::string function = "0000:00:04.0";
inline const std::string folder = "/sys/bus/pci/devices/" + function;

/// Bits of the PCI command register.
enum command_bit : std::uint16_t { memory_decoding = 2, bus_master = 4 };

/// The physical address of edu's BAR.
std::uint64_t bar_address();

/// Turns a bit of edu's PCI command register on or off.
void set_command(command_bit bit, bool on);

/// Writes `text` to a file.
void put(const std::string& path, const std::string& text);

/// Binds uio_pci_generic to edu, if it is not bound yet, which makes /dev/uio0.
void bind_uio();

/// A zeroed page that stays in RAM, and its physical address.
struct dma_page {
  unsigned char* bytes;
  std::uint64_t physical;
};
dma_page lock_page();

/// Marks the accesses during its life as `name` in QEMU's trace, through a mapping of its own.
class marked {
public:
  explicit marked(section name);
  marked(const marked&) = delete;
  marked& operator=(const marked&) = delete;
  ~marked();
};

}
