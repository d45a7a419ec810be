#include "support/identifiers.hpp"

#include "support/sharing.hpp"

namespace codegen {
namespace {

void warn_within(const std::vector<description::member>& members, description::diagnostics& found) {
  identifiers_of(members, found);
  for (const description::member& each : members) {
    if (each.omitted)
      continue;
    warn_within(each.members, found);
    identifiers_of(each.fields, found);
    for (const description::field& part : each.fields)
      if (description::detail::has_cpp_name(part) && !part.enumerators.empty())
        identifiers_of(part.enumerators, found);
  }
}

}

void warn_of_renames(const description::device& chip, description::diagnostics& found) {
  description::diagnostics left_out;
  const std::optional<description::device> shared = copy_with_shared_parts(chip, left_out);
  const description::device& whole = shared ? *shared : chip;
  identifiers_of(device_scope(whole), found);
  for (const description::module& each : whole.modules)
    if (!each.omitted)
      warn_within(each.members, found);
  for (const description::family& each : whole.families)
    if (!each.omitted)
      warn_within(each.layout.members, found);
}

}
