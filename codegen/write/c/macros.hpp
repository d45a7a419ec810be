#pragma once

#include <tilehal/core/wide.hpp>
#include <tilehal/description/model.hpp>

#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace codegen::c {

using namespace tilehal::description;

/// One macro of a part.
struct macro {
  std::string suffix; ///< follows the part's name: "_MASK"
  std::string value;
  std::string parameters{}; ///< "(i)", or empty
};

using macros = std::vector<macro>;

/// "0x1fu", or "0x1full" if the value is part of arithmetic that may need 64 bits.
std::string literal(std::uint64_t value, bool long_long = false);

/// Defines the macro that `as_unsigned` uses. An assembler has no casts.
inline constexpr std::string_view unsigned_macro_definition = R"(
#ifndef TILEHAL_UNSIGNED
#ifdef __ASSEMBLER__
#define TILEHAL_UNSIGNED(n) ((n) & 0xffffffff)
#else
#define TILEHAL_UNSIGNED(n) ((unsigned)(n))
#endif
#endif
)";

/// An expression for `number` as an unsigned one, which suits C and an assembler.
inline std::string as_unsigned(const std::string& number) {
  return "TILEHAL_UNSIGNED(" + number + ')';
}

/// Adds the macro `suffix` for some bits of `reg`. C has no literal of over 64 bits, so a wider
/// register gets one for each bus word: `suffix` and "_W0" for the least significant, and so on.
void add_bits(macros& list, const std::string& suffix, const tilehal::register_bits& bits,
              const member& reg);

/// The text of a header, in which no macro is defined twice.
class macro_file {
public:
  explicit macro_file(diagnostics& found) : found_{found} {}

  /// Defines the macros of `part`, whose name is `outer`, an underscore, and `identifier` in upper
  /// case. If one of them exists already, the name gains a number. Returns the name.
  std::string define(const std::string& outer, std::string_view identifier, const item& part,
                     std::string_view comment, const macros& list);

  std::string text; ///< callers may append to it too

private:
  diagnostics& found_;
  std::unordered_set<std::string> defined_;
  std::unordered_map<std::string, unsigned> last_number_;
};

/// An identifier in upper case, with no underscore at either end or beside another.
std::string upper_case_word(std::string_view identifier);

}
