#include "defects/unmarked.hpp"

#include "overlay/path.hpp"
#include "support/lower_case.hpp"
#include "support/printable.hpp"

#include <tilehal/description/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

namespace codegen {
namespace {

using namespace tilehal::description;

struct telling_word {
  std::string_view word;
  std::string_view effect;
};

/// The last four are the names in Arm's interrupt controllers.
constexpr telling_word telling_words[] = {
    {"set", "w1s"}, {"clear", "w1c"}, {"clr", "w1c"},  {"toggle", "w1t"}, {"tgl", "w1t"},
    {"tog", "w1t"}, {"iser", "w1s"},  {"icer", "w1c"}, {"ispr", "w1s"},   {"icpr", "w1c"}};

/// The effect that `name` tells of, if a neighbour is the same register without it or with another.
std::string_view effect_by_name(const std::string& name,
                                const std::unordered_set<std::string>& neighbours) {
  for (const auto& [word, effect] : telling_words) {
    const std::size_t at = name.rfind(word);
    if (at == name.npos)
      continue;
    const std::string before = name.substr(0, at), after = name.substr(at + word.size());
    for (const telling_word& other : telling_words)
      if (other.effect != effect &&
          neighbours.contains(fmt::format("{}{}{}", before, other.word, after)))
        return effect;
    const bool whole_word = !before.ends_with("re") && !before.ends_with("off") &&
                            after.find_first_not_of("0123456789[%s]") == after.npos;
    if (whole_word &&
        neighbours.contains(before.substr(0, before.size() - (before.ends_with('_') ? 1 : 0)) +
                            after))
      return effect;
  }
  return {};
}

bool is_plain(tilehal::access_kind access) { return access == tilehal::access_kind{}; }

/// A name as a step of an overlay's path.
std::string step(std::string_view name) {
  std::string result{name};
  // A wildcard stands in for what a bare path cannot spell.
  std::ranges::replace_if(
      result,
      [](char each) {
        return static_cast<unsigned char>(each) <= ' ' ||
               std::string_view{"#\".|{}"}.find(each) != std::string_view::npos;
      },
      '?');
  return overlay::shown(result);
}

void suggest(const std::string& path, std::string_view effect, const item& source,
             std::vector<std::string>& lines) {
  lines.push_back(fmt::format("set {} {}  # {}:{}", path, effect, printable(source.where.file),
                              source.where.line));
}

void suggest_for_register(const member& reg, const std::string& path, std::string_view effect,
                          std::vector<std::string>& lines) {
  const auto plain = [](const field& each) { return is_plain(each.access); };
  if (reg.fields.empty() ? is_plain(reg.access) : std::ranges::all_of(reg.fields, plain))
    return suggest(path, effect, reg, lines);
  for (const field& each : reg.fields)
    if (plain(each) && detail::has_cpp_name(each))
      suggest(path + '.' + step(each.name), effect, each, lines);
}

void suggest_in(const std::vector<member>& members, const std::string& outer,
                std::vector<std::string>& lines) {
  std::unordered_set<std::string> neighbours;
  for (const member& each : members)
    neighbours.insert(lower_case(each.name));
  for (const member& each : members) {
    if (each.omitted)
      continue;
    const std::string path = outer + '.' + step(each.name);
    if (each.is_cluster)
      suggest_in(each.members, path, lines);
    else if (const auto effect = effect_by_name(lower_case(each.name), neighbours); !effect.empty())
      suggest_for_register(each, path, effect, lines);
  }
}

}

std::vector<std::string> suggest_side_effects(const device& chip) {
  std::vector<std::string> lines;
  for (const module& each : chip.modules)
    if (!each.omitted)
      suggest_in(each.members, step(each.name), lines);
  return lines;
}

}
