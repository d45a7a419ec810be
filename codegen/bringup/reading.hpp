#pragma once

#include "records.hpp"
#include "target.hpp"

#include <string>
#include <vector>

// What `read` and `dump` share.
namespace codegen::bringup {

/// Whether reading `where`, under any of its views, changes something.
inline bool read_has_effect(const catalog& device, const place& where) {
  const auto has_effect = [](const register_site& view) {
    for (std::uint32_t i = 0; i < view.node->fields; ++i)
      if (view.module->layout.fields[view.node->first_field + i].access.on_read !=
          tilehal::read_effect::none)
        return true;
    return false;
  };
  const unsigned bytes = access_bytes(where.site);
  for (unsigned byte = 0; byte < bytes; ++byte)
    for (const register_site& view : device.map().views_at(where.address + byte))
      if (has_effect(view))
        return true;
  return false;
}

/// Whether any of the fields that were asked for can be read.
inline bool is_readable(const match& found) {
  for (const decoded_field& each : decode_fields(found.site, {}, false))
    if (found.wants(each) && each.spec->access.readable &&
        (!each.spec->reserved || !found.fields.empty() || !found.site.allows(true)))
      return true;
  return false;
}

/// Why a viewer must leave a register alone; empty if it need not.
inline std::string reason_to_skip(const catalog& device, const match& found) {
  if (found.site.node->window != 0 && !found.offset)
    return "it is a memory window";
  if (read_has_effect(device, {found.site, found.site.address + found.offset.value_or(0)}))
    return "reading it has a side effect";
  return is_readable(found) ? "" : "it is write-only";
}

/// The record of a register that is left alone, once for all its tiles.
inline record skipped_record(const match& found, const std::string& reason) {
  return {.site = found.site,
          .address = found.site.address + found.offset.value_or(0),
          .skipped = reason,
          .general_name = found.tiles.size() > 1 ? found.name() : ""};
}

/// Reads `where`, and decodes the readable fields that `found` asks for. Reserved ones appear only
/// if they are not 0, or were named.
inline record read_record(target& bus, const match& found, const place& where) {
  record entry{where.site, where.address, where.site.node->width, bus.read(where)};
  for (const decoded_field& each : decode_fields(where.site, entry.value, false))
    if (found.wants(each) && each.spec->access.readable &&
        (!each.spec->reserved || each.value != register_bits{} || !found.fields.empty()))
      entry.fields.push_back(each);
  return entry;
}

/// One register to read on each of its tiles, or to skip.
struct planned_read {
  match found;
  std::string skipped;
  std::uint64_t offset = 0;

  [[nodiscard]] place on(tilehal::coord tile) const {
    const register_site site = found.on(tile);
    return {site, site.address + offset};
  }
};

/// Opens the backend, read-only, for all that `plan` reads.
inline std::unique_ptr<target> open_for(const std::vector<planned_read>& plan,
                                        const target_options& options, const catalog& device) {
  std::vector<place> places;
  for (const planned_read& each : plan)
    if (each.skipped.empty())
      for (const tilehal::coord tile : each.found.tiles)
        places.push_back(each.on(tile));
  return open_target(options, device, places, false);
}

}
