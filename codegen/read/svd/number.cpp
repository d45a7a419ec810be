#include "read/svd/number.hpp"

#include <tilehal/description/numbers.hpp>

namespace codegen::svd {
namespace {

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
