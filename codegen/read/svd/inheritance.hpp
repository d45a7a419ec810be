#pragma once

#include "read/svd/copy_budget.hpp"
#include "read/svd/element.hpp"

namespace codegen::svd {

/// Gives `heir` whatever properties and children of `base` it does not replace. A field's bits and
/// a peripheral's interrupts are not copied.
void inherit(element& heir, const element& base, copy_budget& budget);

}
