#include "bringup/match.hpp"

#include "support/failure.hpp"
#include "support/regs_words.hpp"

#include <algorithm>

namespace codegen::bringup {

using tilehal::to_hex;

std::vector<std::pair<const char*, std::uint64_t>> aliases_of(const register_site& site) {
  auto found = regs::alias_words(site.module->layout.aliases);
  const tilehal::node_spec& reg = *site.node;
  std::erase_if(found, [&](const auto& each) { // another register lies at a blocked alias
    const std::string_view word = each.first;
    return (word == "set" ? reg.set : word == "clear" ? reg.clear : reg.toggle).blocked;
  });
  for (auto& [word, address] : found)
    address += site.register_address();
  return found;
}

register_site match::on(tilehal::coord tile) const {
  register_site moved = site;
  moved.tile = tile;
  moved.address += site.module->where.address_of(tile) - site.module->where.address_of(site.tile);
  return moved;
}

bool match::wants(const decoded_field& field) const {
  return fields.empty() || std::find(fields.begin(), fields.end(), field.name) != fields.end();
}

std::uint64_t match::access_offset() const {
  if (!tile_named)
    throw usage_error{name() + " is on a grid (" + grid_of(site.module->where) +
                      "): choose with --tile C,R"};
  if (site.node->window == 0 && offset.value_or(0) != 0)
    throw std::runtime_error("that address lies " + std::to_string(*offset) + " bytes into " +
                             site.name() + ", which starts at " + to_hex(site.address));
  if (site.node->window != 0 && !offset)
    throw std::runtime_error(name() + " is a memory window: name a word of it, such as " +
                             site.path + "+0x0");
  const unsigned bytes = access_bytes(site);
  if (offset.value_or(0) % bytes != 0)
    throw std::runtime_error(name() + " has no word at offset " + to_hex(*offset) + ": they are " +
                             std::to_string(bytes) + " apart, below " + to_hex(site.node->bytes()));
  return offset.value_or(0);
}

}
