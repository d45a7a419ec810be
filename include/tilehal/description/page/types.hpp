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

/// The type whose code `rest` starts with, or null.
constexpr const access_type* type_at(std::string_view rest) {
  const std::string_view code = leading_code(rest);
  for (const access_type& each : access_types)
    if (each.code == code)
      return &each;
  return nullptr;
}

/// Whether a description says "actual -1", in any of the manuals' spacings.
constexpr bool says_minus_one(std::string_view summary) {
  for (const char *at = summary.data(), *end = at + summary.size(); at != end; ++at) {
    if (*at != 'a' && *at != 'A')
      continue;
    std::string_view rest = between(at + 1, end);
    if (!take(rest, "ctual"))
      continue;
    take(rest, "value");
    const bool minus = take(rest, "-") || take(rest, "\xE2\x80\x93") ||
                       take(rest, "\xE2\x88\x92") || take(rest, "minus");
    if (minus && rest.starts_with('1') && (rest.size() == 1 || !is_digit(rest[1])))
      return true;
  }
  return false;
}

/// The part of its register's reset value that a field has.
constexpr register_bits reset_of(const member& reg, const field& part) {
  return (reg.reset >> part.lsb) & register_bits::mask(0, part.bits);
}

constexpr diagnostic reset_conflict(const field& part) {
  return {severity::warning, "reset-conflict", part.where,
          text{"the reset value of ", part.name, " disagrees with its register's, which is used"}};
}

/// Gives a register its width. These buses carry 32 bits at a time, so that is the access width of
/// a register too wide for one access.
constexpr void set_width(member& reg, std::uint32_t width) {
  reg.width = width;
  reg.access_width = width > 64 ? 32 : 0;
}

}
