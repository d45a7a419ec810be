#pragma once

#include <tilehal/backend/lookup/hex.hpp>
#include <tilehal/backend/lookup/module_list.hpp>
#include <tilehal/backend/lookup/register_search.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tilehal::inline TILEHAL_ABI {

/// Finds the registers at an address, among some modules. A *view* is one of several registers that
/// share an address. The modules' tables must outlive it, and it must outlive the sites that it
/// gives.
class address_map {
public:
  /// Fails if a module needs a run-time base and the arguments include no `base_address`.
  template <module_source... Sources>
  address_map(const Sources&... module_sources)
      : modules_{detail::placed_modules(module_sources...)}, search_{modules_} {}

  /// The modules, each at its absolute address.
  [[nodiscard]] const std::vector<module_spec>& modules() const { return modules_; }

  /// Every register and window that holds the byte at `address`, with alternate views last.
  /// Where there is none, it gives those that have an alias there.
  [[nodiscard]] std::vector<register_site> views_at(std::uint64_t address) const {
    std::vector<register_site> found = search_.at(modules_, address);
    if (found.size() < 2)
      return found;
    std::vector<register_site> ordered;
    for (const bool alternate : {false, true})
      for (const register_site& each : found)
        if (each.node->alternate == alternate)
          ordered.push_back(each);
    return ordered;
  }

  /// The view that best explains an access: one with its width is preferred, then one that allows
  /// its direction, and then the one whose fixed bits `value` matches best (see `marks_of`).
  [[nodiscard]] std::optional<register_site> find(std::uint64_t address, unsigned bits,
                                                  bool writing, std::uint64_t value = 0) const {
    std::optional<register_site> best;
    int best_score = -1;
    for (const register_site& each : views_at(address)) {
      const int score = (each.node->word_bits == bits ? 256 : 0) +
                        (each.allows(writing) ? 128 : 0) + static_cast<int>(each.marks_of(value));
      if (score > best_score) {
        best = each;
        best_score = score;
      }
    }
    return best;
  }

private:
  std::vector<module_spec> modules_;
  detail::register_search search_;
};

}
