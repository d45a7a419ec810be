#pragma once

#include "guess/clues.hpp"

#include <cstdint>
#include <vector>

namespace codegen::guess {

/// What a rule makes of a field.
enum class verdict : std::uint8_t {
  twin_flag,     ///< it becomes the flag that its register's name says
  suspect,       ///< it becomes a suspect
  read_suspect,  ///< reading it becomes suspect
  clear_command, ///< `check` suggests `w1c`; this and the rest change nothing
  pulse,         ///< `check` suggests `singlepulse`
  wrong_mark,    ///< `check` suggests `rw`
};

/// Whose words `check` quotes for a rule.
enum class quoted : std::uint8_t { nobody, field, owner, relative };

struct rule {
  verdict makes;
  std::string_view reason; ///< as `check` prints it, before the words that it quotes
  quoted quotes;
  bool (*holds)(const field_clues&);
};

/// The weakest of the reasons.
inline constexpr std::string_view beside_a_suspect = "it lies beside a suspect";

/// The first rule with this verdict that holds for `field`, or null.
const rule* first_rule(verdict wanted, const field_clues& field);

/// The clues of each field of a register. A register with no fields has
/// `whole`, which is made to stand for it.
std::vector<field_clues> fields_of(const register_clues& owner, field& whole);

}
