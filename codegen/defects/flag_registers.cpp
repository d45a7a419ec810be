#include "defects/flag_registers.hpp"

#include "support/lower_case.hpp"

#include <tilehal/description/check/fields.hpp>
#include <tilehal/description/names.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace codegen::defects {
namespace {

using namespace tilehal::description;

struct effect_word {
  std::string_view word;
  std::string_view effect;
};

constexpr effect_word effect_words[] = {
    {"set", "w1s"},  {"clear", "w1c"}, {"clr", "w1c"},  {"toggle", "w1t"},
    {"tgl", "w1t"},  {"tog", "w1t"},   {"xor", "w1t"},                   // many vendors
    {"iser", "w1s"}, {"icer", "w1c"},  {"ispr", "w1s"}, {"icpr", "w1c"}, // Arm's NVIC
    {"w1ts", "w1s"}, {"w1tc", "w1c"},                                    // Espressif
    {"psor", "w1s"}, {"pcor", "w1c"},  {"ptor", "w1t"},                  // NXP's Kinetis
    {"ifs", "w1s"},  {"ifc", "w1c"}};                                    // Silicon Labs

bool has_any(std::string_view within, std::initializer_list<std::string_view> pieces) {
  return std::ranges::any_of(pieces, [&](auto piece) { return within.find(piece) != within.npos; });
}

std::vector<const field*> writable_fields(const member& reg) {
  std::vector<const field*> fields;
  for (const field& each : reg.fields)
    if (each.access.writable && detail::has_cpp_name(each))
      fields.push_back(&each);
  return fields;
}

bool is_one_bit(const field* each) { return each->bits == 1; }

/// Whether a field could hold a flag in each bit. It cannot if anything marks it as one number.
bool may_be_flags(const field* each) {
  return each->bits == 1 ||
         (each->enumerators.empty() && each->shared_enum.empty() && !each->is_signed &&
          !each->minus_one && each->limit == tilehal::write_limit::none);
}

/// Whether `plain` has a field at the bits of each of `fields`.
bool mirrors(const member& plain, const std::vector<const field*>& fields) {
  return std::ranges::all_of(fields, [&](const field* each) {
    return std::ranges::any_of(plain.fields, [&](const field& other) {
      return other.lsb == each->lsb && other.bits == each->bits;
    });
  });
}

/// The parts of a register's name such as ROUTE_SET, and the neighbours that share its stem.
struct relatives {
  std::string_view stem;         ///< "route"
  effect_word suffix;            ///< "set"
  const member* plain = nullptr; ///< ROUTE
  bool has_opposite = false;     ///< ROUTE_CLR
};

/// Whether each bit of `reg` is a flag. ROUTE_SET with a channel's number in it is a setting.
bool holds_flags(const member& reg, const relatives& known) {
  const std::vector<const field*> fields = writable_fields(reg);
  if (!fields.empty() && std::ranges::all_of(fields, is_one_bit))
    return true;
  if (!known.has_opposite) // TIME_SET beside TIME loads a number
    return known.suffix.effect != "w1s" && fields.size() <= 1 &&
           std::ranges::all_of(fields, may_be_flags);
  if (known.plain != nullptr && mirrors(*known.plain, fields))
    return true;
  if (!std::ranges::all_of(fields, may_be_flags))
    return false;
  if (fields.empty() || has_any(known.stem, {"inten", "status"}))
    return true;
  // One wide field has a bit for each pin or channel, if it is named after its register.
  const std::string name = lower_case(fields[0]->name);
  return fields.size() == 1 &&
         (fields[0]->bits >= 16 || has_any(name, {known.stem, known.suffix.word}));
}

/// Whether the name or the description says by itself that writing 1 clears a flag: ST's ICR and
/// IFCR, or Microchip's INTFLAG. Other vendors' ICR is a control or a capture register.
bool clears_flags(const member& reg, const std::string& name) {
  const std::vector<const field*> fields = writable_fields(reg);
  if (!std::ranges::all_of(fields, may_be_flags))
    return false;
  if (has_any(name, {"intflag"}))
    return true;
  if (!has_any(name, {"icr", "fcr", "scr", "cfr", "clr", "clear"}))
    return false;

  const auto says_clear = [](const item* each) {
    return has_any(lower_case(each->summary), {"clear"});
  };
  const bool single_bits = !fields.empty() && std::ranges::all_of(fields, is_one_bit);
  const std::string summary = lower_case(reg.summary);
  if (has_any(summary, {"clear"}))
    return (has_any(summary, {"interrupt", "flag", "status"}) || has_any(name, {"icr", "ifcr"})) &&
           !has_any(summary,
                    {"on read", "by read", "read to", "read-to", "zero", "auto", "mask"}) &&
           std::ranges::all_of(fields, [&](const field* each) {
             return each->bits == 1 || fields.size() == 1 || says_clear(each);
           });
  const std::string_view last_word = std::string_view{name}.substr(name.rfind('_') + 1);
  return single_bits && (last_word == "icr" || last_word.ends_with("ifcr")) &&
         (summary.empty() || summary == name || std::ranges::all_of(fields, says_clear));
}

}

bool says_one_clears(std::string_view description) {
  // The phrase is looked for among the words that matter, each in one form.
  constexpr std::pair<std::string_view, std::string_view> forms[] = {
      {"writing", "write"}, {"writes", "write"}, {"one", "1"},     {"clears", "clear"},
      {"cleared", "clear"}, {"a", ""},           {"bit", ""},      {"by", ""},
      {"it", ""},           {"logic", ""},       {"software", ""}, {"this", ""},
      {"to", ""},           {"will", ""}};
  const std::string all = lower_case(description);
  std::string words = " ";
  for (std::size_t start = 0, end = 0; start < all.size(); start = end + 1) {
    end = std::min(all.find_first_of(" .,;:()'\"", start), all.size());
    std::string_view word = std::string_view{all}.substr(start, end - start);
    for (const auto& [written, form] : forms)
      word = word == written ? form : word;
    words.append(word).append(word.empty() ? "" : " ");
    if (end < all.size() && (all[end] == '.' || all[end] == ';'))
      words += ". ";
  }
  return has_any(words, {" write 1 clear ", " clear write 1 "});
}

flag_registers::flag_registers(const std::vector<member>& neighbours) {
  for (const member& each : neighbours)
    by_name_.emplace(lower_case(each.name), &each);
}

std::string_view flag_registers::effect_of(const member& reg) const {
  const std::string name = lower_case(reg.name);
  if (name.starts_with("tasks_")) // on Nordic's chips, these start something
    return {};
  const std::string_view effect = effect_beside_neighbours(reg, name);
  return effect.empty() && clears_flags(reg, name) ? "w1c" : effect;
}

std::string_view flag_registers::effect_beside_neighbours(const member& reg,
                                                          const std::string& name) const {
  for (const effect_word& suffix : effect_words) {
    const std::size_t at = name.rfind(suffix.word);
    if (at == name.npos)
      continue;
    const std::string before = name.substr(0, at), after = name.substr(at + suffix.word.size());
    relatives known{std::string_view{before}.substr(0, at - (before.ends_with('_') ? 1 : 0)),
                    suffix};
    for (const effect_word& other : effect_words)
      known.has_opposite = known.has_opposite ||
                           (other.effect != suffix.effect &&
                            by_name_.contains(fmt::format("{}{}{}", before, other.word, after)));
    const bool whole_word = !before.ends_with("re") && !before.ends_with("off") &&
                            after.find_first_not_of("0123456789[%s]") == after.npos;
    if (const auto plain = by_name_.find(fmt::format("{}{}", known.stem, after));
        whole_word && plain != by_name_.end())
      known.plain = plain->second;
    if ((known.has_opposite || known.plain != nullptr) && holds_flags(reg, known))
      return suffix.effect;
  }
  return {};
}

}
