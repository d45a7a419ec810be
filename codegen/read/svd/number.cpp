#include "read/svd/number.hpp"

#include <tilehal/description/numbers.hpp>

#include <charconv>

namespace codegen::svd {
namespace {

/// Reads the forms that nearly every number has: decimal or `0x` digits, of up to 64 bits.
std::optional<std::uint64_t> common_number(std::string_view spelling) {
  const bool is_hex = spelling.size() > 2 && spelling[0] == '0' && spelling[1] == 'x';
  const char* const end = spelling.data() + spelling.size();
  std::uint64_t value = 0;
  const auto [stop, error] =
      std::from_chars(spelling.data() + (is_hex ? 2 : 0), end, value, is_hex ? 16 : 10);
  return error == std::errc{} && stop == end ? std::optional{value} : std::nullopt;
}

bool take(std::string_view& spelling, std::string_view prefix) {
  const bool there = spelling.starts_with(prefix);
  spelling.remove_prefix(there ? prefix.size() : 0);
  return there;
}

/// Takes a scale from the end of `spelling`, and returns its power of 2.
unsigned take_scale(std::string_view& spelling) {
  const std::size_t letter =
      spelling.empty() ? spelling.npos : std::string_view{"kKmMgGtT"}.find(spelling.back());
  if (letter == spelling.npos)
    return 0;
  spelling.remove_suffix(1);
  return static_cast<unsigned>(10 * (letter / 2 + 1));
}

}

std::optional<number> parse_number(std::string_view spelling) {
  using tilehal::description::fits;
  if (const auto value = common_number(spelling))
    return number{*value};
  take(spelling, "+");
  const bool binary = take(spelling, "#") || take(spelling, "0b") || take(spelling, "0B");
  const unsigned base = binary ? 2 : take(spelling, "0x") || take(spelling, "0X") ? 16 : 10;
  const unsigned scale = take_scale(spelling);
  const auto digits = tilehal::description::parse_digits(spelling, base);
  if (!digits || !fits(digits->dont_care, scale == 0 ? 64 : 0) ||
      !fits(digits->value, tilehal::max_register_bits - scale))
    return std::nullopt;
  return number{digits->value << scale, digits->dont_care.words[0]};
}

}
