#include "bringup/reading.hpp"

#include <algorithm>

namespace codegen::bringup {

namespace {

using tilehal::read_effect;

/// The effect of reading `found`, in the registers at its addresses for which `counts` holds. One
/// that the description states outranks one that is suspected.
read_effect effect_of_reading(const catalog& device, const match& found, const auto& counts) {
  read_effect worst = read_effect::none;
  const auto note = [&](read_effect effect) {
    if (effect != read_effect::none &&
        (worst == read_effect::none || worst == read_effect::suspect))
      worst = effect;
  };
  const std::uint64_t address = found.site.address + found.offset.value_or(0);
  for (unsigned byte = 0; byte < access_bytes(found.site); ++byte) {
    for (const register_site& view : device.map().views_at(address + byte)) {
      if (!counts(view))
        continue;
      for (std::uint32_t i = 0; i < view.node->fields; ++i)
        note(view.module->layout.fields[view.node->first_field + i].access.on_read);
      for (const description::field& each : device.source_of(view).fields) // even omitted ones
        note(each.access.on_read);
    }
  }
  return worst;
}

read_effect effect_of_reading(const catalog& device, const match& found) {
  return effect_of_reading(device, found, [](const register_site&) { return true; });
}

}

bool read_disturbs_alternate(const catalog& device, const match& found) {
  const tilehal::address_map& map = device.map();
  return effect_of_reading(device, found, [&](const register_site& view) {
           const bool is_other = view.node != found.site.node || view.module != found.site.module;
           return is_other && (!map.is_assumed(found.site) || map.is_assumed(view));
         }) != read_effect::none;
}

bool read_has_effect(const catalog& device, const match& found) {
  return effect_of_reading(device, found) != read_effect::none;
}

bool is_readable(const catalog& device, const match& found) {
  return found.site.alias == tilehal::alias_kind::none &&
         std::ranges::any_of(device.fields_asked(found), [&](const decoded_field& each) {
           return each.spec->access.readable &&
                  (!each.spec->reserved || !found.fields.empty() || !found.site.allows(true));
         });
}

std::string reason_to_skip(const catalog& device, const match& found) {
  if (found.site.node->window != 0 && !found.offset)
    return "it is a memory window";
  if (const read_effect effect = effect_of_reading(device, found); effect != read_effect::none)
    return effect == read_effect::suspect ? "reading it may have a side effect (rsuspect)"
                                          : "reading it has a side effect";
  return is_readable(device, found) ? "" : "it is write-only";
}

record skipped_record(const match& found, const std::string& reason) {
  return {.site = found.site,
          .address = found.site.address + found.offset.value_or(0),
          .skipped = reason,
          .general_name = found.tiles.size() > 1 ? found.name() : ""};
}

record read_record(const catalog& device, target& bus, const match& found, tilehal::coord tile) {
  const place where = place_of(found, tile, found.offset.value_or(0));
  record entry{where.site, where.address, where.site.node->width,
               own_bits(where.site, bus.read(where))};
  entry.fields = device.fields_asked(found, entry.value);
  std::erase_if(entry.fields, [&](const decoded_field& each) {
    return !each.spec->access.readable ||
           (each.spec->reserved && each.value == register_bits{} && found.fields.empty());
  });
  return entry;
}

}
