#pragma once

#include <tilehal/description/model.hpp>

// The stage between a reader and the overlays, for formats whose files seldom mark their flags.
namespace codegen {

/// Applies the rules of rules.cpp to each part whose source gives it no side effect. Set, clear and
/// toggle twins become those flags; what looks like a flag or like received data becomes a suspect.
/// `chip` need not have passed the checks.
void guess_side_effects(tilehal::description::device& chip);

/// Adds one note to `found` that counts the suspects of `chip`, if it has any.
void note_suspects(const tilehal::description::device& chip,
                   tilehal::description::diagnostics& found);

}
