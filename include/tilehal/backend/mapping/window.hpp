#pragma once

#include <tilehal/backend/mapping/sources.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

namespace tilehal::inline TILEHAL_ABI::detail {

/// A range of addresses, mapped.
struct mapped_window {
  std::string name;
  address_range range;
  std::uintptr_t pointer; ///< of `range.first`
  pages memory;
};

/// Every address that `source` has, as far as it knows.
inline address_range extent_of(const opened_source& source) {
  if (source.size == 0)
    refuse(source.name, "it is empty; `truncate -s SIZE` makes a sparse file");
  if (source.size && *source.size - 1 > UINT64_MAX - source.origin)
    refuse(source.name, "its origin puts its end beyond 64 bits");
  return {source.origin, source.size ? source.origin + (*source.size - 1) : UINT64_MAX};
}

[[noreturn]] inline void refuse_outside(const opened_source& source, address_range wanted) {
  using enum opened_source::kind;
  const std::string noun = source.is == bar ? "the BAR" : source.is == uio ? "the map" : "the file";
  const address_range extent = extent_of(source);
  std::string problem = wanted.text() +
                        (wanted.first < extent.first ? " is before " : " is past ") + noun +
                        ", which has " + extent.text();
  if (source.physical != 0 && source.physical != source.origin && wanted.first >= source.physical)
    problem += ". If these addresses are physical, give it the origin " + to_hex(source.physical);
  else
    problem += ". Check the description's addresses, and the origin";
  refuse(source.name, problem);
}

inline std::string why_not_mapped(const opened_source& source, address_range wanted, int error) {
  using enum opened_source::kind;
  if (source.is == physical && error == EPERM)
    return why_range_is_barred(wanted, kernel_text("/proc/iomem"));
  if (source.is == physical && error == EINVAL)
    return wanted.text() + " is beyond this machine's physical addresses";
  if (source.is == bar && error == EPERM)
    return not_permitted();
  if (source.is == bar && error == EINVAL && !source.driver.empty())
    return "it is claimed by the driver \"" + source.driver +
           "\". Unbind the driver, or boot with iomem=relaxed";
  return "cannot map " + wanted.text() + ": " + std::strerror(error);
}

/// Maps `asked`, or all of `source`.
inline mapped_window map_window(opened_source source, std::optional<address_range> asked,
                                bool writable) {
  if (!asked && !source.size)
    refuse(source.name, "its size is unknown, so say which range to map");
  const address_range range = asked.value_or(extent_of(source));
  if (range.first > range.last)
    refuse(source.name, "the range " + range.text() + " ends before it starts");
  if (!extent_of(source).contains(range))
    refuse_outside(source, range);
  if ((source.origin - source.lead) % 4 != 0)
    refuse(source.name, "the origin " + to_hex(source.origin) + " would misalign its registers");
  if (range.last - source.origin > INT64_MAX - source.lead)
    refuse(source.name, range.text() + " is beyond what a file offset can reach");

  const std::uint64_t first = source.lead + (range.first - source.origin);
  const std::uint64_t start =
      source.is == opened_source::kind::uio ? 0 : first - first % page_size();
  const std::uint64_t size = first - start + (range.last - range.first) + 1;
  if (size > SIZE_MAX / 2)
    refuse(source.name, range.text() + " is more than this program can map; ask for less");
  if (source.is == opened_source::kind::physical)
    require_memory_decoding(range);

  pages memory{source.file, source.selector + start, static_cast<std::size_t>(size), writable};
  if (memory.error() != 0)
    refuse(source.name, why_not_mapped(source, range, memory.error()));
  const std::uintptr_t pointer = memory.start() + static_cast<std::uintptr_t>(first - start);
  return {std::move(source.name), range, pointer, std::move(memory)};
}

}
