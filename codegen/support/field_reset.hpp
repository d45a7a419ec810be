#pragma once

#include <tilehal/description/check/fields.hpp>

#include <optional>

namespace codegen {

/// The reset value of `bits` bits of `reg` from `lsb` up, or nothing if any of them is unknown.
inline std::optional<tilehal::register_bits> reset_of(const tilehal::description::member& reg,
                                                      std::uint64_t lsb, std::uint32_t bits) {
  using tilehal::register_bits;
  if (lsb + bits > reg.width || lsb + bits > tilehal::max_register_bits)
    return std::nullopt;
  const register_bits mask = register_bits::mask(static_cast<unsigned>(lsb), bits);
  if ((reg.reset_unknown & mask) != register_bits{})
    return std::nullopt;
  return (reg.reset & mask) >> static_cast<unsigned>(lsb);
}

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
