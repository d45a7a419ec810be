#pragma once

#include <tilehal/description/check/fields.hpp>

namespace codegen {

/// Puts `value` in the reset value of `reg`, at each element of `part`, and marks those bits known.
/// Gives false, and changes nothing, if the value or the field does not fit.
[[nodiscard]] inline bool set_field_reset(tilehal::description::member& reg,
                                          const tilehal::description::field& part,
                                          const tilehal::register_bits& value) {
  namespace description = tilehal::description;
  if (!description::fits(value, part.bits) ||
      !description::detail::lies_within(part, tilehal::max_register_bits))
    return false;
  reg.reset &= ~description::detail::field_mask(part);
  reg.reset_unknown &= ~description::detail::field_mask(part);
  for (std::uint32_t i = 0; i < part.array.instances(); ++i)
    reg.reset |= value << static_cast<unsigned>(part.lsb + i * part.array.stride);
  return true;
}

}
