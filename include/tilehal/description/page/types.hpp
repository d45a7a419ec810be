#pragma once

#include <tilehal/core/access_kind.hpp>
#include <tilehal/description/model.hpp>
#include <tilehal/description/page/text.hpp>

#include <string_view>

// The vocabulary of AMD's register references, in their pages and in their JSON.
namespace tilehal::inline TILEHAL_ABI::description::detail::page {

/// A Type cell: a code, which the manuals follow with a long form.
struct access_type {
  std::string_view code;
  std::string_view long_form; ///< empty where only the code is known
  access_kind access{};
  evidence known = evidence::stated;
};

inline constexpr access_kind read_only{.writable = false};
inline constexpr access_kind write_only{.readable = false};

inline constexpr access_type access_types[] = {
    {"rw", "Normal read/write"},
    {"ro", "Read-only", read_only},
    {"wo", "Write-only", write_only},
    {"wtc", "Readable, write a 1 to clear", {.on_write = write_effect::one_clears}},
    {"mixed", "Mixed types. See bit-field details."},
    {"raz", "", read_only, evidence::inferred},
    {"rud", "", write_only, evidence::inferred},
    {"clronrd", "", {.writable = false, .on_read = read_effect::clears}, evidence::inferred},
    {"clronwr", "", {.on_write = write_effect::clears}, evidence::inferred},
    {"rwso", "", {.on_write = write_effect::one_sets}, evidence::inferred},
    {"z", "", read_only, evidence::unknown},
    {"sro", "", read_only, evidence::inferred},
    {"srw", "", {}, evidence::inferred},
    {"swo", "", write_only, evidence::inferred},
    {"nsnsro", "", read_only, evidence::inferred},
    {"nsnsrw", "", {}, evidence::inferred},
    {"nsnswo", "", write_only, evidence::inferred},
    {"nssraz", "", read_only, evidence::inferred},
};

/// The lower-case letters that `rest` starts with.
constexpr std::string_view leading_code(std::string_view rest) {
  const char *const from = rest.data(), *const end = from + rest.size();
  const char* to = from;
  while (to != end && is_lower(*to))
    ++to;
  return between(from, to);
}

/// The type with this code, or null.
constexpr const access_type* type_named(std::string_view code) {
  for (const access_type& each : access_types)
    if (each.code == code)
      return &each;
  return nullptr;
}

/// Whether `words`, which follow the code of `type`, say nothing that its own long form does not.
/// "Read/write" may follow "rw", but "Write 1 to clear" may not.
constexpr bool is_long_form_of(const access_type& type, std::string_view words) {
  if (type.long_form.empty())
    return words.empty() || is_upper(words[0]) || is_gap(words[0]);
  const auto take_word = [](std::string_view& rest) {
    const char *from = rest.data(), *const end = from + rest.size();
    while (from != end && !is_word(*from))
      ++from;
    const char* to = from;
    while (to != end && is_word(*to))
      ++to;
    rest = between(to, end);
    return between(from, to);
  };
  for (std::string_view word; !(word = take_word(words)).empty();) {
    std::string_view known = type.long_form;
    while (!equal_ignoring_case(take_word(known), word))
      if (known.empty())
        return false;
  }
  return true;
}

/// Whether `word` is how some manual spells an access: "wtc", "W1C", "rc_w1", "read-only".
constexpr bool looks_like_type(std::string_view word) {
  for (const access_type& each : access_types)
    if (each.code.size() > 1 && each.code != "mixed" && equal_ignoring_case(word, each.code))
      return true;
  for (const std::string_view verb : {"read", "write"})
    if (word.size() > verb.size() + 1 && equal_ignoring_case(word.substr(0, verb.size()), verb))
      return word[verb.size()] == '-' || word[verb.size()] == '/';
  if (word.size() < 2 || word.size() > 8 || (lowered(word[0]) != 'r' && lowered(word[0]) != 'w'))
    return false;
  for (const char each : word)
    if (std::string_view{"rwocst01/_-+"}.find(lowered(each)) == std::string_view::npos)
      return false;
  return !is_one_of(word, {"row", "rows", "root", "roots", "rst", "r0", "r1", "r10", "r11"});
}

/// The message for a Type cell that is not in `access_types`.
constexpr text unknown_type_message(std::string_view cell) {
  return text{'"', cell,
              "\" is not a known type of field; put rw, ro, wo or wtc in its place, and "
              "give any other access in an overlay"};
}

/// Whether a description says "actual -1", in any of the manuals' spacings and with any dash.
constexpr bool says_minus_one(std::string_view summary) {
  for (const char *at = summary.data(), *end = at + summary.size(); at != end; ++at) {
    if (*at != 'a' && *at != 'A')
      continue;
    std::string_view rest = between(at + 1, end);
    if (!take(rest, "ctual") && !take(rest, "CTUAL"))
      continue;
    take(rest, "value");
    const character dash = rest.empty() ? character{} : first_character(rest);
    const bool is_dash =
        dash.code == '-' || (dash.code >= 0x2010 && dash.code <= 0x2015) || dash.code == 0x2212;
    if (take(rest, is_dash ? rest.substr(0, dash.size) : "minus") && rest.starts_with('1') &&
        (rest.size() == 1 || !is_digit(rest[1])))
      return true;
  }
  return false;
}

/// The part of its register's reset value that a field has.
constexpr register_bits reset_of(const member& reg, const field& part) {
  return (reg.reset >> part.lsb) & register_bits::mask(0, part.bits);
}

/// Marks the reset value of a field's bits as unknown.
constexpr void forget_reset(member& reg, const field& part) {
  reg.reset_unknown |= register_bits::mask(part.lsb, part.bits);
}

/// For a field whose reset value disagrees with its register's. Forgets it, and returns the
/// warning.
constexpr diagnostic reset_conflict(member& reg, const field& part) {
  forget_reset(reg, part);
  return {severity::warning, "reset-conflict", part.where,
          text{"the reset value of ", part.name,
               " disagrees with its register's, so it counts as unknown"}};
}

/// Gives a register its width. These buses carry 32 bits at a time, so that is the access width of
/// a register too wide for one access.
constexpr void set_width(member& reg, std::uint32_t width) {
  reg.width = width;
  reg.access_width = width > 64 ? 32 : 0;
}

}
