#pragma once

#include "write/formats.hpp"

#include <tilehal/description/model.hpp>

namespace codegen {

/// For a format that has no families or folds: adds a note if the device has any.
inline void note_unwritten_sharing(const write_request& asked) {
  using namespace tilehal::description;
  if (has_sharing(asked.chip))
    asked.found.push_back({severity::note,
                           "sharing-unwritten",
                           {},
                           text{"families and folds exist only in C++; this file has each of the "
                                "modules and registers behind them"}});
}

}
