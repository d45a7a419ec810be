#pragma once

#include <tilehal/description/model.hpp>

#include <string>

namespace codegen {

/// Which of the longer lists to print.
struct suggestion_options {
  bool all_folds = false;   ///< every fold, and not only the main ones of a long list
  bool corrections = false; ///< guesses at side effects, beyond those that settle suspects
};

/// An overlay, with comments, of what the description probably leaves unsaid; empty if there is
/// nothing to suggest. A line that rests on a guess is a comment, for the user to check.
std::string suggest_overlay(const tilehal::description::device& chip,
                            suggestion_options wanted = {});

}
