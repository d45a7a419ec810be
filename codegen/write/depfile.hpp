#pragma once

#include "support/output.hpp"

#include <string>
#include <vector>

namespace codegen {

/// The Makefile rule which says that `target` is made from `files`, as Make, Ninja and CMake read
/// it. Each file also gets an empty rule, so that deleting one does not stop the build.
/// Throws if a path has a character that no depfile can spell.
std::string write_depfile(const std::string& target, const std::vector<std::string>& files);

/// A depfile has no mark, so it is known by its target. This rule lets a file go if it has the form
/// that `write_depfile` gives, for `target`, which is a header or its stamp, or for the other of
/// the two.
replacement_rule depfile_of(const std::string& target);

}
