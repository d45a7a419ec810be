#pragma once

#include <tilehal/description/twins.hpp>

namespace codegen {

/// Ends each `sets`, `clears` or `toggles` that no longer holds, because a later rule or a repair
/// changed or removed one of the two registers. The twin's bits stay the flags that they are.
inline void drop_broken_twins(std::vector<tilehal::description::member>& members) {
  using namespace tilehal::description;
  for (member& each : members) {
    drop_broken_twins(each.members);
    if (each.acts_as != tilehal::alias_kind::none &&
        (each.omitted || !obstacle_to_acting(each, members).empty())) {
      each.acts_as = tilehal::alias_kind::none;
      each.acts_on = {};
    }
  }
}

}
