#include "bringup/field_value.hpp"

#include "bringup/name_search.hpp"
#include "bringup/refusal.hpp"
#include "support/suggestions.hpp"
#include "support/typed_number.hpp"

#include <tilehal/core/derive_facts.hpp>
#include <tilehal/core/field_check.hpp>
#include <tilehal/core/refusal_text.hpp>

#include <fmt/format.h>

namespace codegen::bringup {
namespace {

using tilehal::detail::check_value;
using tilehal::detail::fits_in_bits;
using tilehal::detail::range_of_values;
using tilehal::detail::value_problem;

/// The value that `word` names among those that may be written to `field`.
std::uint64_t enumerator_value(const tilehal::layout_spec& layout, const tilehal::field_spec& field,
                               const std::string& word, const std::string& subject) {
  const tilehal::enumerator_spec* best = nullptr;
  suggestions nearest{word};
  for (std::uint32_t i = 0; i < field.enumerators; ++i) {
    const tilehal::enumerator_spec& each = layout.enumerators[field.first_enumerator + i];
    if (each.usage == tilehal::enum_usage::read)
      continue;
    nearest.consider(each.name);
    if (word == each.name || (best == nullptr && fit_of(word, each.name) == fit::whole_in_any_case))
      best = &each;
  }
  if (best == nullptr)
    refuse(subject,
           "'" + word + "' is neither a number nor one of its named values" + nearest.text());
  // A name that a read gives too is a state, which a store to a flag of several bits need not
  // reach.
  if (const auto problem = tilehal::detail::mistake_in_state(layout, field);
      best->usage == tilehal::enum_usage::both && problem != tilehal::detail::mistake::none)
    refuse(subject, tilehal::detail::message_of(problem));
  return best->value;
}

/// Vendors give enumerators names such as `0010` or `16`. Refuses a word that is both a number and
/// the name of an enumerator with another value.
void require_one_meaning(const tilehal::layout_spec& layout, const tilehal::field_spec& field,
                         const std::string& word, const register_bits& number,
                         const std::string& subject) {
  for (std::uint32_t i = 0; i < field.enumerators; ++i) {
    const tilehal::enumerator_spec& each = layout.enumerators[field.first_enumerator + i];
    if (each.usage != tilehal::enum_usage::read &&
        fit_of(word, each.name) >= fit::whole_in_any_case && number != each.value)
      refuse(subject, fmt::format("'{}' is a number, and also the name of the value {:#x}; give "
                                  "the one that you mean with 0x or 0b",
                                  word, each.value));
  }
}

/// Why `field` does not take the number with this magnitude and sign.
value_problem problem_of(const tilehal::layout_spec& layout, const tilehal::field_spec& field,
                         const register_bits& magnitude, bool negative, unsigned excess) {
  if (field.bits > 64)
    return negative ? value_problem::negative : check_value(layout, field, magnitude);
  const std::uint64_t low = magnitude.words[0];
  if (!fits_in_bits(magnitude, 64) || (negative && low > std::uint64_t{1} << 63))
    return value_problem::too_large;
  return negative ? check_value(layout, field, static_cast<std::int64_t>(0 - low), excess)
                  : check_value(layout, field, low, excess);
}

}

register_bits stored_value(const tilehal::layout_spec& layout, const tilehal::field_spec& field,
                           std::string word, unsigned radix, const std::string& subject) {
  const bool is_actual = word.starts_with("actual(") && word.ends_with(')');
  const unsigned excess = is_actual && field.minus_one ? 1 : 0;
  if (is_actual)
    word = word.substr(7, word.size() - 8);
  const bool negative = word.starts_with('-');
  const std::optional<register_bits> number = typed_number(word.substr(negative ? 1 : 0), radix);
  if (!number && !is_actual)
    return enumerator_value(layout, field, word, subject);
  if (number && !is_actual && !negative)
    require_one_meaning(layout, field, word, *number, subject);
  const value_problem problem =
      number ? problem_of(layout, field, *number, negative, excess) : value_problem::too_large;
  if (problem == value_problem::not_enumerated)
    refuse(subject, word + " is none of its named values");
  if (!number || (problem != value_problem::none && field.bits > 64))
    refuse(subject, fmt::format("'{}' is no number of at most {} bits", word, field.bits));
  if (problem != value_problem::none) {
    const auto range = range_of_values(field, excess);
    refuse(subject, field.limit == tilehal::write_limit::always
                        ? fmt::format("it is always written as {:#x}", field.minimum)
                        : fmt::format("{} is outside {}..{}", word, range.least, range.greatest));
  }
  if (field.bits > 64)
    return *number;
  const std::uint64_t low = number->words[0];
  return ((negative ? 0 - low : low) - excess) & tilehal::detail::low_bits(field.bits);
}

}
