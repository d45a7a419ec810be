#pragma once

#include <tilehal/core/integer.hpp>
#include <tilehal/core/lookup.hpp>
#include <tilehal/core/spec.hpp>
#include <tilehal/core/wide.hpp>

#include <cstdint>

// The rule for which values a field accepts. Typed access applies it to constants and to `checked`
// values, and the command applies it at run time. `excess` is subtracted from a number before it is
// stored: it is 1 for `actual(n)` on a minus-one field, and otherwise 0.
namespace tilehal::inline TILEHAL_ABI::detail {

/// Why a field does not take a value.
enum class value_problem : std::uint8_t {
  none,
  negative,    ///< the field is unsigned
  actual_zero, ///< a minus-one field cannot hold an actual value of 0
  too_small,
  too_large,
  not_enumerated,
};

/// The least and the greatest number that may be given for a field of up to 64 bits.
struct value_range {
  std::int64_t least;
  std::uint64_t greatest;

  template <integer T> [[nodiscard]] constexpr bool contains(T number) const {
    return in_range(number, least, greatest);
  }
};

/// The numbers that may be given for `field`.
constexpr value_range range_of_values(const field_spec& field, unsigned excess) {
  return {field.least() + excess, field.greatest() + excess};
}

/// Whether a field may be written only with its enumerators.
constexpr bool takes_only_enumerators(const field_spec& field) {
  return field.limit == write_limit::enumerated && field.enumerators != 0;
}

/// Whether one of a field's enumerators may be written as the bits `stored`.
constexpr bool is_written_enumerator(const layout_spec& layout, const field_spec& field,
                                     std::uint64_t stored) {
  return enumerator_of(layout, field, stored, enum_usage::write) != nullptr;
}

/// Whether `value` has no bit set above the lowest `bits`.
template <unsigned Bits> constexpr bool fits_in_bits(const wide<Bits>& value, unsigned bits) {
  return (value >> bits) == wide<Bits>{};
}

/// Why `field` does not take `number`, or `none`.
template <integer T>
constexpr value_problem check_value(const layout_spec& layout, const field_spec& field, T number,
                                    unsigned excess = 0) {
  if (range_of_values(field, excess).contains(number)) {
    const auto bits = static_cast<std::uint64_t>(+static_cast<number_t<T>>(number));
    const std::uint64_t stored = (bits - excess) & low_bits(field.bits);
    return takes_only_enumerators(field) && !is_written_enumerator(layout, field, stored)
               ? value_problem::not_enumerated
               : value_problem::none;
  }
  if (is_negative(number))
    return field.is_signed ? value_problem::too_small : value_problem::negative;
  if (excess != 0 && in_range(number, 0, 0))
    return value_problem::actual_zero;
  return in_range(number, 0, field.greatest()) ? value_problem::too_small
                                               : value_problem::too_large;
}

/// Why a field of more than 64 bits does not take `number`. Its only limit is its width.
template <unsigned Bits>
constexpr value_problem check_value(const layout_spec& /*layout*/, const field_spec& field,
                                    const wide<Bits>& number, unsigned /*excess*/ = 0) {
  return fits_in_bits(number, field.bits) ? value_problem::none : value_problem::too_large;
}

}
