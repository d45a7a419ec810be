#pragma once

#include <tilehal/description/model.hpp>

#include <string>

namespace codegen {

/// An overlay, with comments, of what the description probably leaves unsaid; empty if there is
/// nothing to suggest. Its lines are guesses, for the user to check against the manual. Without
/// `all_folds`, a long list of folds is cut down to the main ones.
std::string suggest_overlay(const tilehal::description::device& chip, bool all_folds = false);

}
