#pragma once

#include <tilehal/description/model.hpp>

namespace codegen {

/// Ends the description of an `msb0` field in SVD, which has no element that could say so.
inline constexpr std::string_view msb0_remark =
    "(The value is reversed: its most significant bit is the field's lowest.)";

/// Turns a value of `part` into the bits that the field holds for it, or those bits back into the
/// value. The two differ only in an `msb0` field, which holds its value reversed.
inline tilehal::register_bits in_field_order(const tilehal::description::field& part,
                                             const tilehal::register_bits& number) {
  return part.msb0 ? tilehal::detail::reversed_bits(number, part.bits < tilehal::max_register_bits
                                                                ? part.bits
                                                                : tilehal::max_register_bits)
                   : number;
}

/// Returns `values` with each enumerator's number and don't-care bits in the order of `part`.
inline std::vector<tilehal::description::enumerator>
in_field_order(const tilehal::description::field& part,
               std::vector<tilehal::description::enumerator> values) {
  for (tilehal::description::enumerator& each : values) {
    each.value = in_field_order(part, each.value).words[0];
    each.dont_care = in_field_order(part, each.dont_care).words[0];
  }
  return values;
}

}
