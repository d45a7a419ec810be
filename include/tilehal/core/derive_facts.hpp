#pragma once

#include <tilehal/core/facts.hpp>
#include <tilehal/core/field_check.hpp>
#include <tilehal/core/spec.hpp>

#include <cstdint>

// Works out the facts of <tilehal/core/facts.hpp> from the tables. The generator, embedded
// descriptions and the command all call these functions. Firmware does not include them.
namespace tilehal::inline TILEHAL_ABI::detail {

/// Whether one value of the field's bits changes them, and the other does nothing.
constexpr bool is_flag(access_kind access) {
  return access.on_write != write_effect::stores &&
         (spared_by_zero(access) || spared_by_one(access));
}

/// Why no store may name `field`, or `none`.
constexpr mistake mistake_in_writing(const field_spec& field) {
  if (!field.access.writable)
    return mistake::read_only;
  if (field.locked || field.reserved)
    return mistake::locked;
  return mistake_if(field.limit == write_limit::as_read, mistake::only_as_read);
}

/// Why `set_bits`, `clear_bits` and `toggle_bits` refuse a field that may be written, or `none`.
constexpr mistake mistake_in_bits(const field_spec& field) {
  if (is_flag(field.access))
    return mistake::bits_of_a_flag;
  // Minus-one and signed fields are allowed. A field that limits its values is refused, because
  // changing single bits could give any value.
  return mistake_if(!field.access.readable || field.access.on_write != write_effect::stores ||
                        field.access.once || has_range(field.limit) ||
                        (field.limit != write_limit::none && field.bits != 1),
                    mistake::bits_not_plain);
}

/// The bits that every store gives an `always` field, in all of its elements.
constexpr register_bits always_bits(const field_spec& field) {
  const register_bits one = field.msb0 ? reversed_bits(field.minimum, field.bits) : field.minimum;
  register_bits all;
  for (std::uint32_t i = 0; i < field.array.instances(); ++i)
    all |= one << (field.lsb + static_cast<unsigned>(i * field.array.stride));
  return all;
}

/// Adds one writable field, which has the bits `mask` and no `always` value, to `masks`.
constexpr void add_writable(register_masks<register_bits>& masks, const field_spec& field,
                            const register_bits& mask) {
  const access_kind access = field.access;
  if (access.once)
    masks.harmed |= mask;
  if (spared_by_zero(access) || spared_by_one(access)) {
    (spared_by_zero(access) ? masks.zeros : masks.ones) |= mask;
    if (access.on_write == write_effect::one_clears || access.on_write == write_effect::zero_clears)
      masks.clearable |= mask;
    return;
  }
  (mistake_in_writing(field) == mistake::none ? masks.settings : masks.reserved) |= mask;
  if (access.readable && (field.locked || field.limit == write_limit::as_read))
    masks.withheld |= mask;
  if (access.on_write == write_effect::suspect)
    masks.suspects |= mask;
  else if (access.on_write != write_effect::stores)
    masks.harmed |= mask;
  if (access.on_write == write_effect::unknown)
    masks.unknown |= mask;
}

/// Groups the bits of `reg`, but leaves its routes empty.
constexpr register_masks<register_bits> group_bits(const layout_spec& layout,
                                                   const node_spec& reg) {
  register_masks<register_bits> masks{};
  masks.write_only = masks.read_only = true;
  register_bits described, ordinary, ignored;
  for (std::uint32_t i = reg.first_field; i < reg.first_field + reg.fields; ++i) {
    const field_spec& field = layout.fields[i];
    const access_kind access = field.access;
    const register_bits mask = mask_of(field);
    described |= mask;
    masks.write_only = masks.write_only && !access.readable;
    masks.read_only = masks.read_only && mistake_in_writing(field) != mistake::none;
    masks.shared = masks.shared || field.partial;
    if (access.on_read != read_effect::none)
      (access.on_read == read_effect::suspect ? masks.read_suspects : masks.read_effects) |= mask;
    if (field.limit == write_limit::always) {
      masks.always |= mask;
      masks.always_value |= always_bits(field);
    } else if (!access.writable && is_flag(access)) {
      // Vendors call some flags read-only although a write clears them, so they are spared too.
      (spared_by_zero(access) ? masks.zeros : masks.ones) |= mask;
    } else if (!access.writable) {
      // Other members of a family may have reserved bits here, so the value is written back.
      (field.partial ? masks.reserved : ignored) |= mask;
    } else {
      add_writable(masks, field, mask);
      if (!spared_by_zero(access) && !spared_by_one(access) && (!field.reserved || field.partial)) {
        ordinary |= mask;
        if (!access.readable)
          masks.unreadable |= mask;
      }
    }
  }
  masks.reserved |= register_bits::mask(0, reg.width) & ~described;
  masks.disputed = (ordinary & (masks.zeros | masks.ones)) | (masks.zeros & masks.ones);
  masks.reset = reg.reset & ~reg.reset_varies;
  masks.reset_unknown = reg.reset_unknown & ordinary;
  masks.reset_varies =
      reg.reset_varies & (~ignored | masks.settings | masks.reserved | masks.zeros | masks.ones);
  return masks;
}

/// The bits of the fields of `reg` for which `takes(field)` holds.
template <class Predicate>
  requires std::is_invocable_r_v<bool, Predicate&, const field_spec&>
constexpr register_bits bits_where(const layout_spec& layout, const node_spec& reg,
                                   Predicate takes) {
  register_bits bits;
  for (std::uint32_t i = reg.first_field; i < reg.first_field + reg.fields; ++i)
    if (takes(layout.fields[i]))
      bits |= mask_of(layout.fields[i]);
  return bits;
}

constexpr register_shape shape_of(const node_spec& reg) {
  if (reg.is_cluster())
    return {.words = 0};
  const bool several = reg.words() > 1;
  return {.word_bits = static_cast<std::uint8_t>(reg.word_bits),
          .words = static_cast<std::uint8_t>(reg.words()),
          .word_addressed = several && reg.word_addressed,
          .high_first = several && reg.high_first,
          .big_endian = reg.big_endian,
          .counter = several && reg.counter,
          .shadowed = reg.shadowed,
          .mode = reg.mode};
}

/// The route to the bits of `reg` through `twin`, which is a set, clear or toggle register, or is
/// `reg` itself if a 1 sets its bits. A 0 must leave every bit of the twin as it is.
constexpr alias_route<register_bits> route_through(const layout_spec& layout, const node_spec& reg,
                                                   const node_spec& twin) {
  const register_masks<register_bits> its = group_bits(layout, twin);
  if (shape_of(twin).with_mode(reg.mode) != shape_of(reg) || twin.array.count != reg.array.count ||
      twin.array.stride != reg.array.stride ||
      (its.ones | its.always_value | its.harmed | its.suspects) != 0 ||
      (&twin == &reg && its.settings != 0))
    return {};
  const auto served = [](const field_spec& field) {
    return !field.reserved && !field.locked && field.limit != write_limit::always &&
           (mistake_in_bits(field) == mistake::none ||
            field.access.on_write == write_effect::one_sets);
  };
  const auto acts = [&](const field_spec& field) {
    return mistake_in_writing(field) == mistake::none &&
           (&twin != &reg || field.access.on_write == write_effect::one_sets);
  };
  return {bits_where(layout, reg, served) & bits_where(layout, twin, acts),
          twin.offset - reg.offset, twin.mode, false};
}

/// The route by which one store sets, clears or toggles bits of `reg`: through its twin if it has
/// one, and otherwise through the module's alias at `offset`.
constexpr alias_route<register_bits> route_of(const layout_spec& layout, const node_spec& reg,
                                              alias_spec alias, std::uint64_t offset) {
  if (alias.twin != 0)
    return route_through(layout, reg, layout.nodes[alias.twin - 1]);
  // An `always` field, such as a key, must be in every store. An alias would set, clear or toggle
  // its bits instead, so none is used if that value is not 0.
  if (offset == 0 || reg.shadowed || group_bits(layout, reg).always_value != 0)
    return {};
  const auto plain = [](const field_spec& field) {
    return either(mistake_in_writing(field), mistake_in_bits(field)) == mistake::none;
  };
  return {bits_where(layout, reg, plain), offset, reg.mode, alias.blocked};
}

/// The masks from which every store to `reg` is planned.
constexpr register_masks<register_bits> masks_of(const layout_spec& layout, const node_spec& reg) {
  register_masks<register_bits> masks = group_bits(layout, reg);
  // In a pair such as INTENSET and INTENCLR, the first is its own set register.
  const bool sets_itself = reg.set.twin == 0 && reg.clear.twin != 0 && masks.zeros != 0;
  masks.set = sets_itself ? route_through(layout, reg, reg)
                          : route_of(layout, reg, reg.set, layout.aliases.set);
  masks.clear = route_of(layout, reg, reg.clear, layout.aliases.clear);
  masks.toggle = route_of(layout, reg, reg.toggle, layout.aliases.toggle);
  return masks;
}

/// Calls `visit(name, mask...)` for each mask, with that member of each of `masks`.
template <class Visit, class... Masks> constexpr void for_each_mask(Visit visit, Masks&... masks) {
  visit("reset", masks.reset...);
  visit("settings", masks.settings...);
  visit("reserved", masks.reserved...);
  visit("withheld", masks.withheld...);
  visit("zeros", masks.zeros...);
  visit("ones", masks.ones...);
  visit("clearable", masks.clearable...);
  visit("suspects", masks.suspects...);
  visit("always", masks.always...);
  visit("always_value", masks.always_value...);
  visit("unreadable", masks.unreadable...);
  visit("harmed", masks.harmed...);
  visit("unknown", masks.unknown...);
  visit("disputed", masks.disputed...);
  visit("read_effects", masks.read_effects...);
  visit("read_suspects", masks.read_suspects...);
  visit("reset_unknown", masks.reset_unknown...);
  visit("reset_varies", masks.reset_varies...);
}

/// The lowest 64 bits of each mask, which a compiler handles far faster than all 256.
constexpr register_masks<std::uint64_t> narrowed(const register_masks<register_bits>& masks) {
  register_masks<std::uint64_t> low{};
  for_each_mask(
      [](const char*, std::uint64_t& to, const register_bits& from) { to = from.words[0]; }, low,
      masks);
  const auto route = [](const alias_route<register_bits>& from) {
    return alias_route<std::uint64_t>{from.bits.words[0], from.distance, from.mode, from.blocked};
  };
  low.set = route(masks.set);
  low.clear = route(masks.clear);
  low.toggle = route(masks.toggle);
  low.write_only = masks.write_only;
  low.read_only = masks.read_only;
  low.shared = masks.shared;
  return low;
}

/// The facts of `node`, but for the rows of other tables, which are left 0.
constexpr register_facts facts_of(const layout_spec& layout, const node_spec& node) {
  register_facts facts{node.name, node.offset, {}, shape_of(node), node.array, node.window, 0, 0};
  if (!node.is_cluster())
    facts.masks = narrowed(masks_of(layout, node));
  return facts;
}

constexpr bool has_patterns(const layout_spec& layout, const field_spec& field) {
  for (std::uint32_t i = field.first_enumerator; i < field.first_enumerator + field.enumerators;
       ++i)
    if (layout.enumerators[i].is_default || layout.enumerators[i].dont_care != 0)
      return true;
  return false;
}

constexpr bool is_limited(const field_spec& field) {
  return has_range(field.limit) || takes_only_enumerators(field);
}

/// Whether a call needs more of `field` than its code holds.
constexpr bool is_special(const layout_spec& layout, const field_spec& field) {
  return !field.reserved &&
         (field.array.count != 0 || is_limited(field) || has_patterns(layout, field));
}

/// Why `field` may not be given the name of a value that a read gives, or `none`.
constexpr mistake mistake_in_state(const layout_spec& layout, const field_spec& field) {
  if (field.enumerators == 0)
    return mistake::none;
  // A store changes the bits of a flag one by one, so it need not end in the state that it names.
  if (field.bits > 1 && is_flag(field.access))
    return mistake::state_of_a_flag;
  for (std::uint32_t i = field.first_enumerator; i < field.first_enumerator + field.enumerators;
       ++i)
    if (layout.enumerators[i].usage == enum_usage::both)
      return mistake::none;
  return mistake::only_read_enumerator;
}

/// Gives the facts of a register's fields, one after the other.
class field_facts_walk {
public:
  constexpr field_facts_walk(const layout_spec& layout, const node_spec& reg)
      : layout_{&layout}, reg_{&reg} {
    bool has_effect = false;
    std::uint32_t named = 0;
    for (std::uint32_t i = reg.first_field; i < reg.first_field + reg.fields; ++i) {
      const field_spec& field = layout.fields[i];
      const bool acts =
          field.access.on_read != read_effect::none && field.access.on_read != read_effect::suspect;
      has_effect = has_effect || acts;
      // A field that was left out of the header is lost by a read all the same.
      named += !field.reserved || (field.locked && acts) ? field.array.instances() : 0;
    }
    needs_snapshot_ = has_effect && named > 1;
  }

  /// The facts of the next field. The arrays that folds make follow the register's own fields.
  constexpr field_facts next() {
    const field_spec& field = layout_->fields[reg_->first_field + index_];
    const bool is_suspect = field.access.on_write == write_effect::suspect;
    const bool is_mixed = is_suspect && index_ >= reg_->fields &&
                          (group_bits(*layout_, *reg_).suspects & mask_of(field)) == 0;
    return {
        .lsb = field.lsb,
        .bits = field.bits,
        .index = index_++,
        .special = is_special(*layout_, field) ? ++specials_ : 0,
        .on_write = either(mistake_in_writing(field), mistake_if(is_mixed, mistake::mixed_array)),
        .on_read = !field.access.readable ? mistake::write_only
                                          : mistake_if(needs_snapshot_, mistake::needs_snapshot),
        .on_bits = is_suspect ? mistake::none : mistake_in_bits(field),
        .on_state = mistake_in_state(*layout_, field),
        .is_signed = field.is_signed,
        .minus_one = field.minus_one,
        .msb0 = field.msb0,
        .limited = is_limited(field),
        .patterns = has_patterns(*layout_, field),
        .runs_on = field.run_length != 0};
  }

private:
  const layout_spec* layout_;
  const node_spec* reg_;
  bool needs_snapshot_ = false;
  unsigned index_ = 0;
  unsigned specials_ = 0;
};

/// The facts of field number `index` of `reg`.
constexpr field_facts facts_of(const layout_spec& layout, const node_spec& reg, unsigned index) {
  field_facts_walk walk{layout, reg};
  for (; index != 0; --index)
    walk.next();
  return walk.next();
}

constexpr layout_extent extent_of(const layout_spec& layout) {
  unsigned widest = 1;
  for (std::uint32_t i = 0; i < layout.node_count; ++i)
    widest = layout.nodes[i].word_step() > widest ? layout.nodes[i].word_step() : widest;
  return {layout.begin, layout.end == 0 ? 0 : layout.end - 1 + layout.aliases.furthest(), widest};
}

}
