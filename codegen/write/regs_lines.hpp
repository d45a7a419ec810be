#pragma once

#include "support/regs_words.hpp"

#include <string>

// Parts of `.regs` lines that the overlay inside an SVD file spells in the same way.
namespace codegen::regs {

/// What ends the line of any part: its C++ name, `omitted` and its summary, each after a space.
inline std::string line_end(const tilehal::description::item& named) {
  return (named.identifier.empty() ? "" : " as " + name_word(named.identifier)) +
         (named.omitted ? " omitted" : "") +
         (named.summary.empty() ? "" : ' ' + quoted(named.summary));
}

/// An enumerator's line, without indentation or a line break.
inline std::string enumerator_line(const tilehal::description::enumerator& named) {
  return value_word(named) + ' ' + name_word(named.name) + (named.is_default ? " default" : "") +
         (named.usage == tilehal::enum_usage::read    ? " read"
          : named.usage == tilehal::enum_usage::write ? " write"
                                                      : "") +
         line_end(named);
}

}
