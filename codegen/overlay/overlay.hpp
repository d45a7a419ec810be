#pragma once

#include <tilehal/description/model.hpp>

#include <cstdint>
#include <string_view>

namespace codegen {

/// The newest version of the overlay format, which the first line states.
inline constexpr std::uint64_t overlay_version = 1;

/// Applies the rules of an overlay to `chip`, from the top down. A faulty rule, or one that matches
/// nothing, adds an error to `found`, and `chip` is then only partly corrected. The result has not
/// been through the checks.
void apply_overlay(tilehal::description::device& chip, std::string_view text, std::string_view file,
                   tilehal::description::diagnostics& found);

}
