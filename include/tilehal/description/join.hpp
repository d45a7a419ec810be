#pragma once

#include <tilehal/description/check/fields.hpp>
#include <tilehal/description/model.hpp>
#include <tilehal/description/sharing/guesses.hpp>

#include <string_view>

namespace tilehal::inline TILEHAL_ABI::description {

/// Why `low` and `high` cannot become one register; empty if they can. `name` is for the result.
constexpr text obstacle_to_joining(const member& low, const member& high, std::string_view name) {
  if (&low == &high)
    return text{"they are one register"};
  for (const member* half : {&low, &high}) {
    if (half->is_cluster || half->window != 0)
      return text{half->name, " is not a register"};
    if (half->width == 0 || half->width > word_bits(*half) || word_bits(*half) % 8 != 0 ||
        word_bits(*half) > 64)
      return text{half->name, " is not one bus word"};
    for (const field& each : half->fields)
      if (each.run_length != 0 || each.array.count > half->width ||
          !detail::lies_within(each, half->width))
        return text{half->name, '.', each.name, " reaches past its register"};
  }
  if (word_bits(low) != word_bits(high))
    return text{high.name, " has the access width ", word_bits(high), ", not ", word_bits(low)};
  if (low.width != word_bits(low))
    return text{low.name, " has only ", low.width, " bits, which would leave a gap"};
  if (low.array != high.array)
    return text{"they are not arrays of one shape"};
  if ((low.array.count != 0) != (name.find("%s") != name.npos))
    return text{"the new name must have {} if, and only if, they are arrays"};
  if (low.big_endian != high.big_endian || low.word_addressed != high.word_addressed)
    return text{"only one is big-endian, or word-addressed"};
  if (low.shadowed != high.shadowed)
    return text{"only one is shadowed"};
  if (high.offset - low.offset != word_step(low) && low.offset - high.offset != word_step(low))
    return text{"they are not neighbours: they lie at ", hex{low.offset}, " and ",
                hex{high.offset}};
  if (low.big_endian && low.offset < high.offset)
    return text{"they are big-endian, so ", high.name, " must have the lower address"};
  return {};
}

namespace detail {

/// The fields of half a joined register. A register with none counts as one field.
constexpr vector<field> fields_of_half(const member& half) {
  vector<field> fields = half.fields;
  if (fields.empty())
    fields.push_back(whole_field(half));
  for (field& each : fields)
    each.locked = each.locked || half.locked;
  return fields;
}

/// Whether `fields` are a single plain number from bit 0 up.
constexpr bool is_one_number(const vector<field>& fields) {
  const field& only = fields.front();
  return fields.size() == 1 && only.lsb == 0 && only.array.count == 0 && !only.omitted &&
         !only.minus_one && !only.msb0 && only.limit == write_limit::none &&
         only.enumerators.empty() && only.shared_enum.empty();
}

}

/// Joins `low` and `high`, which have no `obstacle_to_joining`, into one register. If each is a
/// plain number, so is the result. Otherwise it has the fields of both, and a field name that both
/// use gets its register's name as a prefix. `named` gives the result its name, and may give it a
/// summary. The result sets, clears or toggles a register only if both halves name that one.
constexpr member joined(const member& low, const member& high, const item& named,
                        text_pool& texts) {
  member whole = low;
  static_cast<item&>(whole) = named;
  whole.summary = named.summary.empty() ? low.summary : named.summary;
  whole.omitted = named.omitted || low.omitted || high.omitted;
  whole.offset = smaller(low.offset, high.offset);
  whole.high_first = high.offset < low.offset;
  whole.access_width = word_bits(low);
  whole.width = low.width + high.width;
  whole.reset = (low.reset & register_bits::mask(0, low.width)) | high.reset << low.width;
  whole.reset_unknown = (low.reset_unknown & register_bits::mask(0, low.width)) | high.reset_unknown
                                                                                      << low.width;
  if (low.acts_as != high.acts_as || low.acts_on != high.acts_on) {
    whole.acts_as = alias_kind::none;
    whole.acts_on = {};
  }
  whole.alternate = low.alternate || high.alternate;
  whole.counter = low.counter || high.counter;
  whole.is_signed = whole.locked = false;
  for (const fold& each : high.folds)
    whole.folds.push_back(each);

  whole.fields = detail::fields_of_half(low);
  vector<field> upper = detail::fields_of_half(high);
  if (field& number = whole.fields.front();
      detail::is_one_number(whole.fields) && detail::is_one_number(upper) &&
      number.bits == low.width &&
      (number.access == upper.front().access ||
       detail::stated_access(number) == detail::stated_access(upper.front()))) {
    detail::share_guesses(number, upper.front());
    number.name = texts.keep(without_index(named.name));
    number.bits += upper.front().bits;
    number.is_signed = upper.front().is_signed;
    number.locked = number.locked || upper.front().locked;
    if (number.bits == whole.width) {
      whole.access = number.access;
      whole.access_evidence = number.access_evidence;
      whole.is_signed = number.is_signed;
      whole.locked = number.locked;
      whole.fields.clear();
    }
    return whole;
  }
  for (field& each : upper) {
    if (field* twin = find_named(whole.fields, each.name); twin != nullptr && !is_reserved(each)) {
      twin->name = texts.keep(text{without_index(low.name), '_', each.name});
      each.name = texts.keep(text{without_index(high.name), '_', each.name});
    }
    each.lsb += low.width;
    whole.fields.push_back(std::move(each));
  }
  return whole;
}

}
