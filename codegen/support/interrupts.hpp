#pragma once

#include <tilehal/description/model.hpp>

#include <set>
#include <utility>
#include <vector>

namespace codegen {

/// The device's interrupts that are not omitted. Each comes once, although several modules may list
/// it.
inline std::vector<tilehal::description::interrupt>
distinct_interrupts(const tilehal::description::device& chip) {
  std::vector<tilehal::description::interrupt> all;
  std::set<std::pair<std::string_view, std::uint32_t>> seen;
  for (const tilehal::description::module& owner : chip.modules)
    for (const tilehal::description::interrupt& each : owner.interrupts)
      if (!owner.omitted && !each.omitted && seen.emplace(each.name, each.number).second)
        all.push_back(each);
  return all;
}

}
