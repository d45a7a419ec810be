#include "defects/likely_sharing.hpp"
#include "defects/name_set.hpp"
#include "support/sharing.hpp"

#include <map>
#include <unordered_map>

namespace codegen {
namespace {

using namespace description;
using namespace defects;

/// Patterns that may match the siblings of the module `name`. A `*` replaces its last number, as in
/// "UART*_NS", or its last letter, as in "GPIO*".
std::vector<std::string> patterns_of(std::string_view name) {
  constexpr std::string_view digits = "0123456789";
  std::vector<std::string> patterns;
  const std::size_t last = name.find_last_of(digits);
  if (last != name.npos)
    patterns.push_back(std::string{name.substr(0, name.find_last_not_of(digits, last) + 1)} + '*' +
                       std::string{name.substr(last + 1)});
  if (last != name.size() - 1 && name.size() > 3)
    patterns.push_back(std::string{name.substr(0, name.size() - 1)} + '*');
  return patterns;
}

/// "UART*_NS" gives "UART_NS".
std::string name_for(std::string pattern) {
  return std::string{without_index(pattern.replace(pattern.find('*'), 1, "%s")).view()};
}

}

std::vector<std::string> suggest_families(const device& chip) {
  std::unordered_map<std::string_view, const module*> by_name;
  std::set<std::string_view> served;
  for (const module& each : chip.modules)
    by_name.emplace(each.name, &each);
  for (const family& each : chip.families)
    served.insert(each.modules.begin(), each.modules.end());

  std::map<std::string, std::vector<std::string_view>> groups;
  for (const module& each : chip.modules)
    if (!each.omitted && is_simple_name(each.name) && each.identifier.empty())
      for (const std::string& pattern : patterns_of(each.name))
        groups[pattern].push_back(each.name);

  std::vector<std::string> lines;
  name_set names{chip.modules};
  for (const family& each : chip.families)
    names.claim(each.name);
  sharing_trials trials{chip};
  for (const auto& [pattern, members] : groups) {
    std::vector<const module*> layouts;
    std::set<const module*> seen;
    std::size_t smallest = SIZE_MAX;
    for (const std::string_view name : members) {
      const module* each = by_name.at(name);
      const module* layout = each->like.empty() ? each : by_name.at(each->like);
      if (seen.insert(layout).second)
        layouts.push_back(layout);
      smallest = std::min(smallest, layout->members.size());
    }
    // Modules that all share one layout are already one C++ type, and need no family.
    if (layouts.size() < 2 || smallest == 0 ||
        std::ranges::all_of(members, [&](auto name) { return served.contains(name); }) ||
        2 * trials.shared_members(layouts) < smallest)
      continue;
    for (const std::string& name : {name_for(pattern), "ANY_" + name_for(pattern)})
      if (names.claim(name)) {
        lines.push_back("family " + name + ' ' + names.step_for(members));
        break;
      }
  }
  return lines;
}

}
