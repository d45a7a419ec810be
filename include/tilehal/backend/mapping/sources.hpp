#pragma once

#include <tilehal/backend/mapping/pci.hpp>
#include <tilehal/backend/mapping/refusal.hpp>

#include <sys/stat.h>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

// What can be mapped. In each, `origin` is the address that the description gives its first byte.
namespace tilehal::inline TILEHAL_ABI {

/// Physical memory, through /dev/mem. Addresses are physical ones.
struct dev_mem {};

/// A memory BAR of a PCI function, through its `resourceN` file.
struct pci_bar {
  std::string device;       ///< "0000:00:04.0", "00:04.0", or the path of its folder in sysfs
  unsigned bar = 0;         ///< the number of the BAR
  std::uint64_t origin = 0; ///< the address that the BAR's first byte has
};

/// One memory map of a UIO device.
struct uio_map {
  std::string device;                   ///< "/dev/uio0", or a link to it
  unsigned map = 0;                     ///< the number of the map
  std::uint64_t origin = 0;             ///< the address that the map's first byte has
  std::string sysfs = "/sys/class/uio"; ///< where the kernel describes UIO devices
};

/// A file that exists already, or a driver's device file that maps by offset.
struct plain_file {
  std::string path;
  std::uint64_t origin = 0; ///< the address that the file's first byte has
};

namespace detail {

/// A source that has been opened, and where the description's addresses lie in it.
struct opened_source {
  enum class kind : std::uint8_t { file, physical, bar, uio };

  kind is;
  std::string name; ///< for messages
  descriptor file;
  std::uint64_t origin = 0;
  std::optional<std::uint64_t> size{}; ///< from the origin; nothing where it is unknown
  std::uint64_t lead = 0;              ///< the bytes that a mapping of it has before the origin
  std::uint64_t selector = 0;          ///< UIO: the mmap offset that selects the map
  std::uint64_t physical = 0;          ///< of the origin, where sysfs gives it
  std::string driver{};                ///< bound to a BAR's function
};

inline descriptor open_or_explain(const std::string& path, bool writable,
                                  const std::string& missing) {
  // O_SYNC asks /dev/mem for an uncached mapping. O_NONBLOCK keeps a FIFO from hanging the call.
  descriptor file{path, (writable ? O_RDWR : O_RDONLY) | O_SYNC | O_NONBLOCK};
  if (file.error() != 0)
    refuse(path, why_not_opened(file.error(), missing));
  return file;
}

inline descriptor open_uio(const std::string& device, bool writable) {
  return open_or_explain(device, writable,
                         "no such device: see /sys/class/uio for those there are, and bind a "
                         "driver such as uio_pci_generic or uio_pdrv_genirq to make one");
}

inline opened_source open_source(const dev_mem&, bool writable) {
  return {opened_source::kind::physical, "/dev/mem",
          open_or_explain("/dev/mem", writable,
                          "no such device: the kernel lacks CONFIG_DEVMEM, or this container "
                          "does not have it. Map a UIO device or a PCI BAR instead")};
}

inline opened_source open_source(const plain_file& source, bool writable) {
  opened_source opened{
      opened_source::kind::file, source.path,
      open_or_explain(source.path, writable, "no such file; `truncate -s SIZE` makes a sparse one"),
      source.origin};
  struct stat facts{};
  if (::fstat(opened.file.number(), &facts) == 0 && S_ISREG(facts.st_mode))
    opened.size = static_cast<std::uint64_t>(facts.st_size);
  return opened;
}

inline opened_source open_source(const pci_bar& source, bool writable) {
  const bool is_path = source.device.find('/') != std::string::npos;
  const bool has_domain = source.device.find(':') != source.device.rfind(':');
  const std::string folder =
      is_path ? source.device : pci_devices + ((has_domain ? "" : "0000:") + source.device);
  const std::string number = std::to_string(source.bar);
  const std::string name = "BAR " + number + " of " + source.device;
  const std::vector<pci_resource> bars = pci_bars(folder);
  if (bars.empty())
    refuse("PCI device " + source.device, "no such device; `lspci -D` lists those there are");
  if (source.bar >= bars.size() || !bars[source.bar].is_memory)
    refuse(name, source.bar < bars.size() && bars[source.bar].is_ports
                     ? "it holds I/O ports, which cannot be mapped"
                     : "the device has no such BAR; `lspci -v` lists its regions");
  const address_range physical = bars[source.bar].physical;
  opened_source opened{opened_source::kind::bar,
                       name,
                       open_or_explain(folder + "/resource" + number, writable,
                                       "no such file: this kernel cannot map the BAR"),
                       source.origin,
                       physical.last - physical.first + 1,
                       physical.first % page_size()};
  opened.physical = physical.first;
  opened.driver = real_name(folder + "/driver");
  require_memory_decoding(folder);
  return opened;
}

inline opened_source open_source(const uio_map& source, bool writable) {
  const std::string number = std::to_string(source.map);
  opened_source opened{opened_source::kind::uio, "map " + number + " of " + source.device,
                       open_uio(source.device, writable), source.origin};
  const std::string folder = source.sysfs + '/' + real_name(source.device);
  const auto attribute = [&](const char* name) -> std::uint64_t {
    return std::strtoull(kernel_text(folder + "/maps/map" + number + name).c_str(), nullptr, 16);
  };
  // Some drivers round `addr` down to a page and `size` up; others leave both. Either way the
  // registers start `offset` bytes into the mapping.
  const std::uint64_t address = attribute("/addr"), in_page = address % page_size();
  const std::uint64_t end = in_page + attribute("/size"), offset = attribute("/offset");
  opened.lead = offset != 0 ? offset : in_page;
  if (end <= opened.lead)
    refuse(opened.name, "no such map; " + folder + "/maps lists those there are");
  opened.size = end - opened.lead;
  opened.selector = source.map * page_size();
  opened.physical = address - in_page + opened.lead;
  require_memory_decoding(folder + "/device");
  return opened;
}

}

/// A `dev_mem`, `pci_bar`, `uio_map` or `plain_file`.
template <class T>
concept map_source = requires(const T& source) { detail::open_source(source, true); };

}
