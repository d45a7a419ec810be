#include "defects/unmarked.hpp"

#include "support/overlay_path.hpp"
#include "support/printable.hpp"

#include <tilehal/description/names.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

namespace codegen {
namespace {

using namespace tilehal::description;
using overlay::path_step;

/// Calls `visit` with the members of each module and cluster, and with its path.
template <std::invocable<const std::vector<member>&, const std::string&> Visit>
void for_each_scope(const device& chip, Visit visit) {
  const auto enter = [&](const auto& self, const auto& scope, const std::string& path) -> void {
    if (scope.omitted)
      return;
    visit(scope.members, path);
    for (const member& each : scope.members)
      if (each.is_cluster)
        self(self, each, path + '.' + path_step(each.name));
  };
  for (const module& each : chip.modules)
    enter(enter, each, path_step(each.name));
}

std::string set_line(const std::string& path, std::string_view options, const item& source) {
  return fmt::format("set {} {}  # {}:{}", path, options, printable(source.where.file),
                     source.where.line);
}

/// Whether a part's source describes it as an ordinary one that can be written.
bool is_plain(tilehal::access_kind access) {
  access.readable = true;
  if (access.on_read == tilehal::read_effect::suspect)
    access.on_read = tilehal::read_effect::none;
  return access == tilehal::access_kind{};
}

/// The one value that may be written to `key`, if there is only one.
std::optional<std::uint64_t> only_value(const device& chip, const field& key) {
  if (key.limit == tilehal::write_limit::range && key.minimum == key.maximum)
    return key.minimum;
  if (key.limit != tilehal::write_limit::enumerated)
    return std::nullopt;
  std::optional<std::uint64_t> value;
  for (const enumerator& each : enumerators_of(chip, key)) {
    if (each.omitted || each.usage == tilehal::enum_usage::read)
      continue;
    if (each.is_default || each.dont_care != 0 || value.value_or(each.value) != each.value)
      return std::nullopt;
    value = each.value;
  }
  return value;
}

}

std::vector<std::string> suggest_keys(const device& chip) {
  std::vector<std::string> lines;
  for_each_scope(chip, [&](const std::vector<member>& members, const std::string& outer) {
    for (const member& reg : members) {
      for (const field& each : reg.fields) {
        const auto value = reg.omitted || each.omitted ? std::nullopt : only_value(chip, each);
        // A write-only bit that takes only 1 is a trigger. With `always`, every write would fire
        // it.
        const bool is_trigger = each.bits == 1 && value == 1 && !each.access.readable;
        if (value && is_plain(each.access) && !each.locked && !is_trigger)
          lines.push_back(
              set_line(fmt::format("{}.{}.{}", outer, path_step(reg.name), path_step(each.name)),
                       fmt::format("always {:#x}", *value), each));
      }
    }
  });
  return lines;
}

std::vector<std::string> suggest_aliases(const device& chip) {
  // RP2040 Datasheet, 2.1.2, and RP2350 Datasheet, 2.1.3, "Atomic Register Access". The SIO, the
  // cores' own registers and the USB controller's RAM have none. Nor do the RP2350's OTP data and
  // its window on the debug hardware.
  const bool is_rp2350 = equal_ignoring_case(chip.name.substr(0, 5), "RP235");
  if (!is_rp2350 && !equal_ignoring_case(chip.name, "RP2040"))
    return {};
  const auto has_aliases = [&](std::uint64_t address) {
    return address >= 0x1400'0000 && address < 0x6000'0000 && address != 0x5010'0000 &&
           !(is_rp2350 && address >= 0x4013'0000 && address < 0x4015'8000);
  };
  std::vector<std::string> modules;
  for (const module& each : chip.modules)
    if (!each.omitted && has_aliases(each.place.address) &&
        layout_of(chip, each).aliases == tilehal::alias_offsets{})
      modules.push_back(path_step(each.name));
  if (modules.empty())
    return {};
  return {
      fmt::format("set {} aliases set 0x2000 clear 0x3000 toggle 0x1000", fmt::join(modules, "|"))};
}

}
