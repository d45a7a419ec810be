#pragma once

#include <tilehal/description/model.hpp>

#include <set>
#include <string_view>

namespace codegen {

/// Runs `description::check`, and mends each fault that lies in one of `vendor_files`, with a
/// warning that says how. Other faults are added to `found` as errors. Without an error, `chip`
/// passes the checks afterwards.
void repair_defects(tilehal::description::device& chip,
                    const std::set<std::string_view>& vendor_files,
                    tilehal::description::diagnostics& found);

}
