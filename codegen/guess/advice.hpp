#pragma once

#include <tilehal/description/model.hpp>

#include <string>
#include <vector>

// The overlay lines that `check` prints for what is guessed. Each is a comment, since its last word
// is a guess: "# set USART1.SR.TC w0c  # why".
namespace codegen {

/// For each register's suspects, a line with the best guess at what they are. If nothing supports
/// that guess, the line has `overlay::open_choice` in its place, and names it only in its comment.
std::vector<std::string> settle_suspects(const tilehal::description::device& chip);

/// For each register that is `rsuspect`, a line that gives its read an effect.
std::vector<std::string> settle_read_suspects(const tilehal::description::device& chip);

/// Lines for what the rules find but leave as it is: write-only bits that clear flags, bits that
/// clear themselves, a port's BSRR, and marks that look wrong.
std::vector<std::string> suggest_corrections(const tilehal::description::device& chip);

}
