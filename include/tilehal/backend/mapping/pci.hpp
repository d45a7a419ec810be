#pragma once

#include <tilehal/backend/lookup/address_range.hpp>
#include <tilehal/backend/mapping/system.hpp>

#include <glob.h>

#include <string>
#include <vector>

// Reads the facts about a PCI function from its folder in sysfs.
namespace tilehal::inline TILEHAL_ABI::detail {

inline constexpr const char* pci_devices = "/sys/bus/pci/devices/";
inline constexpr off_t pci_command_register = 4;

struct pci_resource {
  address_range physical;
  bool is_memory;
  bool is_ports;
};

/// The function's BARs, by number; none if it does not exist.
inline std::vector<pci_resource> pci_bars(const std::string& folder) {
  constexpr std::uint64_t ports_flag = 0x100, memory_flag = 0x200;
  std::string table = kernel_text(folder + "/resource");
  std::vector<pci_resource> bars;
  for (char* at = table.data(); bars.size() < 6;) {
    const char* const line = at;
    const std::uint64_t first = std::strtoull(at, &at, 16), last = std::strtoull(at, &at, 16),
                        flags = std::strtoull(at, &at, 16);
    if (at == line)
      break;
    bars.push_back({{first, last}, (flags & memory_flag) != 0, (flags & ports_flag) != 0});
  }
  return bars;
}

/// Fails if the function ignores accesses to its BARs, which would otherwise be lost in silence.
inline void require_memory_decoding(const std::string& folder) {
  const descriptor config{folder + "/config", O_RDONLY};
  unsigned char command = 0;
  const bool is_virtual = exists(folder + "/physfn"); // such a function's bit is always 0
  if (is_virtual || ::pread(config.number(), &command, 1, pci_command_register) != 1 ||
      (command & 2) != 0)
    return;
  const std::string name = real_name(folder);
  refuse("PCI device " + name, "memory decoding is off, so every access would be lost. Turn it on: "
                               "setpci -s " +
                                   name + " COMMAND=2:2");
}

/// Checks the memory decoding of whichever functions have a BAR in a physical range.
inline void require_memory_decoding(address_range physical) {
  glob_t found{};
  ::glob((std::string{pci_devices} + '*').c_str(), 0, nullptr, &found);
  const std::vector<std::string> folders(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  ::globfree(&found);
  for (const std::string& folder : folders)
    for (const pci_resource& bar : pci_bars(folder))
      if (bar.is_memory && bar.physical.first != 0 && bar.physical.overlaps(physical))
        require_memory_decoding(folder);
}

}
