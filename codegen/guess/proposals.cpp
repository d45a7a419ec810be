#include "guess/proposals.hpp"

#include "support/lower_case.hpp"
#include "support/overlay_path.hpp"
#include "support/printable.hpp"

#include <tilehal/description/regs/access_words.hpp>
#include <tilehal/description/twins.hpp>

#include <fmt/format.h>

#include <map>
#include <tuple>

namespace codegen::guess {
namespace {

/// A part's words in quotes: the sentence about writing if there is one, or else the first.
std::string quotation(const item& source) {
  constexpr std::size_t longest = 72;
  std::string_view words = source.summary.empty() ? source.name : source.summary;
  if (const std::size_t at = lower_case(words).find("writ"); at != words.npos) {
    const std::size_t stop = words.rfind(". ", at);
    std::size_t start = stop == words.npos ? 0 : stop + 2;
    if (at - start > longest / 2)
      start = std::min(words.find(' ', at - longest / 3) + 1, at);
    words.remove_prefix(start);
  }
  words = words.substr(0, words.find(". "));
  const bool cut = words.size() > longest;
  if (cut)
    words = words.substr(0, std::min(words.rfind(' ', longest), longest));
  return fmt::format("\"{}{}\"", printable(words), cut ? "..." : "");
}

std::string_view word_from(const statements& says) {
  if (says.one_clears != says.zero_clears)
    return says.one_clears ? "w1c" : "w0c";
  return says.zero_is_ignored ? "w1c" : says.one_is_ignored ? "w0c" : "";
}

std::string_view word_for(tilehal::write_effect effect) {
  return write_effect_words[static_cast<std::size_t>(effect)];
}

/// Whether a register is the status of a peripheral of ST's first design, or of a copy of one.
/// Nearly all of those flags are cleared by writing 0.
bool is_st_style_status(const device& chip, const register_clues& owner) {
  static constexpr vocabulary families{"stm gd at ch apm py"},
      blocks{"tim timer tmr usart uart i spi wwdg wwdt wwdgt adc rtc ertc"};
  const phrase block = words_of_name(owner.block.whole.name);
  // The later designs call it ISR, and only their RTC kept the custom. The name must agree with the
  // title, since ST's files also give "Status register" to TIMEOUTR.
  return contains_any(chip.name, {"32"}) && families.has(words_of_name(chip.name).first()) &&
         blocks.has(block.first()) && owner.only_status() &&
         contains_any(owner.name.last(), {"sr", "st", "intf"}) &&
         (block.first() == "rtc" || owner.name.last() != "isr");
}

/// The word for a flag in an endpoint register of ST's USB device; empty for any other field.
std::string_view endpoint_word(const field_clues& field) {
  static constexpr vocabulary transfers{"ctr vt ctrrx ctrtx vtrx vttx"},
      toggles{"dtog dtogrx dtogtx stat statrx stattx"};
  const auto is_data_toggle = [](const auto& each) {
    return lower_case(each.name).starts_with("dtog");
  };
  const std::string_view name = field.name.first();
  if ((!transfers.has(name) && !toggles.has(name)) ||
      std::ranges::none_of(field.owner.reg.fields, is_data_toggle))
    return "";
  return toggles.has(name) ? "w1t" : "w0c";
}

/// `neighbours` is what the text of another field of the register says, if any does.
proposal best_guess(const device& chip, const field_clues& field, std::string_view neighbours) {
  const register_clues& owner = field.owner;
  const std::string reason = reason_of(first_rule(verdict::suspect, field), field);
  if (const std::string_view word = word_from(field.says()); !word.empty())
    return {word, "its text says what a write does: " + quotation(field.part)};
  if (const std::string_view word = word_from(owner.says); !word.empty())
    return {word, reason};
  if (owner.kin.relative != nullptr)
    return {word_for(effect_of_twin(owner.kin.kind)), reason};
  if (owner.of_clears || owner.of_triggers)
    return {owner.of_clears ? "w1c" : "w1s", reason};
  if (const std::string_view word = endpoint_word(field); !word.empty())
    return {word, reason + "; no text gives the value, but ST's USB has it so", footing::custom};
  if (reason == beside_a_suspect && !owner.only_status())
    return {"rw", reason, footing::no_sign};
  if (!neighbours.empty())
    return {neighbours, reason + "; the value is its neighbour's", footing::custom};
  if (is_st_style_status(chip, owner))
    return {"w0c", reason + "; no text gives the value, but 0 is usual here", footing::custom};
  return {field.requests_a_condition() ? "w1s" : "w1c", reason, footing::flag_sign};
}

/// Whether most fields of the smaller register have the same name and place in the other.
bool have_like_layouts(const member& a, const member& b) {
  const auto shared = std::ranges::count_if(a.fields, [&](const field& ours) {
    return std::ranges::any_of(b.fields, [&](const field& theirs) {
      return ours.lsb == theirs.lsb && ours.name == theirs.name;
    });
  });
  return shared >= 2 && 2 * shared > std::min(std::ssize(a.fields), std::ssize(b.fields));
}

/// Gives each flag the guess of the same bit in a sibling, such as UART4.SR is to USART1.SR, if
/// more speaks for that one. A flag's own words are never overruled.
void share_among_siblings(std::vector<register_flags>& all) {
  using flag = register_flags::flag;
  const auto key_of = [](const register_flags& owner, const flag& each) {
    return std::tuple{std::string_view{owner.role}, each.part->name, each.part->lsb,
                      each.part->bits};
  };
  std::map<std::invoke_result_t<decltype(key_of), register_flags, flag>,
           std::pair<const register_flags*, const flag*>>
      best;
  for (const register_flags& owner : all)
    for (const flag& each : owner.flags)
      if (each.part != nullptr)
        if (auto& known = best[key_of(owner, each)];
            known.second == nullptr || known.second->made.rests_on < each.made.rests_on)
          known = {&owner, &each};
  for (register_flags& owner : all)
    for (flag& each : owner.flags) {
      if (each.part == nullptr || each.made.rests_on >= footing::own_words)
        continue;
      const auto [sibling, model] = best.at(key_of(owner, each));
      if (model->made.rests_on > each.made.rests_on && have_like_layouts(*owner.reg, *sibling->reg))
        each.made = {model->made.word, "it is like the same bit of " + sibling->path,
                     std::min(model->made.rests_on, footing::custom)};
    }
}

/// If the texts of several registers say how flags are cleared, and no flag in the file is cleared
/// in the other way, gives that word to the open flags of its status registers.
void follow_custom_of_file(std::vector<register_flags>& all) {
  constexpr std::ptrdiff_t several = 3;
  for (const auto& [word, other] : {std::pair{"w1c", "w0c"}, {"w0c", "w1c"}}) {
    const auto dissents = [opposite = other](const register_flags::flag& each) {
      return !each.made.is_open() && each.made.word == opposite;
    };
    if (std::ranges::count(all, std::string_view{word}, &register_flags::said) < several ||
        std::ranges::any_of(all,
                            [&](auto& each) { return std::ranges::any_of(each.flags, dissents); }))
      continue;
    for (register_flags& owner : all)
      for (auto& [part, made] : owner.flags)
        if (owner.only_status && made.is_open())
          made = {word, made.reason + "; the value is that of the file's other flags",
                  footing::custom};
  }
}

}

std::string reason_of(const rule* found, const field_clues& field) {
  if (found == nullptr)
    return "its description says so";
  switch (found->quotes) {
    case quoted::field: return fmt::format("{} {}", found->reason, quotation(field.part));
    case quoted::owner: return fmt::format("{} {}", found->reason, quotation(field.owner.reg));
    case quoted::relative:
      return fmt::format("{} {}", found->reason, printable(field.owner.kin.relative->name));
    case quoted::nobody: break;
  }
  return std::string{found->reason};
}

std::string twin_line(const register_clues& owner, const std::string& path,
                      std::string_view reason) {
  if (owner.kin.served == nullptr || owner.reg.acts_as != tilehal::alias_kind::none)
    return {};
  const std::string served = overlay::path_step(owner.kin.served->name);
  if (served.find('?') != served.npos)
    return {};
  return fmt::format("# set {} {} {}  # {}", path,
                     acts_words[static_cast<std::size_t>(owner.kin.kind)], served, reason);
}

register_flags flags_of(const device& chip, const register_clues& owner,
                        const std::vector<field_clues>& fields, const std::string& path) {
  const std::string_view start = owner.name.first();
  const bool prefixed = !start.empty() && start == words_of_name(owner.block.whole.name).first();
  register_flags found{&owner.reg, path,
                       std::string{(prefixed ? owner.name.after(start) : owner.name).text()}};
  found.only_status = owner.only_status();
  for (const field_clues& each : fields)
    if (found.said.empty() && is_suspect(each.part.access))
      found.said = word_from(each.says());
  bool like_a_twin = owner.kin.relative != nullptr;
  for (const field_clues& each : fields) {
    const tilehal::access_kind access = each.part.access;
    const field* part = owner.reg.fields.empty() ? nullptr : &each.part;
    if (is_suspect(access))
      found.flags.push_back({part, best_guess(chip, each, found.said)});
    else if (is_marked_flag(access))
      found.flags.push_back({part, {word_for(access.on_write), "", footing::mark}});
    if (like_a_twin && access.writable && !is_reserved(each.part))
      like_a_twin = is_suspect(access) &&
                    found.flags.back().made.word == word_for(effect_of_twin(owner.kin.kind));
  }
  if (like_a_twin && !found.flags.empty())
    found.as_twin = twin_line(owner, path, found.flags.front().made.reason);
  return found;
}

void learn_from_each_other(std::vector<register_flags>& all) {
  follow_custom_of_file(all);
  share_among_siblings(all);
}

}
