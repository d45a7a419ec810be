#pragma once

#include <tilehal/description/check/fields.hpp>

namespace codegen::defects {

using namespace tilehal::description;

/// The bits that two fields both write. A read-only field over another is only a second way to read
/// its bits, so it leaves no doubt about what a write does.
inline tilehal::register_bits contested_bits(const member& reg) {
  tilehal::register_bits written, contested;
  for (const field& each : reg.fields) {
    if (each.omitted || each.alternate || !each.access.writable || is_reserved(each) ||
        !detail::lies_within(each, reg.width))
      continue;
    contested |= detail::field_mask(each) & written;
    written |= detail::field_mask(each);
  }
  return contested;
}

/// Locks each writable field that has one of those bits, since either field may be the wrong one.
inline void lock_contested_fields(member& reg) {
  const tilehal::register_bits contested = contested_bits(reg);
  for (field& each : reg.fields)
    if (!each.omitted && !each.alternate && each.access.writable && !is_reserved(each) &&
        detail::lies_within(each, reg.width) && (detail::field_mask(each) & contested) != 0)
      each.locked = true;
}

}
