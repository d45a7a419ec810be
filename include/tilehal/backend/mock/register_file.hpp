#pragma once

#include <tilehal/backend/lookup/view_cache.hpp>
#include <tilehal/backend/mock/port_table.hpp>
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

  /// The port for an access. Fails, naming the `action`, if the description does not allow one.
  TILEHAL_INLINE port at(std::uint64_t address, unsigned bits, const char* action) {
    port_table& ports = ports_[__builtin_ctz(bits / 8)];
    const port known = ports.find(address);
    return known.bytes != nullptr ? known : add_port(ports, address, bits, action);
  }

  /// The port at the width of whichever register has a word at `address`.
  port at(std::uint64_t address, const char* action) {
    if (const port known = own_width_.find(address); known.bytes != nullptr)
      return known;
    const std::vector<register_site>& views = views_.views_at(address);
    unsigned bits = views.empty() ? 8 : views.front().node->word_bits;
    for (const register_site& each : views)
      if (address % (bits / 8) != 0)
        bits = each.node->word_bits;
    const port found = at(address, bits, action);
    own_width_.add(address, found);
    return found;
  }

  void reset() {
    for (auto& [address, each] : cells_)
      each = {each.reset, each.reset, 0};
  }

private:
  [[gnu::noinline]] port add_port(port_table& ports, std::uint64_t address, unsigned bits,
                                  const char* action) {
    const std::vector<register_site>& views = views_.views_at(address);
    bool has_width = false;
    for (const register_site& each : views)
      has_width = has_width || each.node->word_bits == bits;
    if (!has_width || address % (bits / 8) != 0)
      refuse(views, address, bits, action, has_width);
    const word_shape shape{static_cast<unsigned>(address % 8) * 8, low_bits(bits),
                           behaviour_of(views, address, bits)};
    const port added{&cell_at(address & ~std::uint64_t{7}), &*shapes_.insert(shape).first};
    ports.add(address, added);
    return added;
  }

  cell& cell_at(std::uint64_t address) {
    const auto [found, is_new] = cells_.try_emplace(address);
    for (unsigned byte = 0; is_new && byte < 8;) {
      const std::vector<register_site>& views = views_.views_at(address + byte);
      if (views.empty()) {
        ++byte;
        continue;
      }
      const register_site* site = &views.front();
      for (const register_site& each : views)
        site = site->allows(false) || !each.allows(false) ? site : &each;
      const unsigned word = site->node->word_bits / 8u, bytes = word - byte % word;
      const register_bits reset = site->node->reset >> bit_in_register(*site, address + byte);
      found->second.reset |= (reset.words[0] & low_bits(8 * bytes)) << (8 * byte);
      found->second.held = found->second.reset;
      byte += bytes;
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
  std::set<word_shape> shapes_;
  port_table ports_[4]; ///< by width
  port_table own_width_;
};

}
