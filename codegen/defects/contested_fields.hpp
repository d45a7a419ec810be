#pragma once

#include <tilehal/description/check/fields.hpp>

namespace codegen::defects {

using namespace tilehal::description;

/// The bits that two fields both read or both write. A read-only field over a write-only one, as
/// in a UART's data register, leaves no doubt.
inline tilehal::register_bits contested_bits(const member& reg) {
  tilehal::register_bits read, written, contested;
  for (const field& each : reg.fields) {
    if (each.omitted || each.alternate || is_reserved(each) ||
        !detail::lies_within(each, reg.width))
      continue;
    const tilehal::register_bits mask = detail::field_mask(each), none;
    contested |=
        mask & ((each.access.readable ? read : none) | (each.access.writable ? written : none));
    read |= each.access.readable ? mask : none;
    written |= each.access.writable ? mask : none;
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
