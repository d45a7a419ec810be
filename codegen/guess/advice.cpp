#include "guess/advice.hpp"

#include "guess/field_pattern.hpp"
#include "guess/rules.hpp"
#include "support/lower_case.hpp"
#include "support/printable.hpp"

#include <tilehal/description/regs/access_words.hpp>
#include <tilehal/description/twins.hpp>

#include <fmt/format.h>

namespace codegen::guess {
namespace {

/// An overlay's access word, and the evidence for it.
struct proposal {
  std::string_view word{};
  std::string reason{};
};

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

std::string_view word_from(const statements& says) {
  if (says.one_clears != says.zero_clears)
    return says.one_clears ? "w1c" : "w0c";
  return says.zero_is_ignored ? "w1c" : says.one_is_ignored ? "w0c" : "";
}

/// Whether a register is the status of a peripheral of ST's first design, or of a copy of one.
/// Nearly all of those flags are cleared by writing 0.
bool is_st_style_status(const device& chip, const register_clues& owner) {
  static constexpr vocabulary families{"stm gd at ch apm py"},
      blocks{"tim timer tmr usart uart i spi wwdg wwdt wwdgt adc rtc ertc"};
  const phrase block = words_of_name(owner.block.whole.name);
  // The later ADC, whose status register is ISR, clears by 1.
  return contains_any(chip.name, {"32"}) && families.has(words_of_name(chip.name).first()) &&
         blocks.has(block.first()) && owner.only_status() &&
         (block.first() != "adc" || owner.name.last() != "isr");
}

/// `neighbours` is what the text of another field of the register says, if any does.
proposal best_guess(const device& chip, const field_clues& field, std::string_view neighbours) {
  const register_clues& owner = field.owner;
  const rule* found = first_rule(verdict::suspect, field);
  const std::string reason = reason_of(found, field);
  if (const std::string_view word = word_from(field.says()); !word.empty())
    return {word, "its text says what a write does: " + quotation(field.part)};
  if (const std::string_view word = word_from(owner.says); !word.empty())
    return {word, reason};
  if (owner.kin.relative != nullptr)
    return {write_effect_words[static_cast<std::size_t>(effect_of_twin(owner.kin.kind))], reason};
  if (owner.of_clears || owner.of_triggers)
    return {owner.of_clears ? "w1c" : "w1s", reason};
  if (reason == beside_a_suspect && !owner.only_status())
    return {"rw", reason};
  if (!neighbours.empty())
    return {neighbours, reason + "; the value is its neighbour's"};
  if (is_st_style_status(chip, owner))
    return {"w0c", reason + "; no text gives the value, but 0 is usual here"};
  return {"w1c", reason + "; no text gives the value"};
}

/// Collects the proposals for the fields of one register, and gives a line for each word.
class register_lines {
public:
  void add(const field& part, proposal made) {
    auto known = std::ranges::find(groups_, made.word, [](auto& each) { return each.made.word; });
    if (known == groups_.end())
      known = groups_.insert(known, {std::move(made)});
    else if (known->made.reason.starts_with(beside_a_suspect))
      known->made = std::move(made);
    known->fields.push_back(&part);
  }

  void print(const member& reg, const std::string& path, std::vector<std::string>& lines) const {
    for (const group& each : groups_)
      lines.push_back(fmt::format("# set {}{} {}  # {}", path,
                                  reg.fields.empty() ? "" : '.' + field_pattern(reg, each.fields),
                                  each.made.word, each.made.reason));
  }

private:
  struct group {
    proposal made; ///< for its first field that has a reason of its own
    std::vector<const field*> fields{};
  };
  std::vector<group> groups_;
};

/// Calls `advise` with the fields of each register that has one whose access is `wanted`.
template <std::predicate<tilehal::access_kind> Wanted, class Advise>
std::vector<std::string> lines_for(const device& chip, Wanted wanted, Advise advise) {
  std::vector<std::string> lines;
  for (const module& block : chip.modules)
    for_each_register(block, [&](register_clues& owner, const std::string& path) {
      const member& reg = owner.reg;
      if (reg.fields.empty() ? !wanted(reg.access)
                             : std::ranges::none_of(reg.fields, wanted, &field::access))
        return;
      field whole;
      advise(owner, fields_of(owner, whole), path, lines);
    });
  return lines;
}

bool is_suspect(tilehal::access_kind access) {
  return access.on_write == tilehal::write_effect::suspect;
}

/// The correction that a rule proposes for `field`; it has no word if there is none.
proposal correction_of(const field_clues& field) {
  const tilehal::access_kind access = field.part.access;
  const auto by = [&](verdict wanted, std::string_view word) {
    const rule* found = first_rule(wanted, field);
    return found != nullptr ? proposal{word, reason_of(found, field)} : proposal{};
  };
  if (!access.writable || access.single_pulse || field.part.omitted || field.is_unused())
    return {};
  if (spared_by_zero(access) || spared_by_one(access))
    return access.readable ? by(verdict::wrong_mark, "rw") : proposal{};
  if (access.on_write != tilehal::write_effect::stores)
    return {};
  return access.readable ? by(verdict::pulse, "singlepulse") : by(verdict::clear_command, "w1c");
}

}
}

namespace codegen {

using namespace guess;

std::vector<std::string> settle_suspects(const device& chip) {
  return lines_for(chip, is_suspect,
                   [&](register_clues& owner, const std::vector<field_clues>& fields,
                       const std::string& path, std::vector<std::string>& lines) {
                     owner.has_suspect = true;
                     std::string_view said;
                     for (const field_clues& each : fields)
                       if (said.empty() && is_suspect(each.part.access))
                         said = word_from(each.says());
                     register_lines proposed;
                     for (const field_clues& each : fields)
                       if (is_suspect(each.part.access))
                         proposed.add(each.part, best_guess(chip, each, said));
                     proposed.print(owner.reg, path, lines);
                   });
}

std::vector<std::string> settle_read_suspects(const device& chip) {
  return lines_for(
      chip,
      [](tilehal::access_kind access) { return access.on_read == tilehal::read_effect::suspect; },
      [](const register_clues&, const std::vector<field_clues>& fields, const std::string& path,
         std::vector<std::string>& lines) {
        if (!fields.empty())
          lines.push_back(
              fmt::format("# set {} rexternal  # {}", path,
                          reason_of(first_rule(verdict::read_suspect, fields[0]), fields[0])));
      });
}

std::vector<std::string> suggest_corrections(const device& chip) {
  return lines_for(
      chip, [](tilehal::access_kind access) { return access.writable; },
      [](const register_clues& owner, const std::vector<field_clues>& fields,
         const std::string& path, std::vector<std::string>& lines) {
        register_lines proposed;
        for (const field_clues& each : fields)
          if (proposal made = correction_of(each); !made.word.empty())
            proposed.add(each.part, std::move(made));
        proposed.print(owner.reg, path, lines);
      });
}

}
