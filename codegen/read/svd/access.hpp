#pragma once

#include "read/svd/part_reader.hpp"

// How software may use a register or field: `<access>`, `<modifiedWriteValues>` and `<readAction>`.
namespace codegen::svd {

/// Overrides the access in `inherited` with whatever the part that `reader` reads states itself.
void refine_access(part_reader& reader, defaults& inherited);

struct settled_access {
  tilehal::access_kind kind;
  bool locked = false;
};

/// The access of a field, or of a register with no fields, whose defaults are `own`. If any of it
/// is in doubt, this assumes the worst, and warns with an overlay line that would settle it.
settled_access settle_access(const part_reader& reader, const defaults& own);

}
