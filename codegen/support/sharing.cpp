#include "support/sharing.hpp"

#include <tilehal/description/sharing.hpp>

namespace codegen {

using namespace description;

std::optional<device> copy_with_shared_parts(const device& chip, diagnostics& found) {
  if (!has_sharing(chip))
    return std::nullopt;
  device copy{chip, chip.enumerations, chip.modules, {}, chip.families};
  add_shared_parts(copy, found);
  return copy;
}

sharing_trials::sharing_trials(const device& chip) { scratch_.enumerations = chip.enumerations; }

bool sharing_trials::can_fold(const fold& asked, std::vector<member> members) {
  diagnostics ignored;
  if (asked.makes == fold::kind::clusters)
    return detail::cluster_fold{scratch_, asked, "", ignored}.folded_array(members).has_value();
  const std::size_t before = members.size();
  detail::add_register_arrays(scratch_, members, {asked}, "", ignored);
  return members.size() != before;
}

bool sharing_trials::can_fold(const fold& asked, const std::vector<field>& fields) {
  diagnostics ignored;
  return !detail::plain_fold{scratch_, asked, "", ignored}
              .elements(fields, detail::lookup_of(fields))
              .empty();
}

std::size_t sharing_trials::shared_members(const std::vector<const module*>& layouts) {
  const std::vector<detail::instance> instances = detail::instances_of(layouts);
  std::vector<const std::vector<member>*> lists;
  lists.reserve(layouts.size());
  for (const module* each : layouts)
    lists.push_back(&each->members);
  return detail::matcher<member>{instances, std::move(lists)}.match().size();
}

}
