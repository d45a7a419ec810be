#pragma once

#include "read/svd/copy_budget.hpp"
#include "read/svd/element.hpp"

namespace codegen::svd {

/// Gives `heir` whatever properties and children of `base` it does not replace. A field's bits and
/// a peripheral's interrupts are not copied. Children that replace others by their place, and not
/// by their name, do so later, once their access is known.
void inherit(element& heir, const element& base, copy_budget& budget);

}
