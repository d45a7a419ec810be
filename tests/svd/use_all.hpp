#pragma once

#include <tilehal/description/model.hpp>

#include <string>

namespace sample {

/// How hard a program leans on a header.
enum class use {
  modules,  ///< opens each module
  names,    ///< names each register, field and enumerator, and asserts addresses and bits
  accesses, ///< also reads and writes each field that allows it
};

/// The source of a program that uses every member of the header `name`.hpp, made from `chip`.
std::string program_using_all(const tilehal::description::device& chip, const std::string& name,
                              use depth);

}
