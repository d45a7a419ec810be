#include "catalog.hpp"

#include "commands/load.hpp"
#include "name_matching.hpp"
#include "support/printable.hpp"
#include "tile_choice.hpp"

#include <algorithm>
#include <functional>

namespace codegen::bringup {
namespace {

using tilehal::to_hex;

[[noreturn]] void refuse(const std::string& problem) {
  throw std::runtime_error{printable(problem)};
}

void for_each_site(const tilehal::address_map& map,
                   const std::function<void(const match&)>& visit) {
  for (const tilehal::module_spec& module : map.modules())
    tilehal::for_each_register(module.layout, [&](const tilehal::node_path& path) {
      visit({site_of(module, {module.where.columns.first, module.where.rows.first}, path), {}});
    });
}

/// The matches that fit best so far.
struct best_matches {
  fit quality = fit::none;
  std::vector<match> found;

  /// Keeps `candidate`, or that field of it, unless something else fits better.
  void offer(fit how, const match& candidate, const std::string& field = "") {
    if (how == fit::none || how < quality)
      return;
    if (how > quality)
      found.clear();
    quality = how;
    if (found.empty() || found.back().site.node != candidate.site.node ||
        found.back().name() != candidate.name())
      found.push_back(candidate);
    if (!field.empty())
      found.back().fields.push_back(field);
  }
};

/// Calls `visit` with the name of the module, and of each cluster, around a register.
void for_each_group(const std::string& name, const std::function<void(const std::string&)>& visit) {
  for (std::size_t dot = name.find('.'); dot != name.npos; dot = name.find('.', dot + 1))
    visit(name.substr(0, dot));
}

std::vector<match> by_name(const tilehal::address_map& map, const std::string& pattern) {
  best_matches registers, groups, fields;
  for_each_site(map, [&](const match& each) {
    registers.offer(fit_of(pattern, each.name()), each);
    for_each_group(each.name(),
                   [&](const std::string& group) { groups.offer(fit_of(pattern, group), each); });
  });
  for (match& each : groups.found)
    each.spelt_out = false;
  if (registers.quality != fit::none || groups.quality != fit::none)
    return registers.quality >= groups.quality ? registers.found : groups.found;

  suggestions nearest{pattern};
  for_each_site(map, [&](const match& each) {
    const std::string name = each.name();
    nearest.consider(name);
    for_each_group(name, [&](const std::string& group) { nearest.consider(group); });
    for (const decoded_field& field : decode_fields(each.site, {}, false))
      if (!field.name.empty()) {
        fields.offer(fit_of(pattern, name + '.' + field.name), each, field.name);
        nearest.consider(name + '.' + field.name);
      }
  });
  if (fields.found.empty())
    refuse("no register or field is named '" + pattern + "'" + nearest.text());
  return fields.found;
}

/// Takes the "3,2" out of "memory[3,2].CTRL".
std::string take_tile(std::string& name) {
  const std::size_t open = name.find('['), close = name.find(']');
  if (close == name.npos || open > close || name.find(',', open) > close)
    return "";
  std::string tile = name.substr(open + 1, close - open - 1);
  name.erase(open, close - open + 1);
  return tile;
}

/// Takes the 0x10 out of "DataMemory+0x10".
std::optional<std::uint64_t> take_offset(std::string& name) {
  const std::size_t plus = name.rfind('+');
  const auto offset =
      plus == name.npos ? std::nullopt : description::parse_number(name.substr(plus + 1));
  if (offset)
    name.erase(plus);
  return offset;
}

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
    refuse("that address lies " + std::to_string(*offset) + " bytes into " + site.name() +
           ", which starts at " + to_hex(site.address));
  if (site.node->window != 0 && !offset)
    refuse(name() + " is a memory window: name a word of it, such as " + site.path + "+0x0");
  const unsigned bytes = access_bytes(site);
  if (offset.value_or(0) % bytes != 0)
    refuse(name() + " has no word at offset " + to_hex(*offset) + ": they are " +
           std::to_string(bytes) + " bytes apart, below " + to_hex(site.node->bytes()));
  return offset.value_or(0);
}

catalog::catalog(const request& asked)
    : chip_{load(asked.inputs)}, tables_{chip_},
      map_{tables_, tilehal::base_address{number_option("--base", asked.base)}},
      tile_{tile_choice{asked.tile}.text()}, has_base_{!asked.base.empty()} {
  const auto& modules = tables_.modules();
  if (has_base_ && std::none_of(modules.begin(), modules.end(),
                                [](const auto& each) { return each.where.relative; }))
    throw usage_error{"--base would change nothing: every module has a fixed address"};
}

std::vector<match> catalog::at_address(std::uint64_t address) const {
  std::vector<match> found;
  for (const register_site& site : map_.views_at(address))
    found.push_back({site, {site.tile}, true, {}, address - site.address});
  if (found.empty())
    refuse("no register is at " + to_hex(address));
  if (!tile_.empty())
    throw usage_error{"an address has its own tile, so leave out --tile"};
  return found;
}

std::vector<match> catalog::find(const std::string& operand) const {
  if (const auto address = description::parse_number(operand))
    return at_address(*address);
  std::string name = operand;
  const std::string own_tile = take_tile(name);
  if (!own_tile.empty() && !tile_.empty() && own_tile != tile_)
    throw usage_error{"'" + operand + "' and --tile name different tiles"};
  const tile_choice choice{own_tile.empty() ? tile_ : own_tile};
  const std::optional<std::uint64_t> offset = take_offset(name);

  const std::vector<match> named = by_name(map_, name);
  std::vector<match> found;
  for (match each : named) {
    each.tiles = choice.tiles_of(each.site.module->where);
    if (each.tiles.empty())
      continue;
    each.site = each.on(each.tiles.front());
    each.tile_named = !choice.text().empty() || !each.site.module->where.tiled;
    if (offset && *offset >= each.site.node->bytes())
      refuse(each.name() + " has no word at offset " + to_hex(*offset) + ": it has " +
             to_hex(each.site.node->bytes()) + " bytes");
    each.offset = offset;
    each.spelt_out = each.spelt_out && name.find_first_of("*?") == name.npos;
    found.push_back(std::move(each));
  }
  if (found.empty())
    refuse(std::string{named[0].site.module->name} + " has no tile " + choice.text() + ": it has " +
           grid_of(named[0].site.module->where));
  return found;
}

match catalog::find_one(const std::string& operand, bool writing) const {
  const std::vector<match> found = find(operand);
  if (description::parse_number(operand)) {
    const auto score = [&](const match& each) {
      return (each.offset == 0 ? 2 : 0) + (each.site.allows(writing) ? 1 : 0);
    };
    return *std::max_element(found.begin(), found.end(),
                             [&](const match& a, const match& b) { return score(a) < score(b); });
  }
  if (found.size() > 1)
    refuse("'" + operand + "' stands for " + std::to_string(found.size()) +
           " registers; name one, such as " + found[0].name() + " or " + found[1].name());
  return found[0];
}

std::size_t catalog::index_of(const tilehal::module_spec& module) const {
  return static_cast<std::size_t>(&module - map_.modules().data());
}

bool catalog::lacks_base(const tilehal::module_spec& module) const {
  return !has_base_ && tables_.modules()[index_of(module)].where.relative;
}

const description::member& catalog::source_of(const register_site& site) const {
  const auto& layout = tables_.layouts()[tables_.layout_index(index_of(*site.module))];
  return *layout.node_sources[static_cast<std::size_t>(site.node - layout.nodes.data())];
}

std::string catalog::summary_of(const register_site& site, const decoded_field& field) const {
  const auto& layout = tables_.layouts()[tables_.layout_index(index_of(*site.module))];
  const auto* source =
      layout.field_sources[static_cast<std::size_t>(field.spec - layout.fields.data())];
  return std::string{source != nullptr ? source->summary : ""};
}

}
