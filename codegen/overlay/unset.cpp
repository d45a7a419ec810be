#include "overlay/rule.hpp"

#include <tilehal/description/regs/access_words.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace codegen::overlay {
namespace {

using tilehal::write_limit;

/// The on/off setting of `part` that `option` names, or null if it has none.
bool* switch_of(const target& part, std::string_view option) {
  const auto among = [&](std::initializer_list<std::pair<std::string_view, bool*>> switches) {
    const auto* found = std::ranges::find(switches, option, [](auto each) { return each.first; });
    return found != switches.end() ? found->second : nullptr;
  };
  if (option == "omitted")
    return &part.named().omitted;
  if (part.is_field())
    return among({{"alternate", &part.in_field->alternate},
                  {"locked", &part.in_field->locked},
                  {"minus-one", &part.in_field->minus_one},
                  {"msb0", &part.in_field->msb0},
                  {"signed", &part.in_field->is_signed},
                  {"singlepulse", &part.in_field->access.single_pulse}});
  if (part.is_register() && (option != "signed" || part.in_member->fields.empty()))
    return among({{"alternate", &part.in_member->alternate},
                  {"locked", &part.in_member->locked},
                  {"signed", &part.in_member->is_signed},
                  {"counter", &part.in_member->counter},
                  {"shadowed", &part.in_member->shadowed},
                  {"high-first", &part.in_member->high_first}});
  if (option != "alternate" || part.in_enumerator != nullptr)
    return nullptr;
  return part.is_member() ? &part.in_member->alternate : &part.in_module->alternate;
}

/// Removes a field's enum, write limit or run length. False if `option` is none of those.
bool unset_values(field& part, std::string_view option) {
  constexpr std::pair<std::string_view, write_limit> limits[] = {
      {"range", write_limit::range},
      {"enumerated", write_limit::enumerated},
      {"as-read", write_limit::as_read},
      {"always", write_limit::always}};
  for (const auto& [keyword, limit] : limits)
    if (option == keyword) {
      part.limit = part.limit == limit ? write_limit::none : part.limit;
      return true;
    }
  if (option == "run-length")
    part.run_length = 0;
  if (option == "enum") {
    part.shared_enum = {};
    part.enumerators.clear();
  }
  return option == "enum" || option == "run-length";
}

/// Removes one option from `part`. False if `part` can have no such option.
bool unset(edited_device& edited, const target& part, std::string_view option) {
  if (bool* const value = switch_of(part, option)) {
    *value = false;
    // An unknown write effect locks a part too, so unlocking it declares that a write just stores.
    if (option == "locked")
      if (auto& effect =
              (part.is_field() ? part.in_field->access : part.in_member->access).on_write;
          effect == tilehal::write_effect::unknown)
        effect = tilehal::write_effect::stores;
    return true;
  }
  if (part.in_field != nullptr)
    return part.is_field() && unset_values(*part.in_field, option);
  if (const auto* word = std::ranges::find(acts_words, option);
      word != std::end(acts_words) && part.is_register()) {
    // The bits stay the flags that they are.
    if (member& reg = *part.in_member; acts_words[static_cast<std::size_t>(reg.acts_as)] == *word) {
      reg.acts_as = tilehal::alias_kind::none;
      reg.acts_on = {};
    }
    return true;
  }
  if (option == "aliases" && part.is_module()) {
    edited.owner_of(*part.in_module).aliases = {};
    return true;
  }
  if (option != "big-endian" && option != "word-addressed")
    return false;
  for_each_register(edited, part, [&](member& reg) {
    (option == "big-endian" ? reg.big_endian : reg.word_addressed) = false;
  });
  return true;
}

}

void apply_unset(context& rule) {
  rule.read_path();
  std::vector<std::string_view> options;
  do
    options.push_back(rule.words.take("an option to take back").raw);
  while (!rule.words.at_end());
  const std::vector<target> parts = rule.finish() ? rule.targets() : std::vector<target>{};
  for (const std::string_view option : options) {
    if (rule.path().size() == 1 &&
        (option == "aliases" || option == "big-endian" || option == "word-addressed"))
      rule.note_sharing(parts);
    bool applied = parts.empty();
    for (const target& each : parts)
      applied = unset(rule.edited, each, option) || applied;
    if (!applied)
      rule.refuse("overlay-misfit", fmt::format("{} has no option '{}' to take back",
                                                parts.front().named().name, option));
  }
}

}
