#pragma once

#include <tilehal/description/model.hpp>

#include <string>
#include <vector>

// Overlay lines that let one piece of a driver serve several parts. The device must have passed
// `check`. All the lines can be applied together, in their order.
namespace codegen {

/// A `family` line for each group of modules whose names differ only in a number or a last letter,
/// and whose layouts differ but share at least half of the smallest.
std::vector<std::string> suggest_families(const tilehal::description::device& chip);

/// A `fold` line for numbered registers and fields that rise in even steps, and a `join` line for
/// neighbours that look like the halves of one number.
std::vector<std::string> suggest_folds(const tilehal::description::device& chip);

/// The likely `fold` and `join` lines. A long list loses the folds of fields that do not look like
/// a row of pins or channels, and a comment at its end counts them.
std::vector<std::string> suggest_main_folds(const tilehal::description::device& chip);

}
