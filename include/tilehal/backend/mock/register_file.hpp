#pragma once

#include <tilehal/backend/lookup/view_cache.hpp>
#include <tilehal/backend/mock/word_table.hpp>
#include <tilehal/core/failure.hpp>

#include <cstdint>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>

namespace tilehal::inline TILEHAL_ABI::detail {

/// The state of a mock: only what has been touched, found with one hash look-up.
class register_file {
public:
  explicit register_file(address_map map) : views_{std::move(map)} {}
  register_file(register_file&&) = default;
  register_file& operator=(register_file&&) = default;

  [[nodiscard]] const address_map& map() const { return views_.map(); }

  /// The word for an access. Fails, naming the `action`, if the description does not allow one.
  TILEHAL_INLINE mock_word at(std::uint64_t address, unsigned bits, const char* action) {
    word_table& words = words_[__builtin_ctz(bits / 8)];
    const mock_word known = words.find(address);
    return known.bytes != nullptr ? known : add_word(words, address, bits, action);
  }

  /// The word at `address`, at the access width of the register that lies there.
  mock_word at(std::uint64_t address, const char* action) {
    if (const mock_word known = own_width_.find(address); known.bytes != nullptr)
      return known;
    const std::vector<register_site>& views = views_.views_at(address);
    unsigned bits = views.empty() ? 8 : views.front().node->word_bits;
    for (const register_site& each : views)
      if (address % (bits / 8) != 0 && !views.front().node->word_addressed)
        bits = each.node->word_bits;
    const mock_word found = at(address, bits, action);
    own_width_.add(address, found);
    return found;
  }

  void reset() {
    for (auto* cells : {&cells_, &word_cells_})
      for (auto& [address, each] : *cells)
        each = {each.reset, each.reset, 0};
  }

private:
  [[gnu::noinline]] mock_word add_word(word_table& words, std::uint64_t address, unsigned bits,
                                       const char* action) {
    const std::vector<register_site>& views = views_.views_at(address);
    const register_site* site = nullptr;
    for (const register_site& each : views)
      site = site == nullptr && each.node->word_bits == bits ? &each : site;
    if (site == nullptr || address % site->node->word_step() != 0)
      refuse(views, address, bits, action, site != nullptr);

    const std::uint64_t own = address - alias_offset(site->module->layout, site->alias);
    const bool by_word = site->node->word_addressed;
    const unsigned place = by_word ? 0 : static_cast<unsigned>(own % 8) * 8;
    const word_shape shape{place, low_bits(bits), site->reversed(), site->alias != alias_kind::none,
                           behaviour_of(views, address, bits, place)};
    const mock_word added{by_word ? &word_cell_at(own) : &cell_at(own & ~std::uint64_t{7}),
                          &*shapes_.insert(shape).first};
    words.add(address, added);
    return added;
  }

  /// The view whose reset value a byte takes: the first readable one. Null where there is none.
  const register_site* reset_view(std::uint64_t address) {
    const std::vector<register_site>& views = views_.views_at(address);
    if (views.empty() || views.front().alias != alias_kind::none)
      return nullptr;
    for (const register_site& each : views)
      if (each.allows(false))
        return &each;
    return &views.front();
  }

  cell& word_cell_at(std::uint64_t address) {
    const register_site& site = *reset_view(address);
    const std::uint64_t reset = site.to_bus(site.node->reset, address);
    return word_cells_.try_emplace(address, cell{reset, reset}).first->second;
  }

  cell& cell_at(std::uint64_t address) {
    const auto [found, is_new] = cells_.try_emplace(address);
    for (unsigned byte = 0; is_new && byte < 8;) {
      const register_site* site = reset_view(address + byte);
      if (site == nullptr || site->node->word_addressed) {
        ++byte;
        continue;
      }
      const unsigned inside = byte % site->node->word_step();
      const std::uint64_t reset = site->to_bus(site->node->reset, address + byte);
      found->second.reset |= reset >> (8 * inside) << (8 * byte);
      found->second.held = found->second.reset;
      byte += site->node->word_step() - inside;
    }
    return found->second;
  }

  [[noreturn]] void refuse(const std::vector<register_site>& views, std::uint64_t address,
                           unsigned bits, const char* action, bool has_width) const {
    const std::string what = std::string{action} + " at " + to_hex(address);
    if (views.empty())
      fail("mock", (what + ": no register is there" + surroundings(address)).c_str());
    const register_site& site = views.front();
    const std::string problem =
        has_width ? " is misaligned: it lies " + std::to_string(address % (bits / 8)) +
                        " bytes into a word of " + site.name()
                  : " has the wrong width: " + site.name() + " takes " +
                        std::to_string(site.node->word_bits) + "-bit accesses";
    fail("mock", (std::to_string(bits) + "-bit " + what + problem).c_str());
  }

  /// Names the module and tile whose registers start nearest below `address`, if they span it.
  [[nodiscard]] std::string surroundings(std::uint64_t address) const {
    std::string text;
    std::uint64_t nearest = UINT64_MAX;
    for (const module_spec& module : map().modules())
      module.where.for_each_tile([&](coord tile) {
        const std::uint64_t offset = address - module.where.address_of(tile);
        if (offset < module.layout.begin || offset >= module.layout.end ||
            offset - module.layout.begin >= nearest)
          return;
        nearest = offset - module.layout.begin;
        text = " (offset " + to_hex(offset) + " of " + tile_name(module, tile) + ')';
      });
    return text;
  }

  view_cache views_;
  std::unordered_map<std::uint64_t, cell> cells_;
  std::unordered_map<std::uint64_t, cell> word_cells_; ///< for addresses that count words
  std::set<word_shape> shapes_;
  word_table words_[4]; ///< by width
  word_table own_width_;
};

}
