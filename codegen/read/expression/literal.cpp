#include "read/expression/literal.hpp"

#include "read/expression/arithmetic.hpp"

#include <tilehal/description/numbers.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace codegen::expression {
namespace {

namespace description = tilehal::description;
using tilehal::max_register_bits;

class number_reader {
public:
  number_reader(const node& token, dialect language)
      : token_{token}, is_ipxact_{language == dialect::ipxact} {}

  [[nodiscard]] value read() const {
    const std::string_view spelling = token_.text();
    const std::size_t quote = spelling.find('\'');
    return quote == spelling.npos ? plain(spelling)
                                  : based(spelling.substr(0, quote), spelling.substr(quote + 1));
  }

private:
  [[noreturn]] void refuse(std::string_view why) const {
    throw fault{"bad-number", token_.begin, fmt::format("{:.80} {}", token_.text(), why)};
  }

  [[nodiscard]] register_bits digits(std::string_view spelling, unsigned base) const {
    const auto number = description::parse_digits(spelling, base, true);
    if (!number || number->dont_care != 0)
      refuse(fmt::format("is not a whole number of at most {} bits", max_register_bits));
    return number->value;
  }

  [[nodiscard]] value unsized(const register_bits& number) const {
    return {.width = std::max(is_ipxact_ ? 32u : 64u, bit_length(number)), .bits = number};
  }

  [[nodiscard]] value plain(std::string_view spelling) const {
    unsigned scale = 0;
    if (const std::size_t unit = std::string_view{"kmgt"}.find(char(spelling.back() | 0x20));
        is_ipxact_ && unit != std::string_view::npos) {
      scale = 10 * static_cast<unsigned>(unit + 1);
      spelling.remove_suffix(1);
    }
    const std::size_t prefix = spelling.starts_with("0x") || spelling.starts_with("0X") ? 2
                               : is_ipxact_ && spelling.starts_with('#')                ? 1
                                                                                        : 0;
    return unsized(digits(spelling.substr(prefix), prefix != 0 ? 16 : 10) << scale);
  }

  [[nodiscard]] value based(std::string_view size, std::string_view rest) const {
    if (size.empty() && !is_ipxact_)
      refuse("needs its width before the quote, as in 8'hFF");
    if (size.empty() && (rest == "0" || rest == "1")) // fills whatever it is assigned to
      return {.width = 1, .bits = rest == "1" ? ~register_bits{} : register_bits{}};
    const bool is_signed = is_ipxact_ && (rest.front() | 0x20) == 's';
    rest.remove_prefix(is_signed ? 1 : 0);
    const int letter = rest.empty() ? 0 : rest.front() | 0x20;
    const unsigned base = letter == 'h'                 ? 16
                          : letter == 'd'               ? 10
                          : letter == 'o' && is_ipxact_ ? 8
                          : letter == 'b'               ? 2
                                                        : 0;
    if (base == 0)
      refuse("has no base that the language knows");
    rest.remove_prefix(std::min(rest.find_first_not_of(' ', 1), rest.size()));
    register_bits number = digits(rest, base);
    if (size.empty())
      return unsized(number);

    const register_bits stated = digits(size, 10);
    if (stated == 0 || bit_length(stated) > 16)
      refuse("has a width outside 1..65535");
    const auto width = static_cast<std::uint32_t>(stated);
    if (bit_length(number) > width)
      refuse(fmt::format("does not fit in {} bits", width));
    if (is_signed && bit_length(number) == width)
      number |= ~register_bits::mask(0, width);
    return {.width = width, .bits = number};
  }

  const node& token_;
  bool is_ipxact_;
};

}

value number_literal(const node& token, dialect language) {
  return number_reader{token, language}.read();
}

value string_literal(const node& token, description::text_pool& texts) {
  const std::string_view quoted = token.text().substr(1, token.size - 2);
  if (quoted.find('\\') == quoted.npos)
    return {.kind = value_kind::string, .text = quoted};
  description::text plain;
  for (std::size_t i = 0; i < quoted.size(); ++i) {
    if (quoted[i] == '\\' && (quoted[i + 1] == '"' || quoted[i + 1] == '\\'))
      ++i;
    plain << quoted[i];
  }
  return {.kind = value_kind::string, .text = texts.keep(std::move(plain))};
}

}
