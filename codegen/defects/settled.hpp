#pragma once

#include <tilehal/description/model.hpp>

#include <algorithm>
#include <set>
#include <tuple>

namespace codegen::defects {

using namespace tilehal::description;

/// Removes from `found` each diagnostic that asked for an overlay line, if an overlay has since
/// given one. A diagnostic is matched to its part by file and line number.
inline void withdraw_settled(const device& chip, diagnostics& found) {
  constexpr std::string_view unknown_access = "unknown-access", too_wide = "wider-than-bus";
  const auto asks = [&](const diagnostic& each) {
    return each.kind == unknown_access || each.kind == too_wide;
  };
  if (std::ranges::none_of(found, asks))
    return;

  std::set<std::tuple<std::string_view, std::string_view, std::uint32_t>> open;
  const auto visit_access = [&](const auto& part) {
    if (part.locked || part.access.on_write == tilehal::write_effect::unknown ||
        part.access.on_read == tilehal::read_effect::modifies)
      open.emplace(unknown_access, part.where.file, part.where.line);
  };
  const auto visit = [&](const auto& self, const std::vector<member>& members) -> void {
    for (const member& each : members) {
      self(self, each.members);
      if (each.fields.empty())
        visit_access(each);
      std::ranges::for_each(each.fields, visit_access);
      if (each.access_width == 0)
        open.emplace(too_wide, each.where.file, each.where.line);
    }
  };
  for (const module& each : chip.modules)
    visit(visit, each.members);
  std::erase_if(found, [&](const diagnostic& each) {
    return asks(each) && !open.contains({each.kind, each.where.file, each.where.line});
  });
}

}
