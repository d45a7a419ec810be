#pragma once

#include <tilehal/backend/lookup/hex.hpp>
#include <tilehal/backend/lookup/module_list.hpp>
#include <tilehal/backend/lookup/register_search.hpp>
#include <tilehal/description/letter_case.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tilehal::inline TILEHAL_ABI {

namespace detail {

/// Whether `name` has `part` between its dots, in any letter case. An element's number or a tile
/// may be left out: "spi0.CH1.CTRL" has "SPI0", "CH1.CTRL" and "spi0.CH1", but not "SPI".
inline bool has_name_part(std::string_view name, std::string_view part) {
  for (std::size_t at = 0; at + part.size() <= name.size(); ++at) {
    const std::size_t end = at + part.size();
    if ((at == 0 || name[at - 1] == '.') &&
        (end == name.size() || name[end] == '.' || name[end] == '[') &&
        description::equal_ignoring_case(name.substr(at, part.size()), part))
      return true;
  }
  return false;
}

}

/// Finds the registers at an address, among some modules. Registers that share an address are
/// *alternates*, and a number called a *mode* tells them apart. The modules' tables must outlive
/// the map, and it must outlive the sites that it gives.
class address_map {
public:
  /// A map of any mix of devices, modules and tables. Fails if a module needs a run-time base and
  /// the arguments include no `base_address`.
  template <module_source... Sources>
  address_map(const Sources&... module_sources)
      : modules_{detail::absolute_modules(module_sources...)}, search_{modules_} {}

  /// The modules, each at its absolute address.
  [[nodiscard]] const std::vector<module_spec>& modules() const { return modules_; }

  /// Every register and window that holds the byte at `address`. Those of an assumed mode come
  /// first, and those marked `alternate` last. Where there is none, it gives those that have an
  /// alias there.
  [[nodiscard]] std::vector<register_site> views_at(std::uint64_t address) const {
    std::vector<register_site> found = search_.at(modules_, address);
    if (found.size() < 2)
      return found;
    detail::light_vector<description::detail::sort_key> keys;
    for (std::uint32_t i = 0; i < found.size(); ++i)
      keys.push_back({UINT64_MAX - assumption_for(found[i]), found[i].node->alternate, i});
    auto spare = keys;
    description::detail::merge_sort(keys.data(), keys.size(), spare.data());
    std::vector<register_site> ordered;
    for (const auto& key : keys)
      ordered.push_back(static_cast<register_site&&>(found[key.entry]));
    return ordered;
  }

  /// The register that best explains an access. That is the one with this `mode`, if there is one.
  /// Otherwise its width counts first, then its direction, then an assumed mode, and then the fixed
  /// bits that `value` matches (see `marks_of`).
  [[nodiscard]] std::optional<register_site> find(std::uint64_t address, unsigned bits,
                                                  bool writing, std::uint64_t value = 0,
                                                  std::uint32_t mode = 0) const {
    const std::vector<register_site> sites = views_at(address);
    const register_site* best = nullptr;
    unsigned best_score = 0;
    for (const register_site& each : sites) {
      const unsigned score = (mode != 0 && each.node->mode == mode ? 1024u : 0) +
                             (each.node->word_bits == bits ? 512u : 0) +
                             (each.allows(writing) ? 256u : 0) +
                             (is_assumed(each) ? 128u : each.marks_of(value));
      if (best == nullptr || score > best_score) {
        best = &each;
        best_score = score;
      }
    }
    if (best == nullptr)
      return std::nullopt;
    return *best;
  }

  /// Says which alternates are meant by an access that gives only an address. `name` is a part of
  /// their full names, between dots and in any letter case: "sercom0.USART", or "USART" for every
  /// module. A later call outranks an earlier one. Returns false, and changes nothing, if no
  /// register that shares an address has such a name.
  [[nodiscard]] bool assume_mode(std::string_view name) {
    bool known = false;
    for (const module_spec& each : modules_)
      for_each_register(each.layout, [&](const node_path& path) {
        if (path.node->mode != 0)
          each.where.for_each_tile([&](coord tile) {
            known = known || detail::has_name_part(site_of(each, tile, path).name(), name);
          });
      });
    if (known)
      assumed_.push_back(std::string{name});
    return known;
  }

  /// Whether `assume_mode` has chosen `site`.
  [[nodiscard]] bool is_assumed(const register_site& site) const {
    return assumption_for(site) != 0;
  }

  /// The mode of the register at `address` that a trace calls `name`. It is 0 if there is no such
  /// register, or if it has the address to itself.
  [[nodiscard]] std::uint32_t mode_named(std::uint64_t address, std::string_view name) const {
    for (const register_site& each : views_at(address))
      if (each.node->mode != 0 &&
          description::equal_ignoring_case(each.name(), name.substr(0, name.find('+'))))
        return each.node->mode;
    return 0;
  }

private:
  /// The number, from 1, of the latest call of `assume_mode` that chose `site`; otherwise 0.
  [[nodiscard]] std::size_t assumption_for(const register_site& site) const {
    std::size_t number = site.node->mode != 0 ? assumed_.size() : 0;
    while (number != 0 && !detail::has_name_part(site.name(), assumed_[number - 1]))
      --number;
    return number;
  }

  std::vector<module_spec> modules_;
  detail::register_search search_;
  detail::light_vector<std::string> assumed_;
};

}
