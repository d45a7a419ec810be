#include "defects/complete.hpp"

#include "defects/broken_twins.hpp"
#include "defects/repair.hpp"
#include "support/sharing.hpp"

#include <unordered_map>

namespace codegen {
namespace {

using namespace tilehal::description;

/// Gives each module that is `like` another its hint, so that `layout_of` need not search.
void note_layout_owners(device& chip) {
  std::unordered_map<std::string_view, std::size_t> positions;
  for (std::size_t i = 0; i < chip.modules.size(); ++i)
    positions.emplace(chip.modules[i].name, i);
  for (module& each : chip.modules)
    if (const auto owner = positions.find(each.like); owner != positions.end())
      each.like_hint = owner->second;
}

/// Reports folds that cannot be made. Notes on what a fold leaves out are dropped here, since
/// only `check` prints those.
void check_folds(const device& chip, diagnostics& found) {
  diagnostics remarks;
  copy_with_shared_parts(chip, remarks);
  for (diagnostic& each : remarks)
    if (each.level == severity::error)
      found.push_back(std::move(each));
}

}

void complete(device& chip, const std::set<std::string_view>& vendor_files, diagnostics& found) {
  note_layout_owners(chip);
  if (first_error(found) == nullptr)
    repair_defects(chip, vendor_files, found);
  for (module& each : chip.modules)
    drop_broken_twins(each.members);
  if (first_error(found) == nullptr)
    check_folds(chip, found);
}

}
