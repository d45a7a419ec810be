#include "bringup/name_search.hpp"

#include "support/lower_case.hpp"
#include "support/suggestions.hpp"
#include "support/wildcard.hpp"

#include <algorithm>

namespace codegen::bringup {
namespace {

constexpr std::size_t names_before_indexing = 8;

std::string full_name(const register_site& site) { return site.module->name + ('.' + site.path); }

std::vector<std::string> field_names(const register_site& site) {
  std::vector<std::string> names;
  for (std::uint32_t i = 0; i < site.node->fields; ++i) {
    const tilehal::field_spec& field = site.module->layout.fields[site.node->first_field + i];
    for (std::uint32_t at = 0; *field.name != '\0' && at < field.array.instances(); ++at)
      append_element_name(names.emplace_back(), field.name, field.array, at);
  }
  return names;
}

/// The names of the module, and of each cluster, around a register.
std::vector<std::string> group_names(const std::string& name) {
  std::vector<std::string> names;
  for (std::size_t dot = name.find('.'); dot != name.npos; dot = name.find('.', dot + 1))
    names.push_back(name.substr(0, dot));
  return names;
}

std::vector<std::string> dotted_parts(const std::string& name) {
  std::vector<std::string> parts(1);
  for (const char each : lower_case(name))
    if (each == '.')
      parts.emplace_back();
    else
      parts.back() += each;
  return parts;
}

}

fit fit_of(const std::string& pattern, const std::string& name) {
  for (std::size_t start = 0;; ++start) {
    if (const std::string tail = name.substr(start); matches_wildcard(pattern, tail)) {
      if (has_wildcard(pattern))
        return fit::tail_in_any_case;
      if (start == 0)
        return pattern == tail ? fit::whole : fit::whole_in_any_case;
      return pattern == tail ? fit::tail : fit::tail_in_any_case;
    }
    start = name.find('.', start);
    if (start == name.npos)
      return fit::none;
  }
}

fit best_group_fit(const std::string& pattern, const std::string& name) {
  fit best = fit::none;
  for (const std::string& group : group_names(name))
    best = std::max(best, fit_of(pattern, group));
  return best;
}

bool has_wildcard(const std::string& pattern) {
  return pattern.find_first_of("*?") != pattern.npos;
}

name_meaning name_search::resolve(const std::string& pattern) const {
  using enum name_meaning::part;
  if (!has_wildcard(pattern) && ++names_resolved_ == names_before_indexing)
    build_index();
  fit as_register = fit::none, as_group = fit::none, as_field = fit::none;
  for_each_candidate(pattern, [&](const register_site& site) {
    if (as_register != fit::none && has_wildcard(pattern))
      return; // all fits of a pattern are equally good
    const std::string name = full_name(site);
    as_register = std::max(as_register, fit_of(pattern, name));
    as_group = std::max(as_group, best_group_fit(pattern, name));
  });
  if (as_register != fit::none || as_group != fit::none)
    return {pattern, as_register >= as_group ? reg : group, std::max(as_register, as_group)};
  for_each_candidate(pattern, [&](const register_site& site) {
    for (const std::string& each : field_names(site))
      as_field = std::max(as_field, fit_of(pattern, full_name(site) + '.' + each));
  });
  return {pattern, field, as_field};
}

void name_search::for_each(const name_meaning& meaning, const match_visitor& visit) const {
  using enum name_meaning::part;
  const std::string& pattern = meaning.pattern;
  for_each_candidate(pattern, [&](const register_site& site) {
    const std::string name = full_name(site);
    std::vector<std::string> fields;
    if (meaning.kind == field) {
      fields = field_names(site);
      std::erase_if(fields, [&](const std::string& each) {
        return fit_of(pattern, name + '.' + each) != meaning.quality;
      });
    }
    if (meaning.kind == field ? !fields.empty()
        : meaning.kind == reg ? fit_of(pattern, name) == meaning.quality
                              : best_group_fit(pattern, name) == meaning.quality)
      visit({.site = site,
             .fields = std::move(fields),
             .spelt_out = meaning.kind != group && !has_wildcard(pattern)});
  });
}

std::string name_search::nearest_to(const std::string& misspelt) const {
  suggestions nearest{misspelt};
  for_each_site([&](const register_site& site) {
    const std::string name = full_name(site);
    nearest.consider(name);
    for (const std::string& group : group_names(name))
      nearest.consider(group);
    for (const std::string& field : field_names(site))
      nearest.consider((name + '.').append(field));
  });
  return nearest.text();
}

void name_search::for_each_site(const site_visitor& visit) const {
  for (const tilehal::module_spec& module : map_.modules())
    tilehal::for_each_register(module.layout, [&](const tilehal::node_path& path) {
      visit(site_of(module, {module.where.columns.first, module.where.rows.first}, path));
    });
}

/// Visits the sites that may match `pattern`. With an index and no wildcard, those are only the
/// sites that have the rarest of its dotted parts.
void name_search::for_each_candidate(const std::string& pattern, const site_visitor& visit) const {
  if (sites_.empty() || has_wildcard(pattern))
    return for_each_site(visit);
  const std::vector<std::size_t>* rarest = nullptr;
  for (const std::string& part : dotted_parts(pattern)) {
    const auto found = sites_by_part_.find(part);
    if (found == sites_by_part_.end())
      return;
    if (rarest == nullptr || found->second.size() < rarest->size())
      rarest = &found->second;
  }
  if (rarest != nullptr)
    for (const std::size_t index : *rarest)
      visit(sites_[index]);
}

void name_search::build_index() const {
  for_each_site([&](const register_site& site) {
    std::string names = full_name(site);
    for (const std::string& field : field_names(site))
      names += '.' + field;
    for (const std::string& part : dotted_parts(names))
      if (auto& sites = sites_by_part_[part]; sites.empty() || sites.back() != sites_.size())
        sites.push_back(sites_.size());
    sites_.push_back(site);
  });
}

}
