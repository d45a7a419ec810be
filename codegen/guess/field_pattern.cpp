#include "guess/field_pattern.hpp"

#include "support/overlay_path.hpp"
#include "support/wildcard.hpp"

#include <algorithm>

namespace codegen::guess {
namespace {

using tilehal::description::field;

/// Patterns that `name` matches, the most telling first: "CC*IF", "CC*" and "*IF" for "CC1IF".
std::vector<std::string> patterns_for(std::string_view name) {
  constexpr std::string_view digits = "0123456789";
  if (overlay::path_step(name) != name || name.size() < 3)
    return {};
  std::vector<std::string> patterns;
  if (const std::size_t first = name.find_first_of(digits); first != name.npos && first != 0) {
    const std::string stem = std::string{name.substr(0, first)} + '*';
    patterns = {stem + std::string{name.substr(name.find_last_of(digits) + 1)}, stem};
  }
  const std::size_t gap = name.rfind('_');
  patterns.push_back('*' + std::string{name.substr(gap != name.npos ? gap : name.size() - 2)});
  return patterns;
}

}

std::string field_pattern(const tilehal::description::member& reg,
                          const std::vector<const field*>& chosen) {
  if (chosen.size() == reg.fields.size() && chosen.size() > 1)
    return "*";
  std::vector<const field*> others, left = chosen;
  for (const field& each : reg.fields)
    if (std::ranges::find(chosen, &each) == chosen.end())
      others.push_back(&each);

  std::string step;
  while (!left.empty()) {
    const field& next = *left.front();
    // Where two fields have one name, an overlay knows the second by its name in C++.
    std::string best = overlay::path_step(next.identifier.empty() ? next.name : next.identifier);
    std::vector<const field*> rest{left.begin() + 1, left.end()};
    for (const std::string& pattern : patterns_for(next.name)) {
      const auto matches = [&](const field* each) { return matches_wildcard(pattern, each->name); };
      std::vector<const field*> missed = left;
      if (std::erase_if(missed, matches) >= 3 && missed.size() < rest.size() &&
          std::ranges::none_of(others, matches)) {
        best = pattern;
        rest = std::move(missed);
      }
    }
    step.append(step.empty() ? "" : "|").append(best);
    left = std::move(rest);
  }
  return step;
}

}
