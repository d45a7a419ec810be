#pragma once

#include <tilehal/backend/lookup/address_map.hpp>

#include <cstdint>
#include <vector>

namespace tilehal::inline TILEHAL_ABI::detail {

/// An address map that searches its tables only once for all the words of a window.
class site_cache {
public:
  explicit site_cache(address_map map) : map_{static_cast<address_map&&>(map)} {}

  [[nodiscard]] const address_map& map() const { return map_; }
  [[nodiscard]] address_map& map() { return map_; }

  /// What `address_map::views_at` gives. The result lasts until the next call.
  const std::vector<register_site>& at(std::uint64_t address) {
    const window* known =
        description::detail::first_not_below(windows_.data(), windows_.size(), window{address});
    if (known != windows_.end() && known->first <= address)
      return known->sole_site;
    recent_ = map_.views_at(address);
    if (recent_.size() == 1) {
      const register_site& site = recent_[0];
      if (site.node->window != 0 && site.alias == alias_kind::none && !may_be_shared(site))
        return windows_
            .insert(known, {site.address + site.node->window - 1, site.address,
                            static_cast<std::vector<register_site>&&>(recent_)})
            ->sole_site;
    }
    return recent_;
  }

private:
  /// A window in which nothing else lies.
  struct window {
    std::uint64_t last = 0;
    std::uint64_t first = 0;
    std::vector<register_site> sole_site{};

    bool operator<(const window& other) const { return last < other.last; }
  };

  /// Whether another register or module may lie in the window. The search is made only once.
  bool may_be_shared(const register_site& site) {
    bool& shared = shared_[site.address];
    for (std::uint32_t i = 0; !shared && i < site.module->layout.node_count; ++i)
      shared = site.module->layout.nodes[i].alternate;
    for (const module_spec& other : map_.modules())
      if (!shared && &other != site.module)
        other.where.for_each_tile([&](coord tile) {
          const std::uint64_t base = other.where.address_of(tile);
          shared = shared || (base + other.layout.begin <= site.address + site.node->window - 1 &&
                              site.address <= base + other.layout.end - 1);
        });
    return shared;
  }

  address_map map_;
  light_vector<window> windows_; ///< in order of address
  address_table<bool> shared_;   ///< by a window's first address
  std::vector<register_site> recent_;
};

}
