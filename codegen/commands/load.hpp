#pragma once

#include "support/input_options.hpp"
#include "support/report.hpp"

#include <tilehal/description/model.hpp>

#include <string>
#include <vector>

namespace codegen {

/// The device that the inputs describe: read, merged, corrected by the overlays, and with the
/// defects of vendors' files repaired, so that it passes `description::check`.
/// Reports what it finds, and throws if that is an error.
description::device load(const input_options& options);

/// The same, and adds to `files_read` every folder, file, included file and overlay that it read.
description::device load(const input_options& options, std::vector<std::string>& files_read);

}
