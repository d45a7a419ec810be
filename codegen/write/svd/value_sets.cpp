#include "write/svd/value_sets.hpp"

#include "support/msb0.hpp"
#include "support/regs_words.hpp"
#include "write/svd/xml_text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace codegen::svd_out {
namespace {

using tilehal::enum_usage;

constexpr std::size_t most_copied_values = 32;

/// "0x1f", or "#1x0" if some bits do not matter.
std::string value_text(const enumerator& named) {
  if (named.dont_care == 0)
    return to_hex(named.value);
  return '#' + regs::pattern_digits(named.value, named.dont_care);
}

/// Appends an `<enumeratedValues>` with the enumerators that apply to `usage`, if there are any.
/// Returns whether one of them had to be renamed.
bool add_value_set(pugi::xml_node node, const std::vector<enumerator>& all, enum_usage usage,
                   extension& beyond) {
  std::vector<const enumerator*> values;
  std::vector<wanted_name> wanted;
  for (const enumerator& each : all) {
    if (!each.omitted && (each.usage == usage || each.usage == enum_usage::both)) {
      values.push_back(&each);
      wanted.push_back({std::string{each.name}});
    }
  }
  if (values.empty())
    return false;
  const std::vector<chosen_name> names = choose_names(wanted, true);
  pugi::xml_node set = node.append_child("enumeratedValues");
  if (usage != enum_usage::both)
    add(set, "usage", usage == enum_usage::read ? "read" : "write");
  for (std::size_t i = 0; i < values.size(); ++i) {
    beyond.note_if_renamed(names[i], *values[i]);
    const pugi::xml_node value = set.append_child("enumeratedValue");
    add_heading(value, names[i], values[i]->summary);
    if (values[i]->is_default)
      add(value, "isDefault", "true");
    else
      add(value, "value", value_text(*values[i]));
  }
  return std::ranges::any_of(names, &chosen_name::changed);
}

}

value_set_writer::value_set_writer(const device& chip, extension& beyond) : beyond_{beyond} {
  for (const enumeration& each : chip.enumerations) {
    enums_.emplace(each.name, &each);
    beyond_.add_enum(each);
  }
}

const std::vector<enumerator>& value_set_writer::values_of(const field& part) const {
  const auto shared = enums_.find(part.shared_enum);
  return shared != enums_.end() ? shared->second->enumerators : part.enumerators;
}

bool value_set_writer::has_values(const field& part) const {
  return !std::ranges::all_of(values_of(part), &enumerator::omitted);
}

void value_set_writer::add_to(pugi::xml_node node, const field& part, const std::string& path) {
  const std::pair key{part.shared_enum, part.msb0 ? part.bits : 0};
  if (const auto earlier = spelt_out_.find(key); earlier != spelt_out_.end()) {
    for (const std::string& base : earlier->second)
      node.append_child("enumeratedValues").append_attribute("derivedFrom") = base.c_str();
    return;
  }
  const std::vector<enumerator> values = in_field_order(part, values_of(part));
  bool renamed =
      std::ranges::any_of(values, [](const enumerator& each) { return !each.identifier.empty(); });
  if (std::ranges::all_of(values, [](const enumerator& each) {
        return each.omitted || each.usage == enum_usage::both;
      })) {
    renamed |= add_value_set(node, values, enum_usage::both, beyond_);
  } else {
    renamed |= add_value_set(node, values, enum_usage::read, beyond_);
    renamed |= add_value_set(node, values, enum_usage::write, beyond_);
  }
  if (renamed && part.shared_enum.empty())
    beyond_.add_values(path, values);
  if (part.shared_enum.empty() || values.size() <= most_copied_values || path.empty())
    return;
  std::vector<std::string>& bases = spelt_out_[key];
  for (pugi::xml_node set : node.children("enumeratedValues")) {
    // The number keeps the name apart from other sets' and from a leading digit.
    const std::string name =
        fmt::format("E{}_{}{}{}", spelt_out_.size(), identifier_characters(part.shared_enum),
                    set.child("usage") ? "_" : "", set.child_value("usage"));
    set.prepend_child("name").text().set(name.c_str());
    beyond_.add_shared_values(bases.emplace_back(fmt::format("{}.{}", path, name)));
  }
}

}
