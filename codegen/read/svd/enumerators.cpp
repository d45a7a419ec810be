#include "read/svd/enumerators.hpp"

#include "read/svd/number.hpp"
#include "read/svd/part_reader.hpp"

#include <tilehal/description/names.hpp>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace codegen::svd {
namespace {

using tilehal::enum_usage;

void add_enumerator(const element& source, enum_usage usage, std::vector<enumerator>& into,
                    text_pool& texts, defect_log& log) {
  part_reader reader{source, texts, log};
  enumerator result;
  result.usage = usage;
  result.is_default = reader.is_set(tag::is_default);
  const property* given = reader.use(tag::value);
  if (given == nullptr && !result.is_default) {
    reader.omit("element-missing", text{"has no <value>"});
  } else if (given != nullptr) {
    // Vendors mark the value after reset as the default too; it then names that value alone.
    if (std::exchange(result.is_default, false))
      log.warn("default-with-value", source,
               text{"has both <isDefault> and a value; it names that value alone"});
    if (const auto parsed = parse_number(given->content); parsed && parsed->narrow()) {
      result.value = *parsed->narrow();
      result.dont_care = parsed->dont_care;
    } else {
      reader.doubt("bad-number", *given, text{"is no number of up to 64 bits"});
    }
  }
  if (reader.omitted)
    return;
  result.name = !source.name().empty() ? source.name() : given ? given->content : "default";
  result.summary = source.content(tag::description);
  result.where = source.where;
  into.push_back(result);
}

/// The lowest value of `bits` bits that no enumerator names for `usage`.
std::optional<std::uint64_t> unnamed_value(const std::vector<enumerator>& all, enum_usage usage,
                                           std::uint32_t bits) {
  std::unordered_set<std::uint64_t> exact;
  std::vector<const enumerator*> patterns;
  for (const enumerator& each : all) {
    if (each.is_default ||
        (each.usage != usage && each.usage != enum_usage::both && usage != enum_usage::both))
      continue;
    if (each.dont_care == 0)
      exact.insert(each.value);
    else
      patterns.push_back(&each);
  }
  // Patterns with scattered don't-care bits could make the search endless, so it is bounded.
  std::uint64_t value = 0;
  for (std::size_t steps = exact.size() + 4096; steps != 0; --steps, ++value) {
    const auto match = std::ranges::find_if(patterns, [&](const enumerator* each) {
      return (value & ~each->dont_care) == each->value;
    });
    if (match == patterns.end() && !exact.contains(value))
      return value;
    if (match != patterns.end())
      value |= (*match)->dont_care & ~((*match)->dont_care + 1);
    if (value >= tilehal::detail::low_bits(bits))
      break;
  }
  return std::nullopt;
}

/// Gives each default the value that it is written as. Drops it if every value has a name already.
void settle_defaults(std::vector<enumerator>& all, std::uint32_t bits) {
  std::optional<std::optional<std::uint64_t>> by_usage[3];
  for (enumerator& each : all) {
    if (!each.is_default)
      continue;
    auto& known = by_usage[static_cast<int>(each.usage)];
    if (!known)
      known.emplace(unnamed_value(all, each.usage, bits));
    each.value = known->value_or(0);
    each.omitted = !known->has_value();
  }
  std::erase_if(all, [](const enumerator& each) { return each.omitted; });
}

/// SVD lets the read values and the write values repeat a name, but in C++ they share one enum.
void join_read_and_write(std::vector<enumerator>& all, text_pool& texts) {
  std::unordered_map<std::string_view, enumerator*> read_names;
  for (enumerator& each : all)
    if (each.usage == enum_usage::read)
      read_names.emplace(each.name, &each);
  for (enumerator& each : all) {
    const auto twin =
        each.usage == enum_usage::write ? read_names.find(each.name) : read_names.end();
    if (twin == read_names.end())
      continue;
    enumerator& read = *twin->second;
    each.omitted = read.value == each.value && read.dont_care == each.dont_care &&
                   read.is_default == each.is_default;
    if (each.omitted)
      read.usage = enum_usage::both;
    else
      each.identifier = texts.keep(text{each.name, "_write"});
  }
  std::erase_if(all, [](const enumerator& each) { return each.omitted; });
}

}

std::vector<enumerator> read_enumerators(const element& owner, std::uint32_t bits, text_pool& texts,
                                         defect_log& log) {
  std::vector<enumerator> all;
  for (const element* set : owner.children) {
    if (set->kind != part::value_set)
      continue;
    part_reader reader{*set, texts, log};
    constexpr keyword<enum_usage> usages[] = {
        {"read-write", enum_usage::both}, {"read", enum_usage::read}, {"write", enum_usage::write}};
    const enum_usage usage = reader.choice(tag::usage, usages).value_or(enum_usage::both);
    if (reader.omitted)
      continue;
    all.reserve(set->children.size());
    for (const element* value : set->children)
      add_enumerator(*value, usage, all, texts, log);
  }
  settle_defaults(all, bits);
  if (owner.children.size() > 1)
    join_read_and_write(all, texts);
  return all;
}

enumeration read_index_names(const element& names, text_pool& texts, defect_log& log) {
  enumeration result;
  result.name = names.content(tag::header_enum_name);
  if (result.name.empty())
    result.name = texts.keep(without_index(path_of(names)));
  result.where = names.where;
  for (const element* value : names.children)
    add_enumerator(*value, enum_usage::both, result.enumerators, texts, log);
  settle_defaults(result.enumerators, 32);
  return result;
}

}
