#pragma once

#include <tilehal/description/model.hpp>

#include <set>
#include <string_view>

namespace codegen {

/// Takes a device from its last overlay to where any writer can use it: repairs the defects of
/// `vendor_files`, runs the checks, and tries its folds. Does nothing more once `found` has an
/// error.
void complete(tilehal::description::device& chip, const std::set<std::string_view>& vendor_files,
              tilehal::description::diagnostics& found);

}
