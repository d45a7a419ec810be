#include "bringup/assignments.hpp"

#include "support/failure.hpp"
#include "support/suggestions.hpp"

#include <tilehal/access/write_plan.hpp>
#include <tilehal/description/numbers.hpp>

#include <fmt/core.h>

#include <map>

namespace codegen::bringup {
namespace {

namespace description = tilehal::description;
using tilehal::write_problem;

[[noreturn]] void refuse(const std::string& subject, const std::string& problem) {
  throw std::runtime_error{subject + ": " + problem};
}

void require_none(write_problem problem, const std::string& subject, const char* culprit = "") {
  constexpr const char* advice = "; name that field too, or reset the others with --no-read";
  switch (problem) {
    case write_problem::none: return;
    case write_problem::read_only: refuse(subject, "it is read-only");
    case write_problem::locked:
      refuse(subject, "it is reserved, or locked because its description is defective");
    case write_problem::only_as_read: refuse(subject, "it may only be written as it was read");
    case write_problem::read_has_effect:
      refuse(subject, fmt::format("keeping its other fields takes a read, which has a side effect "
                                  "on {}; name them all, or reset them with --no-read",
                                  culprit));
    case write_problem::kept_bit_unreadable:
      refuse(subject,
             *culprit == '\0'
                 ? "it cannot be read, so its other bits cannot be kept; use --no-read"
                 : fmt::format("{} cannot be read, so it cannot be kept{}", culprit, advice));
    case write_problem::no_harmless_value:
      refuse(subject, fmt::format("any write changes {}{}", culprit, advice));
  }
}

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
  return best->value;
}

/// Vendors call values `0010` or `16`. Such a word is refused where name and number differ.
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

/// The bits, from bit 0, that `word` stores in `field`.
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
  if (!number || (field.bits > 64 && (negative || !description::fits(*number, field.bits))))
    refuse(subject, fmt::format("'{}' is no number of at most {} bits", word, field.bits));
  if (field.bits > 64)
    return *number;

  const std::int64_t least = field.least() + excess;
  const std::uint64_t greatest = field.greatest() + excess, size = number->words[0];
  const std::uint64_t bits = negative ? 0 - size : size;
  const auto below_zero = static_cast<std::int64_t>(bits);
  const bool fits = negative
                        ? below_zero <= 0 && tilehal::detail::in_range(below_zero, least, greatest)
                        : tilehal::detail::in_range(size, least, greatest);
  if (!fits || !description::fits(*number, 64))
    refuse(subject, fmt::format("{} is outside {}..{}", word, least, greatest));
  const register_bits stored = register_bits{bits - excess} & register_bits::mask(0, field.bits);
  if (field.limit == tilehal::write_limit::enumerated && field.enumerators != 0 &&
      enumerator_of(layout, field, stored.words[0], tilehal::enum_usage::write) == nullptr)
    refuse(subject, word + " is none of its named values");
  return stored;
}

void add_bits(planned_write& write, const register_bits& mask, const register_bits& bits,
              const std::string& subject) {
  if ((write.named & mask) != register_bits{})
    refuse(subject, "its bits are given twice");
  write.named |= mask;
  write.value |= bits;
}

/// A register's whole value is stored as it is, like the library's `unsafe_write`.
void assign_whole(planned_write& write, const std::vector<decoded_field>& fields,
                  const std::string& word, unsigned radix) {
  const register_site& site = write.found.site;
  const std::string subject = write.found.name();
  for (const decoded_field& each : fields)
    if (each.spec->locked)
      require_none(write_problem::locked, subject);
  if (!classify_bits(site.module->layout, *site.node).writable)
    require_none(write_problem::read_only, subject);
  const std::optional<register_bits> value = typed_number(word, radix);
  if (!value || !description::fits(*value, site.node->width))
    refuse(subject, fmt::format("'{}' is no number of at most {} bits", word, site.node->width));
  add_bits(write, ~register_bits{}, *value, subject);
}

void assign(planned_write& write, const catalog& device, const match& target,
            const std::string& word) {
  const std::vector<decoded_field> fields = device.fields_of(target.site);
  if (target.fields.empty() && !fields.at(0).name.empty())
    return assign_whole(write, fields, word, device.radix());
  for (const decoded_field& each : fields) {
    if (!target.wants(each))
      continue;
    const std::string subject = target.name() + (each.name.empty() ? "" : '.' + each.name);
    require_none(problem_of_naming(*each.spec), subject);
    return add_bits(
        write, each.mask(),
        stored_value(target.site.module->layout, *each.spec, word, device.radix(), subject)
            << each.lsb,
        subject);
  }
}

struct assignment {
  std::string name, value;
};

/// `word`, or if it is an address, the name of the register that starts there.
std::string as_name(const catalog& device, const std::string& word) {
  if (!device.address_in(word))
    return word;
  const match found = device.find_one(word, true);
  return word_name(found.site, found.site.address + found.access_offset());
}

/// A name or address alone is the register of the fields after it, or takes the number after it.
std::vector<assignment> assignments_in(const catalog& device,
                                       const std::vector<std::string>& words) {
  std::vector<assignment> all;
  std::string scope;
  bool pending = false;
  for (const std::string& word : words) {
    const std::size_t equals = word.rfind('=');
    if (equals != word.npos) {
      const std::string name = word.substr(0, equals);
      const bool in_scope = !scope.empty() && name.find('.') == name.npos;
      if (pending && !in_scope)
        break;
      all.push_back({in_scope ? fmt::format("{}.{}", as_name(device, scope), name) : name,
                     word.substr(equals + 1)});
    } else if (pending) {
      all.push_back({std::exchange(scope, ""), word});
    } else {
      scope = word;
    }
    pending = equals == word.npos && !pending;
  }
  if (pending)
    throw usage_error{"'" + scope + "' has no value: give FIELD=VALUE after it, or a value"};
  return all;
}

void complete(planned_write& write, bool as_modify) {
  if (write.named == ~register_bits{}) // a whole value, with the bits that are in no field
    return;
  const register_site& site = write.found.site;
  const tilehal::write_plan plan = (as_modify ? tilehal::plan_modify : tilehal::plan_write)(
      site.module->layout, *site.node, write.named);
  require_none(plan.problem, write.found.name(), plan.culprit != nullptr ? plan.culprit->name : "");
  write.value |= plan.fill;
  write.keep = plan.keep & register_bits::mask(0, access_bits(site));
  write.reads = plan.reads;
}

}

std::vector<planned_write> plan_writes(const catalog& device, const std::vector<std::string>& words,
                                       bool as_modify) {
  std::vector<planned_write> writes;
  std::multimap<std::uint64_t, std::size_t> by_address; // the index of each write
  for (const auto& [name, value] : assignments_in(device, words)) {
    const match target = device.find_one(name, true);
    if (!target.spelt_out)
      refuse(name, "write takes the name of a register or field, not a pattern or a module");
    const std::uint64_t offset = target.access_offset();
    const auto is_same = [&](const planned_write& each) {
      return each.found.site.address + each.offset == target.site.address + offset &&
             each.found.site.node == target.site.node && each.found.tiles == target.tiles;
    };
    if (writes.empty() || !is_same(writes.back())) {
      const auto [first, last] = by_address.equal_range(target.site.address + offset);
      if (std::any_of(first, last, [&](const auto& each) { return is_same(writes[each.second]); }))
        refuse(target.name(), "one register's assignments must be next to each other");
      by_address.emplace(target.site.address + offset, writes.size());
      writes.push_back({target, offset});
    }
    assign(writes.back(), device, target, value);
  }
  for (planned_write& each : writes)
    complete(each, as_modify);
  return writes;
}

}
