#pragma once

#include "guess/rules.hpp"

#include <cstdint>
#include <string>
#include <vector>

// Which access word `check` proposes for a suspect, and how much speaks for it.
namespace codegen::guess {

/// What speaks for an access word, from the least to the most.
enum class footing : std::uint8_t {
  no_sign,   ///< nothing, not even that the field is a flag
  flag_sign, ///< the field looks like a flag, but nothing tells of which kind
  custom,    ///< its neighbours, the rest of its file, or its vendor's other chips
  own_words, ///< its own text, or its register's name or text
  mark,      ///< the file or an overlay states it
};

/// An overlay's access word, and the evidence for it.
struct proposal {
  std::string_view word{};
  std::string reason{};
  footing rests_on = footing::own_words;

  [[nodiscard]] bool is_open() const { return rests_on < footing::custom; }
};

/// What is known or guessed about the flags of one register.
struct register_flags {
  struct flag {
    const field* part; ///< null if the register has no fields
    proposal made;
  };

  const member* reg;
  std::string path;
  std::string role;      ///< its name without numbers or its module's name: "sr" for UART4_SR
  std::string as_twin{}; ///< one line that settles all of it, if it looks like a twin
  std::vector<flag> flags{};
  std::string_view said{}; ///< the word that the text of one of its suspects gives, if any does
  bool only_status = false;
};

inline bool is_suspect(tilehal::access_kind access) {
  return access.on_write == tilehal::write_effect::suspect;
}

inline bool is_marked_flag(tilehal::access_kind access) {
  return access.on_write != tilehal::write_effect::stores &&
         (spared_by_zero(access) || spared_by_one(access));
}

/// Why the rule that was `found` holds for `field`, with the words that it quotes.
std::string reason_of(const rule* found, const field_clues& field);

/// The overlay line that makes `owner` act on the register that its name suggests. Empty if there
/// is none, or if a line cannot spell its name.
std::string twin_line(const register_clues& owner, const std::string& path,
                      std::string_view reason);

/// The suspects and marked flags among the `fields` of one register, each judged by that register
/// alone.
register_flags flags_of(const device& chip, const register_clues& owner,
                        const std::vector<field_clues>& fields, const std::string& path);

/// Improves the weaker guesses among `all` the registers of a file by what is known of the others.
void learn_from_each_other(std::vector<register_flags>& all);

}
