#pragma once

#include <string>
#include <vector>

namespace codegen {

/// The Makefile rule which says that `target` is made from `files`, as Make, Ninja and CMake read
/// it. Each file also gets an empty rule, so that deleting one does not stop the build.
/// Throws if a name has a line break, which no depfile can spell.
std::string write_depfile(const std::string& target, const std::vector<std::string>& files);

}
