#pragma once

#include <tilehal/core/lookup.hpp>
#include <tilehal/core/spec.hpp>

#include <cstdint>

// What a write does with the bits that it does not name. Typed access asks at compile time, and
// the command at run time.
namespace tilehal::inline TILEHAL_ABI {

/// Why a write is refused.
enum class write_problem : std::uint8_t {
  none,
  read_only,
  locked,
  only_as_read,
  read_has_effect,
  kept_bit_unreadable,
  no_harmless_value,
};

/// The word to store is `(value read & keep) | fill | the named fields' bits`.
struct write_plan {
  register_bits keep{};
  register_bits fill{};
  bool reads = false;
  write_problem problem = write_problem::none;
  const field_spec* culprit = nullptr; ///< the field behind the problem, if one is
};

/// The bits of a field's element at `position`, or of all its elements.
constexpr register_bits mask_of(const field_spec& field, std::uint32_t position = any_element) {
  if (position != any_element || field.array.count == 0)
    return register_bits::mask(field.lsb + static_cast<unsigned>(position * field.array.stride),
                               field.bits);
  register_bits all;
  for (std::uint32_t i = 0; i < field.array.count; ++i)
    all |= mask_of(field, i);
  return all;
}

/// Why no write may name `field`.
constexpr write_problem problem_of_naming(const field_spec& field) {
  if (!field.access.writable)
    return write_problem::read_only;
  if (field.locked || field.reserved)
    return write_problem::locked;
  return field.limit == write_limit::as_read ? write_problem::only_as_read : write_problem::none;
}

/// A register's bits, by what a write must do to leave them alone.
struct bit_classes {
  register_bits zeros{};     ///< flags that 0 spares
  register_bits ones{};      ///< flags that 1 spares
  register_bits clearable{}; ///< flags that the other value clears
  register_bits kept{};      ///< ordinary and reserved bits, which need their value again
  const field_spec* unreadable = nullptr; ///< a kept field that cannot be read
  const field_spec* harmed = nullptr;     ///< a field that every write changes
  const field_spec* read_effect = nullptr;
  // The same three as flags: under a sanitizer, GCC cannot compare pointers at compile time.
  bool has_read_effect = false;
  bool harmless = true;
  bool keepable = true;
  bool readable = false;
  bool writable = false;
  std::uint32_t named_fields = 0; ///< fields that have a C++ name, each element counted
};

/// Sorts the bits of `reg` other than `named`. The facts on reading are about the whole register.
constexpr bit_classes classify_bits(const layout_spec& layout, const node_spec& reg,
                                    const register_bits& named = {}) {
  bit_classes bits;
  register_bits described, ordinary;
  const register_bits unnamed = ~named;
  for (std::uint32_t i = 0; i < reg.fields; ++i) {
    const field_spec& field = layout.fields[reg.first_field + i];
    const access_kind access = field.access;
    const register_bits whole = mask_of(field), mask = whole & unnamed;
    described |= whole;
    bits.readable = bits.readable || access.readable;
    bits.writable = bits.writable || problem_of_naming(field) == write_problem::none;
    bits.named_fields += field.reserved ? 0 : field.array.instances();
    if (access.on_read != read_effect::none) {
      bits.read_effect = &field;
      bits.has_read_effect = true;
    }
    if (!access.writable || mask == register_bits{})
      continue;
    const bool is_flag = spared_by_zero(access) || spared_by_one(access);
    if (access.once || (access.on_write != write_effect::stores && !is_flag)) {
      bits.harmed = &field;
      bits.harmless = false;
    }
    if (access.on_write == write_effect::one_clears || access.on_write == write_effect::zero_clears)
      bits.clearable |= mask;
    (!is_flag ? bits.kept : spared_by_zero(access) ? bits.zeros : bits.ones) |= mask;
    if (!is_flag && !field.reserved)
      ordinary |= mask;
    if (!is_flag && !access.readable && !field.reserved) {
      bits.unreadable = &field;
      bits.keepable = false;
    }
  }
  // Where two views of a bit disagree on what spares it, nothing does.
  const register_bits disputed = (ordinary & (bits.zeros | bits.ones)) | (bits.zeros & bits.ones);
  bits.harmless = bits.harmless && disputed == register_bits{};
  bits.kept |= register_bits::mask(0, reg.width) & ~described;
  return bits;
}

namespace detail {

constexpr write_plan plan_from_reset(const node_spec& reg, const bit_classes& bits,
                                     const register_bits& named) {
  return {.fill = (reg.reset & ~(named | bits.zeros)) | bits.ones};
}

constexpr write_plan plan_from_value(const bit_classes& bits, const register_bits& named) {
  if (!bits.harmless)
    return {.problem = write_problem::no_harmless_value, .culprit = bits.harmed};
  if (!bits.keepable || !bits.readable)
    return {.problem = write_problem::kept_bit_unreadable, .culprit = bits.unreadable};
  return {.keep = ~(named | bits.zeros | bits.ones), .fill = bits.ones, .reads = true};
}

}

/// `write` never reads: unnamed bits get their reset value, and flags what spares them.
constexpr write_plan plan_write(const layout_spec& layout, const node_spec& reg,
                                const register_bits& named) {
  return detail::plan_from_reset(reg, classify_bits(layout, reg, named), named);
}

/// `modify` harms no unnamed bit, and reads only if one needs keeping.
constexpr write_plan plan_modify(const layout_spec& layout, const node_spec& reg,
                                 const register_bits& named) {
  const bit_classes bits = classify_bits(layout, reg, named);
  if (bits.harmless && bits.kept == register_bits{})
    return detail::plan_from_reset(reg, bits, named);
  if (bits.harmless && bits.has_read_effect)
    return {.problem = write_problem::read_has_effect, .culprit = bits.read_effect};
  return detail::plan_from_value(bits, named);
}

/// Writing back a value that was read earlier keeps all but its flags.
constexpr write_plan plan_write_back(const layout_spec& layout, const node_spec& reg) {
  const bit_classes bits = classify_bits(layout, reg);
  return bits.writable ? detail::plan_from_value(bits, {})
                       : write_plan{.problem = write_problem::read_only};
}

}
