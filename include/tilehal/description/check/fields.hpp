#pragma once

#include <tilehal/description/check/finding.hpp>
#include <tilehal/description/check/names.hpp>
#include <tilehal/description/numbers.hpp>

#include <cstdint>

// The checks within one register.
namespace tilehal::inline TILEHAL_ABI::description::detail {

/// Whether an array of several dimensions is consistent: their product is its count, it counts from
/// 0 with no labels, and its name ends in "[%s]".
constexpr bool dimensions_agree(const array_shape& array, std::string_view name) {
  std::uint64_t product = 1;
  for (const std::uint32_t size : array.dimensions)
    product = smaller<std::uint64_t>(product * size, UINT32_MAX);
  return array.dimensions.size() > 1 && product == array.count && array.first == 0 &&
         array.labels.empty() && name.ends_with("[%s]") && name.find("%s") == name.size() - 3;
}

/// Whether an array is well formed and within its limit.
constexpr bool check_array(const array_shape& array, const part& subject, findings& found) {
  if (array.count == 0)
    return true;
  bool has_bad_label = false;
  for (const std::string_view label : array.labels)
    has_bad_label |= label.empty() || label.find(',') != label.npos;
  if (array.count > limits::array_elements)
    report(found, "limit", subject, " has ", array.count, " elements, past the limit of ",
           limits::array_elements);
  else if (subject.named->name.find("%s") == std::string_view::npos)
    report(found, "bad-array", subject, " is an array, but its name has no place for the index");
  else if (array.dimensions.size() > limits::array_dimensions)
    report(found, "limit", subject, " has more than ", limits::array_dimensions, " dimensions");
  else if (!array.dimensions.empty() &&
           (subject.in_field != nullptr || !dimensions_agree(array, subject.named->name)))
    report(found, "bad-array", subject,
           " has several dimensions, so it must be a register or cluster, and count from 0");
  else if (array.first > INT32_MAX)
    report(found, "bad-array", subject, " has a first index past ", INT32_MAX);
  else if (!array.labels.empty() && (array.labels.size() != array.count || has_bad_label))
    report(found, "bad-array", subject, " needs one label, with no comma, for each element");
  else
    return true;
  return false;
}

/// Whether every element of `named` lies within `width` bits.
constexpr bool lies_within(const field& named, std::uint32_t width) {
  const std::uint64_t steps = named.array.instances() - 1;
  return (steps == 0 || named.array.stride <= width) &&
         named.lsb + steps * named.array.stride + named.bits <= width;
}

/// The bits of all elements of a field that lies within its register.
constexpr register_bits field_mask(const field& named) {
  register_bits mask;
  for (std::uint32_t i = 0; i < named.array.instances(); ++i)
    mask |=
        register_bits::mask(named.lsb + static_cast<unsigned>(i * named.array.stride), named.bits);
  return mask;
}

constexpr void check_enumerators(const device& chip, const field& owner, const part& outer,
                                 findings& found) {
  if (!owner.shared_enum.empty()) {
    const enumeration* shared = find_named(chip.enumerations, owner.shared_enum);
    if (shared == nullptr || shared->omitted)
      report(found, "unknown-enum", outer, " uses the enum ", owner.shared_enum,
             ", which the device does not have");
    if (!owner.enumerators.empty())
      report(found, "bad-field", outer, " has both a shared enum and enumerators of its own");
  }
  const vector<enumerator>& enumerators = enumerators_of(chip, owner);
  if (owner.bits > 64 && !enumerators.empty())
    report(found, "bad-field", outer, " has enumerators, but more than 64 bits");
  const std::uint64_t largest = tilehal::detail::low_bits(owner.bits);
  for (const enumerator& each : enumerators)
    if (!each.omitted && (each.value | each.dont_care) > largest)
      report(found, "enumerator-too-wide", part_of(outer, each), " = ", each.value,
             " does not fit the field's ", owner.bits, " bits");
  check_repeated_names(owner.enumerators, outer, found);
}

/// Whether a field array that spans several registers fits in the register array `reg`.
constexpr bool runs_within(const field& run, const member& reg) {
  return run.array.labels.empty() && reg.array.dimensions.empty() &&
         run.run_length >= run.array.count && run.run_length <= limits::array_elements &&
         run.run_length <= std::uint64_t{run.array.count} * reg.array.count;
}

/// Checks one field, and says whether its bits are known to lie within its register.
constexpr bool check_field(const device& chip, const member& reg, const field& each,
                           const part& subject, findings& found) {
  if (!check_array(each.array, subject, found))
    return false;
  if (each.bits == 0) {
    report(found, "bad-field", subject, " has no bits");
    return false;
  }
  if (!lies_within(each, reg.width)) {
    report(found, "field-past-register", subject, " reaches past the register's ", reg.width,
           " bits");
    return false;
  }
  if (each.array.count > 1 && each.array.stride < each.bits)
    report(found, "bad-array", subject, " has elements that share a bit: its stride is ",
           each.array.stride);
  if (!each.access.readable && !each.access.writable)
    report(found, "bad-field", subject, " can be neither read nor written");
  if ((each.minus_one && (each.is_signed || each.bits >= 64)) || (each.is_signed && each.bits > 64))
    report(found, "bad-field", subject,
           " can be minus-one with up to 63 bits, or signed with up to 64, but not both");
  if (each.run_length != 0 && !runs_within(each, reg))
    report(found, "bad-array", subject, " has the run length ", each.run_length,
           ", so it and its register must be numbered arrays with room for that many elements");
  if (each.limit == write_limit::always && !each.access.writable)
    report(found, "bad-field", subject, " is read-only, so no store can carry its 'always' value");
  if (has_range(each.limit) &&
      (each.minimum > each.maximum || each.minimum > INT64_MAX || each.bits > 64 ||
       each.maximum > tilehal::detail::low_bits(each.bits - (each.is_signed ? 1 : 0))))
    report(found, "bad-range", subject, " has the range ", each.minimum, "..", each.maximum,
           ", which its ", each.bits, " bits cannot hold");
  if (!each.enumerators.empty() || !each.shared_enum.empty())
    check_enumerators(chip, each, subject, found);
  return true;
}

/// Checks a register whose width is valid, and its fields.
constexpr void check_fields(const device& chip, const member& reg, const part& outer,
                            findings& found) {
  if (!fits(reg.reset, reg.width))
    report(found, "reset-too-wide", outer, " has a reset value wider than its ", reg.width,
           " bits");

  register_bits taken;
  for (const field& each : reg.fields) {
    const part subject = part_of(outer, each);
    if (each.omitted || !check_field(chip, reg, each, subject, found) || each.alternate)
      continue;
    const register_bits mask = field_mask(each), shared = mask & taken;
    if (!fits(shared, 0)) {
      unsigned bit = 0;
      while ((shared.words[bit / 64] >> bit % 64 & 1) == 0)
        ++bit;
      const field* owner = reg.fields.data();
      while (owner != &each &&
             (owner->omitted || owner->alternate || !lies_within(*owner, reg.width) ||
              fits(field_mask(*owner) & register_bits::mask(bit, 1), 0)))
        ++owner;
      report(found, "field-overlap", subject, " shares bit ", bit, " with ", owner->name).other =
          part_of(outer, *owner);
      continue;
    }
    taken |= mask;
  }
  check_repeated_names(reg.fields, outer, found);
}

}
