#include "defects/suggest.hpp"

#include "defects/likely_sharing.hpp"
#include "defects/unmarked.hpp"

namespace codegen {
namespace {

struct suggester {
  std::vector<std::string> (*lines)(const tilehal::description::device&);
  std::string_view heading;
};

}

std::string suggest_overlay(const tilehal::description::device& chip, bool all_folds) {
  const suggester suggesters[] = {
      {suggest_side_effects, "# These look like flags, or set, clear or toggle registers, but are "
                             "described as plain ones,\n"
                             "# so modify would write back every 1 that it read.\n"},
      {suggest_keys,
       "# These fields take only one value, like keys. With these lines, every store to\n"
       "# their registers carries it.\n"},
      {suggest_aliases,
       "# This chip has aliases through which one store sets, clears or toggles bits.\n"},
      {suggest_families,
       "# These modules are alike, but not one type. A family lets one driver serve them.\n"},
      {all_folds ? suggest_folds : suggest_main_folds,
       "# These parts can be reached by an index, or as one number. Keep the lines that your\n"
       "# driver needs, in this order. Add 'counter' to a join that runs while it is read.\n"},
  };
  std::string overlay;
  for (const suggester& each : suggesters) {
    const std::vector<std::string> lines = each.lines(chip);
    if (!lines.empty())
      overlay.append("\n").append(each.heading);
    for (const std::string& line : lines)
      overlay.append(line).append("\n");
  }
  return overlay.empty() ? overlay
                         : "\n# Check these lines against the manual, save them, and pass the file "
                           "with --overlay.\n"
                           "tilehal overlay 1\n" +
                               overlay;
}

}
