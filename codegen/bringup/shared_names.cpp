#include "bringup/shared_names.hpp"

#include "bringup/name_search.hpp"
#include "support/sharing.hpp"

#include <tilehal/description/names.hpp>

#include <algorithm>
#include <map>
#include <stdexcept>

namespace codegen::bringup {
namespace {

using namespace tilehal::description;

std::string without_brackets(std::string_view name) {
  std::string plain{name};
  std::erase_if(plain, [](char each) { return each == '[' || each == ']'; });
  return plain;
}

}

shared_names::shared_names(const device& chip, const tilehal::address_map& map) : map_{map} {
  diagnostics already_reported;
  const std::optional<device> copy = copy_with_shared_parts(chip, already_reported);
  if (!copy)
    return;
  const device& complete = *copy;
  std::map<std::string_view, const tilehal::module_spec*> specs;
  for (const tilehal::module_spec& each : map.modules())
    specs[each.name] = &each;
  for (const module& each : complete.modules)
    if (!each.omitted)
      add_members(layout_of(complete, each).members,
                  {*specs.at(each.name), without_brackets(each.name), 0, false});
  for (const family& group : complete.families)
    for (const std::string_view name : group.modules)
      if (!group.omitted && specs.contains(name))
        add_members(group.layout.members, {*specs.at(name), without_brackets(group.name), 0, true});
}

void shared_names::add_members(const std::vector<member>& members, const scope& outer) {
  for (const member& each : members) {
    const bool is_shared = outer.is_shared || each.is_derived;
    if (each.omitted ||
        (!is_shared && !each.is_cluster && std::ranges::none_of(each.fields, &field::is_derived)))
      continue;
    for (std::uint32_t at = 0; at < each.array.instances(); ++at) {
      const scope own{outer.module,
                      outer.name + '.' + without_brackets(element_name(each.name, each.array, at)),
                      outer.offset + each.offset + at * each.array.stride, is_shared};
      if (each.is_cluster)
        add_members(each.members, own);
      else
        add_register(each, at, outer, own);
    }
  }
}

void shared_names::add_register(const member& reg, std::uint32_t position, const scope& outer,
                                const scope& own) {
  const std::uint64_t address = own.module.where.lowest() + own.offset;
  std::vector<register_site> views = map_.views_at(address);
  std::erase_if(views, [&](const register_site& each) {
    return each.module != &own.module || each.address != address || each.node->width != reg.width;
  });
  if (views.empty())
    return;
  // A read-only and a write-only register may share the address. Take the one with `reg`'s access.
  const bool writable = reg.fields.empty() ? reg.access.writable
                                           : std::ranges::any_of(reg.fields, [](const field& each) {
                                               return !each.omitted && each.access.writable;
                                             });
  const auto alike = std::ranges::find(views, writable,
                                       [](const register_site& each) { return each.allows(true); });
  shared_register added{own.name, alike != views.end() ? *alike : views.front(), {}};

  for (const field& each : reg.fields) {
    // An array that runs through several registers is numbered across them all.
    const std::uint32_t before = each.run_length != 0 ? position * each.array.count : 0;
    if (each.run_length != 0)
      added.name = (outer.name + '.').append(without_index(reg.name).view());
    for (std::uint32_t at = 0; !each.omitted && at < each.array.instances(); ++at)
      if (each.run_length == 0 || before + at < each.run_length)
        added.fields.push_back({without_brackets(element_name(each.name, each.array, before + at)),
                                static_cast<unsigned>(each.lsb + at * each.array.stride),
                                each.bits});
  }
  registers_.push_back(std::move(added));
}

match shared_names::match_of(const shared_register& reg, const shared_field& field) const {
  match found{reg.site};
  const register_bits mask = register_bits::mask(field.lsb, field.bits);
  std::vector<decoded_field> around = decode_fields(reg.site, {}, false);
  std::erase_if(around, [&](const decoded_field& each) { return (each.mask() & mask) != mask; });
  if (around.empty())
    throw std::runtime_error{reg.name + '.' + field.name + " lies in no one field of " +
                             found.name()};
  const decoded_field& own = *std::ranges::min_element(
      around, {}, [](const decoded_field& each) { return each.spec->bits; });
  found.fields = {own.name};
  if (own.spec->bits != field.bits) {
    tilehal::field_spec& part = slices_.emplace_back(
        tilehal::field_spec{"", 0, static_cast<std::uint16_t>(field.bits), own.spec->access});
    part.locked = own.spec->locked || own.spec->limit != tilehal::write_limit::none;
    found.slice = {&part, field.name, field.lsb, {}, nullptr};
  }
  return found;
}

std::vector<match> shared_names::find(std::string pattern) const {
  pattern = without_brackets(pattern);
  // A better fit comes first, and then a register before a group. Either comes before any field.
  std::tuple<bool, fit, bool> best{false, fit::none, false};
  std::vector<match> found;
  const auto offer = [&](bool is_field, fit quality, bool is_group, const auto& make) {
    const std::tuple rank{!is_field, quality, !is_group};
    if (quality == fit::none || rank < best)
      return;
    if (std::exchange(best, rank) != rank)
      found.clear();
    found.push_back(make());
    found.back().spelt_out = !is_group && !has_wildcard(pattern);
  };
  for (const shared_register& reg : registers_) {
    offer(false, fit_of(pattern, reg.name), false, [&] { return match{reg.site}; });
    offer(false, best_group_fit(pattern, reg.name), true, [&] { return match{reg.site}; });
    for (const shared_field& each : reg.fields)
      offer(true, fit_of(pattern, reg.name + '.' + each.name), false,
            [&] { return match_of(reg, each); });
  }
  return found;
}

}
