#pragma once

#include <tilehal/description/model.hpp>

#include <string_view>

namespace codegen {

/// Reads a CMSIS-SVD file. `file` names it in diagnostics. Defects that the model cannot hold are
/// settled with a warning; the others stay in it, for `repair_defects`.
tilehal::description::reading read_svd(std::string_view bytes, std::string_view file);

}
