#include "read/systemrdl/settings.hpp"

#include "read/access_tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>

namespace codegen::systemrdl {

using expression::value;
using expression::value_kind;

void settings::assign(const assignment& given, const frame& names) {
  if (given.rule->sets != setting::none)
    entries_[static_cast<std::size_t>(given.rule->sets)] = {&given, &names};
}

void settings::refuse(setting which, std::string_view need) const {
  const assignment& given = *find(which);
  throw fault{"bad-property", (given.value != nullptr ? given.value : given.name)->begin,
              fmt::format("{} must be {}", given.rule->name, need)};
}

value settings::value_of(setting which) const {
  const auto& [given, names] = slot(which);
  return given->value != nullptr ? values_.evaluate(*given->value, *names) : value::boolean(true);
}

bool settings::is_on(setting which) const {
  if (find(which) == nullptr)
    return false;
  const value given = value_of(which);
  if (given.kind != value_kind::number && bears_on_software(which))
    refuse(which, "true or false");
  return given.kind != value_kind::number || given.bits != 0;
}

bool settings::is_true(setting which) const {
  if (find(which) == nullptr)
    return false;
  const value given = value_of(which);
  return given.kind == value_kind::number && given.bits != 0;
}

bool settings::chooses(setting which, std::string_view name) const {
  return find(which) != nullptr && is_on(which) == (find(which)->rule->name == name);
}

std::optional<std::uint64_t> settings::positive(setting which) const {
  const auto& [given, names] = slot(which);
  if (given == nullptr)
    return std::nullopt;
  const std::uint64_t number = given->value != nullptr ? values_.number(*given->value, *names) : 0;
  if (number == 0)
    refuse(which, "a number above 0");
  return number;
}

std::optional<std::uint64_t> settings::power_of_two(setting which, std::uint64_t least) const {
  const std::optional<std::uint64_t> number = positive(which);
  if (number && (*number < least || !std::has_single_bit(*number)))
    refuse(which, fmt::format("a power of two from {} up, and is {}", least, *number));
  return number;
}

std::optional<std::size_t> settings::choice(setting which) const {
  const std::span<const std::string_view> words = keywords_of(which);
  if (find(which) == nullptr)
    return std::nullopt;
  auto word = std::ranges::find(words, find(which)->rule->name); // a short form
  if (word != words.end() && !is_on(which))
    return std::nullopt;
  if (word == words.end())
    if (const value given = value_of(which); given.kind == value_kind::keyword)
      word = std::ranges::find(words, given.text);
  if (word == words.end())
    refuse(which, fmt::format("one of {}", fmt::join(words, ", ")));
  return static_cast<std::size_t>(word - words.begin());
}

std::string_view settings::summary() const {
  for (const setting which : {setting::desc, setting::name}) {
    if (find(which) == nullptr || find(which)->value == nullptr)
      continue;
    const value given = value_of(which);
    if (given.kind != value_kind::string)
      refuse(which, "a string");
    if (!given.text.empty())
      return given.text;
  }
  return {};
}

tilehal::access_kind settings::software_access() const {
  tilehal::access_kind access = access_tables::rights[choice(setting::sw).value_or(0)];
  if (const auto effect = choice(setting::on_read))
    access.on_read = access_tables::on_read[*effect];
  if (const auto effect = choice(setting::on_write))
    access.on_write = access_tables::on_write[*effect];
  access.single_pulse = is_on(setting::single_pulse);
  return access;
}

}
