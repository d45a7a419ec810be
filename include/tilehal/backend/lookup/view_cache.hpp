#pragma once

#include <tilehal/backend/lookup/address_map.hpp>

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

namespace tilehal::inline TILEHAL_ABI::detail {

/// An address map that searches its tables only once for all the words of a window.
class view_cache {
public:
  explicit view_cache(address_map map) : map_{std::move(map)} {}

  [[nodiscard]] const address_map& map() const { return map_; }

  /// As `address_map::views_at`. The result lasts until the next call.
  const std::vector<register_site>& views_at(std::uint64_t address) {
    const auto known = windows_.lower_bound(address);
    const bool inside = known != windows_.end() && known->second.first <= address;
    if (inside && !known->second.sole_view.empty())
      return known->second.sole_view;
    recent_ = map_.views_at(address);
    if (!inside && recent_.size() == 1 && recent_[0].node->window != 0 &&
        recent_[0].alias == alias_kind::none) {
      const register_site& site = recent_[0];
      window& entry = windows_[site.address + site.node->window - 1];
      entry.first = site.address;
      if (!may_be_shared(site))
        entry.sole_view = recent_;
    }
    return recent_;
  }

private:
  struct window {
    std::uint64_t first = 0;
    std::vector<register_site> sole_view; ///< empty where something else may lie in the window
  };

  [[nodiscard]] bool may_be_shared(const register_site& site) const {
    bool shared = false;
    for (std::uint32_t i = 0; i < site.module->layout.node_count; ++i)
      shared = shared || site.module->layout.nodes[i].alternate;
    for (const module_spec& other : map_.modules()) {
      if (&other == site.module)
        continue;
      other.where.for_each_tile([&](coord tile) {
        const std::uint64_t base = other.where.address_of(tile);
        shared = shared || (base + other.layout.begin <= site.address + site.node->window - 1 &&
                            site.address <= base + other.layout.end - 1);
      });
    }
    return shared;
  }

  address_map map_;
  std::map<std::uint64_t, window> windows_; ///< by last address
  std::vector<register_site> recent_;
};

}
