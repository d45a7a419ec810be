#pragma once

#include "read/svd/copy_budget.hpp"
#include "read/svd/defect_log.hpp"
#include "read/svd/element.hpp"

namespace codegen::svd {

/// Finds the base of each part with a `derivedFrom`, and lets it inherit. Throws `refusal` on a
/// cycle.
void resolve_derivations(element_tree& tree, copy_budget& budget, defect_log& log);

}
