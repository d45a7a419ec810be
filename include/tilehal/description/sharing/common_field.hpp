#pragma once

#include <tilehal/description/check/fields.hpp>
#include <tilehal/description/model.hpp>

// Merges the matching parts of a family's members or a fold's elements. A merged field allows only
// what each of them allows, and a merged reset value is right for each of their registers.
namespace tilehal::inline TILEHAL_ABI::description::detail {

/// Narrows `common` to what `other` allows too. If their write effects differ, it gets `unknown`,
/// `suspect` or `acts`, so that it is treated neither as a flag nor as a plain field.
constexpr void narrow_access(access_kind& common, access_kind other) {
  if (common.on_write != other.on_write || common.single_pulse != other.single_pulse) {
    const auto either_has = [&](write_effect effect) {
      return common.on_write == effect || other.on_write == effect;
    };
    common.on_write = either_has(write_effect::unknown)   ? write_effect::unknown
                      : either_has(write_effect::suspect) ? write_effect::suspect
                                                          : write_effect::acts;
    common.single_pulse = false;
  }
  common.readable = common.readable && other.readable;
  common.writable = common.writable && other.writable;
  common.once = common.once || other.once;
  if (!common.writable)
    common = {.writable = false, .on_read = common.on_read};
  if (common.on_read == read_effect::none ||
      (common.on_read == read_effect::suspect && other.on_read != read_effect::none))
    common.on_read = other.on_read;
}

constexpr bool same_limit(const field& a, const field& b) {
  return a.limit == b.limit &&
         (!has_range(a.limit) || (a.minimum == b.minimum && a.maximum == b.maximum));
}

/// Narrows the values that `common` takes to those that `other` takes too, or locks it.
constexpr void narrow_limit(field& common, const field& other) {
  if (same_limit(common, other))
    return;
  if (common.limit == write_limit::none) {
    common.limit = other.limit;
    common.minimum = other.minimum;
    common.maximum = other.maximum;
  } else if (has_range(common.limit) && has_range(other.limit) && other.minimum <= common.maximum &&
             common.minimum <= other.maximum) {
    common.minimum = larger(common.minimum, other.minimum);
    common.maximum = smaller(common.maximum, other.maximum);
  } else if (other.limit != write_limit::none) {
    common.locked = true;
  }
  if (common.limit == write_limit::always)
    common.limit = write_limit::range;
}

constexpr bool has_enumerator(const vector<enumerator>& all, const enumerator& wanted) {
  for (const enumerator& each : all)
    if (!each.omitted && each.value == wanted.value && each.dont_care == wanted.dont_care &&
        each.usage == wanted.usage && equal_ignoring_case(each.name, wanted.name))
      return true;
  return false;
}

/// Keeps the enumerators of `common` that all of `parts` have, and lists the others.
constexpr void narrow_enumerators(const device& chip, field& common,
                                  const vector<const field*>& parts,
                                  vector<std::string_view>& left_out) {
  vector<enumerator> kept;
  for (const enumerator& each : enumerators_of(chip, common)) {
    bool in_all = !each.omitted;
    for (const field* part : parts)
      in_all = in_all && has_enumerator(enumerators_of(chip, *part), each);
    if (in_all)
      kept.push_back(each);
  }
  bool one_enum = true;
  for (const field* part : parts) {
    one_enum = one_enum && part->shared_enum == common.shared_enum;
    for (const enumerator& each : enumerators_of(chip, *part))
      if (!each.omitted && !has_enumerator(kept, each))
        left_out.push_back(each.name);
  }
  if (one_enum && !common.shared_enum.empty())
    return;
  for (enumerator& each : kept) // a default would also name the values that were left out
    each.is_default = each.is_default && left_out.empty();
  common.locked = common.locked ||
                  (common.limit == write_limit::enumerated && kept.empty() && !left_out.empty());
  common.shared_enum = {};
  common.enumerators = std::move(kept);
}

/// The field that stands for all of `parts`, at the bits of the first. `left_out` gets the names of
/// the enumerators that it lacks.
constexpr field common_field(const device& chip, const vector<const field*>& parts,
                             vector<std::string_view>& left_out) {
  field common = *parts.front();
  for (const field* part : parts) {
    narrow_access(common.access, part->access);
    narrow_limit(common, *part);
    common.access_evidence = larger(common.access_evidence, part->access_evidence);
    common.locked = common.locked || part->locked;
    common.array.count = smaller(common.array.count, part->array.count);
    if (part->identifier != common.identifier)
      common.identifier = {};
  }
  narrow_enumerators(chip, common, parts, left_out);
  return common;
}

/// A register's bits, by what decides their value in a `write` that does not name them.
struct unnamed_bits {
  register_bits zeros{};   ///< flags that 0 spares
  register_bits ones{};    ///< flags that 1 spares
  register_bits used{};    ///< writable bits that are not reserved
  register_bits ignored{}; ///< bits that are read-only, or have an `always` value

  constexpr explicit unnamed_bits(const member& reg) {
    register_bits read_only;
    const auto add = [&](const field& each) {
      if (each.is_derived || each.array.count > reg.width || !lies_within(each, reg.width))
        return;
      const register_bits mask = field_mask(each), none;
      const bool writable = each.access.writable;
      read_only |= writable ? none : mask;
      zeros |= writable && spared_by_zero(each.access) ? mask : none;
      ones |= writable && spared_by_one(each.access) ? mask : none;
      used |= writable && !is_reserved(each) ? mask : none;
      ignored |= each.limit == write_limit::always ? mask : none;
    };
    if (reg.fields.empty())
      add(whole_field(reg));
    for (const field& each : reg.fields)
      add(each);
    used |= zeros | ones;
    ignored |= read_only & ~used;
  }
};

/// Sets the reset value of `common` to what `write` would store in every one of `parts`, and marks
/// in `reset_varies` the bits where they disagree. A bit that is a flag in some parts and reserved
/// in the rest is treated as a flag.
constexpr void share_reset(member& common, const vector<const member*>& parts) {
  register_bits flags, needs_zero, needs_one;
  for (const member* part : parts) {
    const unnamed_bits bits{*part};
    flags |= bits.zeros | bits.ones;
  }
  for (const member* part : parts) {
    const unnamed_bits bits{*part};
    const register_bits matters = ~bits.ignored & (bits.used | ~flags);
    const register_bits stored = (part->reset & ~bits.zeros) | bits.ones;
    needs_one |= stored & matters;
    needs_zero |= ~stored & matters;
    common.reset_varies |= part->reset_varies;
    common.reset_unknown |= part->reset_unknown;
  }
  common.reset_varies |= needs_one & needs_zero;
  common.reset = (common.reset & ~needs_zero) | needs_one;
}

}
