#pragma once

#include <tilehal/description/model.hpp>

namespace codegen {

/// Gives 32-bit accesses to each register of 64-bit words that lies only on a 4-byte boundary, in
/// any element, tile or module. A 64-bit access could not reach it there. Each gets a note.
void split_misaligned_words(tilehal::description::reading& read);

}
