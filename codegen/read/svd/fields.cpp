#include "read/svd/fields.hpp"

#include "read/svd/access.hpp"
#include "read/svd/data_type.hpp"
#include "read/svd/enumerators.hpp"
#include "read/svd/number.hpp"
#include "support/field_reset.hpp"

#include <tilehal/description/check/fields.hpp>
#include <tilehal/description/limits.hpp>

#include <algorithm>

namespace codegen::svd {
namespace {

using tilehal::write_limit;

constexpr std::uint64_t highest_bit = INT32_MAX / 2;

struct bit_span {
  std::uint64_t lsb;
  std::uint64_t bits;

  friend bool operator==(const bit_span&, const bit_span&) = default;
};

bit_span span_between(part_reader& reader, std::uint64_t msb, std::uint64_t lsb) {
  if (msb < lsb)
    reader.omit("bad-bits", text{"its highest bit, ", msb, ", is below its lowest, ", lsb});
  return {std::min(msb, lsb), std::max(msb, lsb) - std::min(msb, lsb) + 1};
}

std::optional<bit_span> read_bit_range(part_reader& reader, const property& given) {
  const auto bit_in = [](std::string_view part) {
    const std::size_t first = part.find_first_not_of("[ "), last = part.find_last_not_of("] ");
    const auto parsed = first <= last && last != part.npos
                            ? parse_number(part.substr(first, last - first + 1))
                            : std::nullopt;
    return parsed && parsed->dont_care == 0 ? parsed->narrow().value_or(UINT64_MAX) : UINT64_MAX;
  };
  const std::size_t colon = given.content.find(':');
  const std::uint64_t msb = bit_in(given.content.substr(0, colon));
  const std::uint64_t lsb =
      colon == given.content.npos ? msb : bit_in(given.content.substr(colon + 1));
  if (msb <= highest_bit && lsb <= highest_bit)
    return span_between(reader, msb, lsb);
  reader.doubt("bad-bits", given, text{"is not [msb:lsb]"});
  return std::nullopt;
}

/// The bits of a field, in any of SVD's three styles. What it leaves unsaid comes from its base.
std::optional<bit_span> read_bits(part_reader& reader, std::optional<bit_span> base) {
  std::optional<bit_span> stated;
  const auto state = [&](bit_span span) {
    if (stated && *stated != span)
      reader.omit("bad-bits", text{"gives its bits in two ways that disagree"});
    stated = stated.value_or(span);
  };
  const auto offset = reader.number(tag::bit_offset, highest_bit);
  const auto width = reader.number(tag::bit_width, highest_bit);
  if (offset || (width && base))
    state({offset ? *offset : base->lsb, width.value_or(base ? base->bits : 1)});
  const auto lsb = reader.number(tag::lsb, highest_bit), msb = reader.number(tag::msb, highest_bit);
  if ((lsb && msb) || ((lsb || msb) && base))
    state(span_between(reader, msb ? *msb : base->lsb + base->bits - 1, lsb ? *lsb : base->lsb));
  if (const property* range = reader.use(tag::bit_range))
    if (const auto span = read_bit_range(reader, *range))
      state(*span);
  // An <lsb>, <msb> or <bitWidth> without its partner must still agree with the bits found above.
  if (stated)
    state({lsb.value_or(stated->lsb), width.value_or(stated->bits)});
  if (stated && msb)
    state({stated->lsb, *msb + 1 - stated->lsb});
  return stated ? stated : base;
}

std::optional<bit_span> derived_bits(part_reader& reader) {
  const auto stands_alone = [](const element& each) {
    return each.find(tag::bit_range) || (each.find(tag::lsb) && each.find(tag::msb)) ||
           (each.find(tag::bit_offset) && each.find(tag::bit_width));
  };
  std::vector<const element*> bases;
  for (const element* each = &reader.source; each->base && !stands_alone(*each); each = each->base)
    bases.push_back(each->base);
  std::ranges::reverse(bases);
  std::optional<bit_span> span;
  for (const element* base : bases) {
    part_reader base_reader{*base, reader.texts, reader.log};
    span = read_bits(base_reader, span);
    reader.omitted = reader.omitted || base_reader.omitted;
  }
  return read_bits(reader, span);
}

/// Gives `target` the `<writeConstraint>` of the part that `reader` reads. False if it has none.
bool read_constraint(part_reader& reader, field& target) {
  if (std::ranges::none_of(reader.source.properties, is_constraint)) {
    target.locked = target.locked || reader.locked;
    return false;
  }
  const auto minimum = reader.number(tag::minimum), maximum = reader.number(tag::maximum);
  if (minimum && maximum && *minimum > *maximum) {
    reader.doubt("bad-range", *reader.source.find(tag::minimum), text{"is above the maximum"});
  } else if (minimum || maximum) {
    target.limit = write_limit::range;
    target.minimum = minimum.value_or(0);
    target.maximum =
        maximum.value_or(std::max(target.minimum, tilehal::detail::low_bits(target.bits)));
  } else if (reader.is_set(tag::use_enumerated_values)) {
    target.limit = write_limit::enumerated;
  } else if (reader.is_set(tag::write_as_read)) {
    target.limit = write_limit::as_read;
  }
  const int kinds = int{minimum || maximum} + int{reader.is_set(tag::use_enumerated_values)} +
                    int{reader.is_set(tag::write_as_read)};
  if (kinds > 1)
    reader.log.note("element-repeated", reader.source,
                    text{"has several kinds of <writeConstraint>; a range comes first, then the "
                         "enumerated values, and the rest are ignored"});
  target.locked = target.locked || reader.locked;
  return true;
}

/// SVD gives no field a reset value, but some vendors state it nowhere else.
void read_reset(part_reader& reader, const element& reg, const field& part, member& owner) {
  const auto value = reader.number(tag::reset_value, tilehal::detail::low_bits(part.bits));
  if (!value)
    return;
  const bool used = reg.find(tag::reset_value) == nullptr && !part.omitted &&
                    set_field_reset(owner, part, *value);
  bool disputed = false;
  for (std::uint32_t i = 0; !used && !part.omitted && i < part.array.instances(); ++i) {
    const std::uint64_t lsb =
        part.lsb + i * std::min<std::uint64_t>(part.array.stride, highest_bit);
    if (const auto stated = reset_of(owner, lsb, part.bits); stated && *stated != *value) {
      owner.reset_unknown |= tilehal::register_bits::mask(static_cast<unsigned>(lsb), part.bits);
      disputed = true;
    }
  }
  reader.log.warn("field-reset", reader.source, *reader.source.find(tag::reset_value),
                  text{"belongs to a register in SVD; ",
                       used       ? "it is used for the field's bits"
                       : disputed ? "the register's disagrees, so these bits count as unknown"
                                  : "the register's is used"});
}

void add_field(const element& source, part_reader& reg, const defaults& inherited, member& owner) {
  part_reader reader{source, reg};
  field result;
  reader.name(result, &result.array);
  const std::optional<bit_span> span = derived_bits(reader);
  if (!reader.omitted && (!span || span->bits == 0))
    reader.omit("bad-bits", text{span ? "has a width of 0" : "does not say which bits it has"});

  const defaults own = reader.refine(inherited);
  if (!span || span->bits == 0) {
    // If the field may be a flag, `modify` cannot know which bits to spare, so lock the register.
    if (own.access.on_write != tilehal::write_effect::stores || own.rights_doubt ||
        own.write_doubt) {
      reg.log.warn("bad-bits", reg.source, text{"has a flag at unknown bits; it is locked"});
      owner.locked = true;
    }
    return;
  }
  result.lsb = static_cast<std::uint32_t>(span->lsb);
  result.bits = static_cast<std::uint32_t>(span->bits);
  const settled_access access = settle_access(reader, own);
  result.access = access.kind;
  result.access_evidence = own.access_evidence;
  result.locked = access.locked;
  if (own.access.writable && !inherited.access.writable && reg.source.find(tag::access) != nullptr)
    reg.log.warn("writable-in-read-only", source,
                 text{"is writable, in a read-only register; the field's access is used"});

  result.enumerators = read_enumerators(source, result.bits, reg.texts, reg.log);
  const bool own_constraint = read_constraint(reader, result);
  if (!own_constraint)
    read_constraint(reg, result);
  if (result.limit == write_limit::enumerated && result.enumerators.empty() &&
      !source.has_shared_values) {
    if (own_constraint)
      reg.log.warn("no-values", source,
                   text{"takes only its enumerated values, but has none; it takes any"});
    result.limit = write_limit::none;
  }
  read_data_type(reader, result);
  result.omitted = reader.omitted;
  read_reset(reader, reg.source, result, owner);
  owner.fields.push_back(std::move(result));
}

/// A derived register's own fields, from `first_own` on, replace the inherited ones that have any
/// of their bits. A read-only and a write-only field are both kept, as two views of those bits.
void drop_replaced(member& reg, std::size_t first_own) {
  const auto mask_of = [](const field& each) {
    return tilehal::description::detail::lies_within(each, tilehal::max_register_bits)
               ? tilehal::description::detail::field_mask(each)
               : 0;
  };
  const auto own = reg.fields.begin() + static_cast<std::ptrdiff_t>(first_own);
  tilehal::register_bits read, written;
  for (auto each = own; each != reg.fields.end(); ++each) {
    read |= each->access.readable ? mask_of(*each) : 0;
    written |= each->access.writable ? mask_of(*each) : 0;
  }
  const auto kept_end = std::remove_if(reg.fields.begin(), own, [&](const field& each) {
    return (each.access.readable && (mask_of(each) & read) != 0) ||
           (each.access.writable && (mask_of(each) & written) != 0);
  });
  tilehal::register_bits inherited;
  for (auto each = reg.fields.begin(); each != kept_end; ++each)
    inherited |= mask_of(*each);
  // Mark the read-only field as the alternate, so that two overlapping writable ones still clash.
  for (auto each = reg.fields.begin(); each != reg.fields.end(); ++each)
    if (!each->access.writable && (mask_of(*each) & (each < own ? written : inherited)) != 0)
      each->alternate = true;
  reg.fields.erase(kept_end, own);
}

}

void read_fields(part_reader& reg, const defaults& inherited, member& target) {
  const std::vector<element*>& children = reg.source.children;
  if (children.size() > limits::fields_per_register)
    refuse_past_limit(reg.source, limits::fields_per_register, "fields in a register");
  target.fields.reserve(children.size());
  // The fields of the oldest base come first, then those of each register derived from it.
  for (std::size_t next = 0; next != children.size();) {
    const std::size_t inherited_fields = target.fields.size();
    for (const element* holder = children[next]->parent;
         next != children.size() && children[next]->parent == holder; ++next)
      if (children[next]->kind == part::field)
        add_field(*children[next], reg, inherited, target);
    if (inherited_fields != 0)
      drop_replaced(target, inherited_fields);
  }
}

void note_unused_constraint(part_reader& reg, const member& target) {
  field whole;
  whole.bits = std::clamp(target.width, 1U, 64U);
  if (!read_constraint(reg, whole) || whole.limit == write_limit::none ||
      (whole.limit == write_limit::range && whole.minimum == 0 &&
       whole.maximum >= tilehal::detail::low_bits(whole.bits)))
    return;
  text message{"has a <writeConstraint> but no field to hold it, so any value may be written"};
  if (whole.limit == write_limit::range)
    message << text{"; an overlay adds one: add ",
                    reg.overlay_path(),
                    " VALUE bits ",
                    whole.bits - 1,
                    ":0 range ",
                    whole.minimum,
                    "..",
                    whole.maximum};
  reg.log.note("constraint-unused", reg.source, message);
}

}
