#include "support/views.hpp"

#include <tilehal/description/views.hpp>

namespace codegen {

using namespace description;

std::optional<device> copy_with_views(const device& chip, diagnostics& found) {
  if (!has_views(chip))
    return std::nullopt;
  device copy{chip, chip.enumerations, chip.modules, {}, chip.families};
  add_views(copy, found);
  return copy;
}

view_trials::view_trials(const device& chip) { scratch_.enumerations = chip.enumerations; }

bool view_trials::can_fold(const fold& asked, const std::vector<member>& members) {
  diagnostics ignored;
  return detail::view_of(scratch_, asked, members, "", ignored).has_value();
}

bool view_trials::can_fold(const fold& asked, const std::vector<field>& fields) {
  diagnostics ignored;
  return !detail::plain_fold{scratch_, asked, "", ignored}.elements(fields).empty();
}

std::size_t view_trials::shared_members(const std::vector<const module*>& layouts) {
  const std::vector<detail::instance> instances = detail::instances_of(layouts);
  std::vector<const std::vector<member>*> lists;
  lists.reserve(layouts.size());
  for (const module* each : layouts)
    lists.push_back(&each->members);
  return detail::matcher<member>{instances, std::move(lists)}.match().size();
}

}
