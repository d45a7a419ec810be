// The `shorten` rule, for vendors who name each field as a C macro: UART_LCRH_WLEN_8.

#include "overlay/shorten.hpp"

#include "overlay/rule.hpp"
#include "support/lower_case.hpp"

#include <tilehal/description/names.hpp>

#include <map>
#include <unordered_set>

namespace codegen::overlay {
namespace {

/// Renames each of `parts` to `shorter(its name)`, unless a neighbour has that name or would get
/// it. Returns whether any name changed.
template <std::derived_from<item> Item>
bool shorten_all(context& rule, const target& holder, std::vector<Item>& parts,
                 const std::function<std::string_view(std::string_view)>& shorter) {
  std::map<std::string, unsigned> uses;
  for (const Item& each : parts)
    if (!edited_device::is_removed(each)) {
      ++uses[lower_case(each.name)];
      ++uses[lower_case(shorter(each.name))];
    }
  bool changed = false;
  for (Item& each : parts)
    if (!edited_device::is_removed(each) && uses[lower_case(shorter(each.name))] == 1) {
      rule.note_lost_name(below(holder, each));
      each.name = shorter(each.name);
      changed = true;
    }
  return changed;
}

/// Shortens the names in a register. Returns whether any changed.
bool shorten_in(context& rule, const target& part) {
  member& reg = *part.in_member;
  const text holder = without_index(reg.name);
  bool changed = false;
  for (field& each : reg.fields) {
    // An enumerator loses only a start that it has in common with its field. In the field PARITY,
    // NO_PARITY_CHECK must not become CHECK.
    const std::string whole = std::string{each.name} + '_';
    const std::string_view dropped =
        each.name.substr(0, each.name.size() - without_holder(each.name, holder).size());
    const auto shorter = [&](std::string_view name) {
      for (const std::string_view start : {std::string_view{whole}, dropped})
        if (name.size() > start.size() && equal_ignoring_case(name.substr(0, start.size()), start))
          return name.substr(start.size());
      return name;
    };
    changed = shorten_all(rule, below(part, each), each.enumerators, shorter) || changed;
  }
  const auto shorter = [&](std::string_view name) { return without_holder(name, holder); };
  return shorten_all(rule, part, reg.fields, shorter) || changed;
}

}

std::string_view without_holder(std::string_view name, std::string_view holder) {
  holder.remove_prefix(std::min(holder.find_first_not_of('_'), holder.size()));
  const std::size_t at = ('_' + lower_case(name)).find('_' + lower_case(holder) + '_');
  if (holder.empty() || at == name.npos)
    return name;
  const std::string_view rest = name.substr(at + holder.size() + 1);
  const bool keeps_index = name.find("%s") == name.npos || rest.find("%s") != rest.npos;
  return keeps_index && rest.find_first_not_of("_[%s]") != rest.npos ? rest : name;
}

void apply_shorten(context& rule) {
  rule.read_path();
  if (!rule.finish())
    return;
  const std::vector<target> parts = rule.targets();
  if (rule.path().size() == 1) // it names modules, but changes their registers
    rule.note_sharing(parts);
  bool changed = parts.empty();
  std::unordered_set<const member*> done; // modules that share a layout lead to the same registers
  for (const target& each : parts)
    if (each.in_field == nullptr)
      for_each_register(rule.edited, each, [&](member& reg) {
        if (done.insert(&reg).second && shorten_in(rule, {each.in_module, &reg})) {
          rule.edited.note_new_names(reg);
          changed = true;
        }
      });
  if (!changed)
    rule.refuse("overlay-misfit", "'shorten' finds no register here whose fields or enumerators "
                                  "repeat its name");
}

}
