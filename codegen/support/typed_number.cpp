#include "support/typed_number.hpp"

#include "support/failure.hpp"

#include <tilehal/description/numbers.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace codegen {
namespace {

std::optional<tilehal::register_bits> exact_number(std::string_view word) {
  const auto pattern = tilehal::description::parse_pattern(word);
  if (!pattern || pattern->dont_care != tilehal::register_bits{})
    return std::nullopt;
  return pattern->value;
}

}

std::optional<tilehal::register_bits> typed_number(std::string_view word, unsigned radix) {
  const bool prefixed = word.starts_with("0x") || word.starts_with("0X");
  const auto as_hex = exact_number((prefixed ? "" : "0x") + std::string{word});
  if (radix == 16)
    return as_hex;
  const auto digits = word.size() - static_cast<std::size_t>(std::ranges::count(word, '_'));
  const bool padded = word.starts_with('0') && (digits == 8 || digits == 16) &&
                      word.find_first_not_of("0123456789_") == word.npos;
  if (radix == 0 && padded && exact_number(word) != as_hex)
    throw usage_error{fmt::format("'{0}' could be decimal or hexadecimal; write 0x{0}, or drop its "
                                  "zeros; write and decode also take --radix 10 or 16",
                                  word)};
  return exact_number(word);
}

std::optional<std::uint64_t> typed_address(std::string_view word, unsigned radix) {
  const auto number = typed_number(word, radix);
  if (!number || !tilehal::description::fits(*number, 64))
    return std::nullopt;
  return number->words[0];
}

}
