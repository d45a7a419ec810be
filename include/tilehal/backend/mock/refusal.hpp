#pragma once

#include <tilehal/backend/lookup/address_map.hpp>
#include <tilehal/core/failure.hpp>

#include <cstdint>
#include <string>

namespace tilehal::inline TILEHAL_ABI::detail {

/// Names the module and tile whose registers start nearest below `address`, if they span it.
inline std::string surroundings(const address_map& map, std::uint64_t address) {
  std::string text;
  std::uint64_t nearest = UINT64_MAX;
  for (const module_spec& each : map.modules())
    each.where.for_each_tile([&](coord tile) {
      const std::uint64_t offset = address - each.where.address_of(tile);
      if (offset < each.layout.begin || offset >= each.layout.end ||
          offset - each.layout.begin >= nearest)
        return;
      nearest = offset - each.layout.begin;
      text = " (offset " + to_hex(offset) + " of " + tile_name(each, tile) + ')';
    });
  return text;
}

/// Fails, and says why the description does not allow an access of `bits` bits at `address`.
[[noreturn]] inline void refuse_access(const address_map& map, std::uint64_t address, unsigned bits,
                                       const char* action) {
  const std::string what = std::string{action} + " at " + to_hex(address);
  const std::optional<register_site> site = map.find(address, bits, false);
  if (!site)
    fail("mock", (what + ": no register is there" + surroundings(map, address)).c_str());
  const std::string problem = site->node->word_bits == bits
                                  ? " is misaligned: it lies " +
                                        std::to_string(address % (bits / 8)) +
                                        " bytes into a word of " + site->name()
                                  : " has the wrong width: " + site->name() + " takes " +
                                        std::to_string(site->node->word_bits) + "-bit accesses";
  fail("mock", (std::to_string(bits) + "-bit " + what + problem).c_str());
}

}
