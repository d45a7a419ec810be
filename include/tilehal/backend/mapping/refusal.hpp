#pragma once

#include <tilehal/backend/lookup/address_range.hpp>
#include <tilehal/backend/mapping/system.hpp>

#include <string>

// Why the kernel said no, and what to do about it. One errno stands for several causes.
namespace tilehal::inline TILEHAL_ABI::detail {

/// The advice for EPERM where only lockdown or a missing privilege can cause it.
inline std::string not_permitted() {
  if (::geteuid() != 0)
    return "permission denied: run as root (sudo)";
  const std::string state = kernel_text("/sys/kernel/security/lockdown");
  const std::string remedy = "Turn off Secure Boot and any lockdown= boot option, or bind a UIO "
                             "driver to the device and map that";
  if (state.empty())
    return "not permitted, even to root: the kernel may be in lockdown. " + remedy +
           ". In a container, grant CAP_SYS_RAWIO and the device";
  if (state.find("[none]") == state.npos)
    return "the kernel is in lockdown, which forbids this even to root. " + remedy;
  return "not permitted: this process lacks CAP_SYS_RAWIO, or its container forbids the device";
}

/// The advice for a failed open. `missing` says what to do where the file is not there.
inline std::string why_not_opened(int error, const std::string& missing) {
  if (error == ENOENT || error == ENODEV || error == ENXIO)
    return missing;
  if (error == EACCES)
    return "permission denied: run as root (sudo), or give this user access to the file";
  return error == EPERM ? not_permitted() : std::string{"cannot open it: "} + std::strerror(error);
}

/// The advice when /dev/mem refuses to map `physical`, given the text of /proc/iomem.
inline std::string why_range_is_barred(address_range physical, std::string iomem) {
  std::string owner;
  for (char* at = iomem.data(); *at != '\0';) {
    const std::uint64_t first = std::strtoull(at, &at, 16);
    const std::uint64_t last = *at == '-' ? std::strtoull(at + 1, &at, 16) : 0;
    const std::string rest{at, std::strcspn(at, "\n")};
    at += rest.size() + (at[rest.size()] == '\n' ? 1 : 0);
    if (!rest.starts_with(" : ") || !physical.overlaps({first, last}))
      continue;
    owner = rest.substr(3); // an entry follows those that it lies within
    if (owner == "System RAM")
      return physical.text() + " is RAM, which the kernel keeps to itself (STRICT_DEVMEM). Check "
                               "the address; for a DMA buffer, reserve memory at boot";
  }
  return physical.text() + " is claimed by " +
         (owner.empty() ? "the kernel" : "the driver \"" + owner + '"') +
         " (see /proc/iomem). Unbind the driver, or boot with iomem=relaxed";
}

}
