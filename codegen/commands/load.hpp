#pragma once

#include "defects/trial.hpp"
#include "support/input_options.hpp"
#include "support/report.hpp"

#include <tilehal/description/model.hpp>

#include <optional>
#include <string>
#include <vector>

namespace codegen {

/// The device that the inputs describe: read, given the guesses that its format needs, merged,
/// corrected by the overlays, and with the defects of vendors' files repaired, so that it passes
/// `description::check`. Reports what it finds, and throws if that is an error.
description::device load(const input_options& options);

/// Loads the device, and adds to `files_read` every folder, file, included file and overlay that it
/// read.
description::device load(const input_options& options, std::vector<std::string>& files_read);

/// A device, and how it came about.
struct loaded_device {
  description::device chip;
  bool guessed = false;                 ///< the side effects of some input were guessed
  std::optional<overlay_trial> trial{}; ///< for one more overlay; `load_for_advice` always gives it
};

/// Loads the device, and keeps what `check` needs to advise on it.
loaded_device load_for_advice(const input_options& options);

}
