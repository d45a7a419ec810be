#include "defects/suggest.hpp"

#include "defects/likely_sharing.hpp"
#include "defects/unmarked.hpp"
#include "guess/advice.hpp"

namespace codegen {
namespace {

struct suggester {
  std::vector<std::string> (*lines)(const tilehal::description::device&);
  std::string_view heading;
};

}

std::string suggest_overlay(const tilehal::description::device& chip, suggestion_options wanted) {
  const suggester suggesters[] = {
      {settle_suspects,
       "# These look like unmarked flags, so no store may leave one unnamed. For each register "
       "that\n"
       "# you write, look up whether 1 clears a bit (w1c), 0 does (w0c), or it just holds a value\n"
       "# (rw). Correct the line's guess or replace its CHOOSE, and take away its first #. Split "
       "the\n"
       "# line if its bits differ.\n"},
      {settle_read_suspects,
       "# Reading these may take data away, so modify and dump do not read them. Say rexternal if\n"
       "# that is so, or rnone if a read has no effect.\n"},
      {wanted.corrections ? suggest_corrections : nullptr,
       "# These are used as the file states them, but their words suggest something else.\n"},
      {suggest_keys,
       "# These fields take only one value, like keys. With these lines, every store to\n"
       "# their registers carries it.\n"},
      {suggest_aliases,
       "# This chip has aliases through which one store sets, clears or toggles bits.\n"},
      {suggest_families,
       "# These modules are alike, but not one type. A family lets one driver serve them.\n"},
      {wanted.all_folds ? suggest_folds : suggest_main_folds,
       "# These parts can be reached by an index, or as one number. Keep the lines that your\n"
       "# driver needs, in this order. Add 'counter' to a join that runs while it is read.\n"},
  };
  std::string overlay;
  for (const suggester& each : suggesters) {
    if (each.lines == nullptr)
      continue;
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
