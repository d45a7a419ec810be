#pragma once

#include <tilehal/core/lookup.hpp>
#include <tilehal/core/spec.hpp>

#include <cstdint>

// What a write does with the bits that it does not name. Typed access uses this at compile time,
// and the command uses it at run time.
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
  const field_spec* culprit = nullptr; ///< one field that causes the problem, if a field does
  register_bits in_the_way{};          ///< all bits that cause the problem
  /// The bits that need different values in different members of a family or a folded array. If
  /// there are any, the plan must not be used.
  register_bits varying{};
};

/// The bits of a field's element at `position`, or of all its elements.
constexpr register_bits mask_of(const field_spec& field, std::uint32_t position = any_element) {
  if (position != any_element || field.array.count == 0)
    return register_bits::mask(field.lsb + static_cast<unsigned>(position * field.array.stride),
                               field.bits);
  if (field.array.stride == field.bits)
    return register_bits::mask(field.lsb, field.array.count * field.bits);
  register_bits all;
  for (std::uint32_t i = 0; i < field.array.count; ++i)
    all |= mask_of(field, i);
  return all;
}

/// Why no write may name `field`, or `none`.
constexpr write_problem problem_of_naming(const field_spec& field) {
  if (!field.access.writable)
    return write_problem::read_only;
  if (field.locked || field.reserved)
    return write_problem::locked;
  return field.limit == write_limit::as_read ? write_problem::only_as_read : write_problem::none;
}

/// A register's bits, grouped by what a write must do to leave them unchanged.
struct bit_classes {
  register_bits zeros{};          ///< flags that a write of 0 leaves as they are
  register_bits ones{};           ///< flags that a write of 1 leaves as they are
  register_bits clearable{};      ///< the flags that the opposite value clears
  register_bits kept{};           ///< ordinary and reserved bits, whose value must be written back
  register_bits always{};         ///< bits that have the same value in every store
  register_bits always_value{};   ///< that value
  register_bits ignored{};        ///< read-only bits
  register_bits unreadable{};     ///< kept bits that cannot be read
  register_bits harmed{};         ///< bits that every write may change
  register_bits unknown{};        ///< harmed bits for which the effect of a write is not described
  register_bits disputed{};       ///< bits whose fields disagree on which value spares them
  register_bits read_effects{};   ///< fields whose read has a side effect, named or not
  bool readable = false;          ///< the register has a field that can be read
  bool writable = false;          ///< the register has a field that a write may name
  bool shared = false;            ///< it has fields that only some members of a family have
  std::uint32_t named_fields = 0; ///< fields that have a C++ name, each element counted

  [[nodiscard]] constexpr bool has_read_effect() const { return read_effects != register_bits{}; }
  /// Whether some write leaves all of these bits as they are.
  [[nodiscard]] constexpr bool harmless() const { return (harmed | disputed) == register_bits{}; }
};

/// Groups the bits of `reg` that are not in `named`.
constexpr bit_classes classify_bits(const layout_spec& layout, const node_spec& reg,
                                    const register_bits& named = {}) {
  bit_classes bits;
  register_bits described, ordinary, written;
  const register_bits unnamed = ~named;
  for (std::uint32_t i = 0; i < reg.fields; ++i) {
    const field_spec& field = layout.fields[reg.first_field + i];
    const access_kind access = field.access;
    const register_bits whole = mask_of(field);
    described |= whole;
    bits.readable = bits.readable || access.readable;
    bits.writable = bits.writable || problem_of_naming(field) == write_problem::none;
    bits.shared = bits.shared || field.partial;
    bits.named_fields += field.reserved ? 0 : field.array.instances();
    if (access.on_read != read_effect::none)
      bits.read_effects |= whole;
    if (field.limit == write_limit::always) {
      bits.always |= whole;
      for (std::uint32_t element = 0; element < field.array.instances(); ++element)
        bits.always_value |= register_bits{field.minimum}
                             << (field.lsb + static_cast<unsigned>(element * field.array.stride));
      continue;
    }
    if (!access.writable) {
      // Other members of the family may have reserved bits here, so the value is written back.
      (field.partial ? bits.kept : bits.ignored) |= whole & unnamed;
      continue;
    }
    const register_bits mask = whole & unnamed;
    written |= mask;
    if (spared_by_zero(access) || spared_by_one(access)) {
      (spared_by_zero(access) ? bits.zeros : bits.ones) |= mask;
      if (access.on_write == write_effect::one_clears ||
          access.on_write == write_effect::zero_clears)
        bits.clearable |= mask;
      if (access.once)
        bits.harmed |= mask;
      continue;
    }
    bits.kept |= mask;
    if (access.once || access.on_write != write_effect::stores)
      bits.harmed |= mask;
    if (access.on_write == write_effect::unknown)
      bits.unknown |= mask;
    if (!field.reserved || field.partial) {
      ordinary |= mask;
      if (!access.readable)
        bits.unreadable |= mask;
    }
  }
  bits.disputed = (ordinary & (bits.zeros | bits.ones)) | (bits.zeros & bits.ones);
  bits.ignored &= ~written;
  bits.kept |= register_bits::mask(0, reg.width) & ~described;
  return bits;
}

namespace detail {

constexpr write_plan refused_plan(const layout_spec& layout, const node_spec& reg,
                                  write_problem problem, const register_bits& in_the_way) {
  write_plan plan{.problem = problem, .in_the_way = in_the_way};
  for (std::uint32_t i = reg.first_field; i < reg.first_field + reg.fields; ++i)
    if ((mask_of(layout.fields[i]) & in_the_way) != register_bits{})
      plan.culprit = &layout.fields[i];
  return plan;
}

/// A store with no read. Unnamed ordinary bits get their value in `start`.
constexpr write_plan plan_store(const bit_classes& bits, const register_bits& named,
                                const register_bits& start) {
  return {.fill = (((start & ~bits.zeros) | bits.ones) & ~(named | bits.always)) |
                  (bits.always_value & ~named)};
}

/// A store that keeps the unnamed ordinary bits of a value that was read.
constexpr write_plan plan_keeping(const layout_spec& layout, const node_spec& reg,
                                  const bit_classes& bits, const register_bits& named) {
  if (!bits.harmless())
    return refused_plan(layout, reg, write_problem::no_harmless_value, bits.harmed | bits.disputed);
  if (bits.unreadable != register_bits{} || !bits.readable)
    return refused_plan(layout, reg, write_problem::kept_bit_unreadable, bits.unreadable);
  write_plan plan = plan_store(bits, named, {});
  plan.keep = ~(named | bits.zeros | bits.ones | bits.always);
  plan.reads = true;
  return plan;
}

}

/// `write` never reads: unnamed bits get their reset value, and flags get the value that leaves
/// them unchanged.
constexpr write_plan plan_write(const layout_spec& layout, const node_spec& reg,
                                const register_bits& named) {
  const bit_classes bits = classify_bits(layout, reg, named);
  write_plan plan = detail::plan_store(bits, named, reg.reset & ~reg.reset_varies);
  plan.varying =
      (reg.reset_varies & ~(named | bits.ignored)) | (bits.shared ? bits.unknown : register_bits{});
  return plan;
}

/// `write_from_zero` is `write` with 0 in place of the reset value.
constexpr write_plan plan_write_from_zero(const layout_spec& layout, const node_spec& reg,
                                          const register_bits& named) {
  const bit_classes bits = classify_bits(layout, reg, named);
  write_plan plan = detail::plan_store(bits, named, {});
  if (bits.shared)
    plan.varying = (bits.disputed & bits.ones) | bits.unknown;
  return plan;
}

/// `modify` changes no unnamed bit, and reads only if one needs keeping.
constexpr write_plan plan_modify(const layout_spec& layout, const node_spec& reg,
                                 const register_bits& named) {
  const bit_classes bits = classify_bits(layout, reg, named);
  if (bits.harmless() && bits.kept == register_bits{})
    return detail::plan_store(bits, named, reg.reset & ~reg.reset_varies);
  if (bits.harmless() && bits.has_read_effect())
    return detail::refused_plan(layout, reg, write_problem::read_has_effect, bits.read_effects);
  write_plan plan = detail::plan_keeping(layout, reg, bits, named);
  if (bits.shared)
    plan.varying = bits.disputed;
  return plan;
}

/// Writing back a value that was read earlier keeps every bit of it but the flags.
constexpr write_plan plan_write_back(const layout_spec& layout, const node_spec& reg) {
  const bit_classes bits = classify_bits(layout, reg);
  return bits.writable ? detail::plan_keeping(layout, reg, bits, {})
                       : write_plan{.problem = write_problem::read_only};
}

}
