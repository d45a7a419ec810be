#pragma once

#include <tilehal/description/model.hpp>

#include <string>

namespace sample {

/// How hard a program leans on a header.
enum class use {
  modules, ///< opens each module
  members, ///< also reads and writes each field, and asserts each address, bit and enumerator
};

/// The source of a program that uses every member of the header `name`.hpp, made from `chip`.
std::string program_using_all(const tilehal::description::device& chip, const std::string& name,
                              use depth);

}
