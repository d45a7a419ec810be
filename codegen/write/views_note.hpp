#pragma once

#include "write/formats.hpp"

#include <algorithm>

namespace codegen {

/// For a format that has no families or folds: adds a note if the device has any.
inline void note_unwritten_views(const write_request& asked) {
  using namespace tilehal::description;
  const auto has_folds = [](const auto& self, const auto& scope) -> bool {
    return !scope.folds.empty() ||
           std::ranges::any_of(scope.members, [&](const member& each) { return self(self, each); });
  };
  if (!asked.chip.families.empty() ||
      std::ranges::any_of(asked.chip.modules,
                          [&](const module& each) { return has_folds(has_folds, each); }))
    asked.found.push_back({severity::note,
                           "views-unwritten",
                           {},
                           text{"families and folds exist only in C++; this file has each of the "
                                "modules and registers behind them"}});
}

}
