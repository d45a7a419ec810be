#include "bringup/catalog.hpp"

#include "support/failure.hpp"
#include "support/field_elements.hpp"
#include "support/overlay_path.hpp"
#include "support/typed_number.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace codegen::bringup {
namespace {

using tilehal::to_hex;

/// Makes "RCC.CR" of "RCC->CR", as C spells it.
std::string with_dots(std::string name) {
  for (std::size_t arrow = 0; (arrow = name.find("->", arrow)) != name.npos;)
    name.replace(arrow, 2, ".");
  return name;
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
std::optional<std::uint64_t> take_offset(std::string& name, unsigned radix) {
  const std::size_t plus = name.rfind('+');
  const auto offset =
      plus == name.npos ? std::nullopt : typed_address(name.substr(plus + 1), radix);
  if (offset)
    name.erase(plus);
  return offset;
}

}

selection::selection(std::function<void(const match_visitor&)> search)
    : search_{std::move(search)} {
  constexpr std::size_t most_kept = 1024;
  search_([&](const match& each) {
    if (size_++ < most_kept)
      first_ones_.push_back(each);
  });
}

void selection::for_each(const match_visitor& visit) const {
  if (size_ > first_ones_.size())
    return search_(visit);
  std::ranges::for_each(first_ones_, visit);
}

catalog::catalog(const request& asked, description::device chip)
    : chip_{std::move(chip)}, tables_{chip_},
      map_{tables_, tilehal::base_address{asked.base.value_or(0)}},
      tile_{tile_choice{asked.tile}.text()}, radix_{asked.radix},
      has_base_{asked.base.has_value()} {
  const auto& modules = tables_.modules();
  if (has_base_ && std::none_of(modules.begin(), modules.end(),
                                [](const auto& each) { return each.where.relative; }))
    throw usage_error{"--base would change nothing: every module has a fixed address"};
  for (const std::string& mode : asked.modes)
    if (!map_.assume_mode(mode))
      throw usage_error{"--mode " + mode +
                        ": no register that shares an address has that in its name"};
}

std::optional<std::uint64_t> catalog::address_in(const std::string& operand) const {
  // With --radix 16 a name such as ADC could be a number, so an address starts with a digit.
  if (operand.empty() || !description::is_digit(operand[0]))
    return std::nullopt;
  return typed_address(operand, radix_);
}

selection catalog::at_address(std::uint64_t address) const {
  const std::vector<register_site> views = map_.views_at(address);
  if (views.empty())
    throw std::runtime_error{"no register is at " + to_hex(address)};
  if (!tile_.empty())
    throw usage_error{"an address has its own tile, so leave out --tile"};
  return selection{[=](const match_visitor& visit) {
    for (const register_site& site : views) {
      const tilehal::placement& where = site.module->where;
      const tile_choice own{
          where.tiled ? fmt::format("{},{}", site.tile.column.value(), site.tile.row.value()) : ""};
      visit({site, {where, own}, true, {}, address - site.address});
    }
  }};
}

selection catalog::find(const std::string& operand) const {
  if (const auto address = address_in(operand))
    return at_address(*address);
  std::string name = with_dots(operand);
  const std::string own_tile = take_tile(name);
  if (!own_tile.empty() && !tile_.empty() && own_tile != tile_)
    throw usage_error{"'" + operand + "' and --tile name different tiles"};
  const tile_choice choice{own_tile.empty() ? tile_ : own_tile};
  const std::optional<std::uint64_t> offset = take_offset(name, radix_);
  const name_meaning meaning = names_.resolve(name);
  if (meaning.quality == fit::none && !shared_names_)
    shared_names_.emplace(chip_, map_);
  const std::vector<match> shared =
      meaning.quality == fit::none ? shared_names_->find(name) : std::vector<match>{};
  const auto for_each_named = [=, this](const match_visitor& visit) {
    if (shared.empty())
      return names_.for_each(meaning, visit);
    std::ranges::for_each(shared, visit);
  };
  if (meaning.quality == fit::none && shared.empty())
    throw std::runtime_error{"no register or field is named '" + name + "'" +
                             names_.nearest_to(name)};

  selection found{[=](const match_visitor& visit) {
    for_each_named([&](match each) {
      each.tiles = {each.site.module->where, choice};
      if (each.tiles.size() == 0)
        return;
      each.site = each.on(each.tiles.front());
      each.tile_named = !choice.text().empty() || !each.site.module->where.tiled;
      if (offset && *offset >= each.site.node->bytes())
        throw std::runtime_error{fmt::format("{} has no word at offset {:#x}: it has {:#x} bytes",
                                             each.name(), *offset, each.site.node->bytes())};
      each.offset = offset;
      visit(each);
    });
  }};
  if (found.size() == 0)
    for_each_named([&](const match& first) {
      throw std::runtime_error{fmt::format("{} has no tile {}: it has {}", first.site.module->name,
                                           choice.text(), grid_of(first.site.module->where))};
    });
  return found;
}

match catalog::find_one(const std::string& operand, bool writing) const {
  const selection found = find(operand);
  const std::vector<match>& first = found.first_ones();
  if (address_in(operand)) {
    const auto score = [&](const match& each) {
      return (each.offset == 0 ? 2 : 0) + (each.site.allows(writing) ? 1 : 0);
    };
    return *std::ranges::max_element(first, {}, score);
  }
  if (found.size() > 1)
    throw std::runtime_error{fmt::format("'{}' stands for {} registers; name one, such as {} or {}",
                                         operand, found.size(), first[0].name(), first[1].name())};
  return first[0];
}

std::vector<decoded_field> catalog::fields_asked(const match& found, const register_bits& value,
                                                 bool writing) const {
  if (found.slice) {
    decoded_field part = *found.slice;
    part.value = tilehal::detail::in_stored_order(*part.spec, (value & part.mask()) >> part.lsb);
    return {part};
  }
  std::vector<decoded_field> fields = fields_of(found.site, value, writing);
  std::erase_if(fields, [&](const decoded_field& each) { return !found.wants(each); });
  return fields;
}

std::size_t catalog::index_of(const tilehal::module_spec& module) const {
  return static_cast<std::size_t>(&module - map_.modules().data());
}

bool catalog::lacks_base(const tilehal::module_spec& module) const {
  return !has_base_ && tables_.modules()[index_of(module)].where.relative;
}

std::string catalog::overlay_path_of(const register_site& site) const {
  const auto& layout = tables_.layouts()[tables_.layout_index(index_of(*site.module))];
  std::string path;
  for (auto row = static_cast<std::uint32_t>(site.node - layout.nodes.data());
       row != description::layout_tables::no_row; row = layout.clusters[row])
    path.insert(0, '.' + overlay::path_step(layout.nodes[row].name));
  return overlay::path_step(layout.source->name) + path;
}

const description::member& catalog::source_of(const register_site& site) const {
  const auto& layout = tables_.layouts()[tables_.layout_index(index_of(*site.module))];
  return *layout.node_sources[static_cast<std::size_t>(site.node - layout.nodes.data())];
}

const description::field& catalog::source_of(const register_site& site,
                                             const decoded_field& field) const {
  const auto& layout = tables_.layouts()[tables_.layout_index(index_of(*site.module))];
  const auto* source =
      layout.field_sources[static_cast<std::size_t>(field.spec - layout.fields.data())];
  return source != nullptr ? *source : sole_field_ = sole_field(source_of(site));
}

}
