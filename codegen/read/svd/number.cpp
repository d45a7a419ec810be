#include "read/svd/number.hpp"

#include <charconv>

namespace codegen::svd {
namespace {

bool take(std::string_view& spelling, std::string_view prefix) {
  const bool there = spelling.starts_with(prefix);
  spelling.remove_prefix(there ? prefix.size() : 0);
  return there;
}

/// Sets `value` to `value * factor + addend`, and tells whether that fitted.
bool multiply_add(tilehal::register_bits& value, std::uint32_t factor, std::uint64_t addend) {
  for (std::uint64_t& word : value.words) {
    const std::uint64_t low = (word & 0xffffffff) * factor + addend;
    const std::uint64_t high = (word >> 32) * factor + (low >> 32);
    word = high << 32 | (low & 0xffffffff);
    addend = high >> 32;
  }
  return addend == 0;
}

}

std::optional<number> parse_number(std::string_view spelling) {
  take(spelling, "+");
  const bool binary = take(spelling, "#") || take(spelling, "0b") || take(spelling, "0B");
  const int base = binary ? 2 : take(spelling, "0x") || take(spelling, "0X") ? 16 : 10;
  const std::size_t scale =
      spelling.empty() ? spelling.npos : std::string_view{"kKmMgGtT"}.find(spelling.back());
  if (scale != spelling.npos)
    spelling.remove_suffix(1);
  if (spelling.empty() || spelling.size() > 2 * std::size_t{tilehal::max_register_bits})
    return std::nullopt;

  number result;
  for (const char& letter : spelling) {
    const bool either = binary && (letter == 'x' || letter == 'X');
    unsigned digit = 0;
    if (!either && std::from_chars(&letter, &letter + 1, digit, base).ec != std::errc{})
      return std::nullopt;
    if (result.dont_care >> 63 != 0 ||
        !multiply_add(result.value, static_cast<std::uint32_t>(base), digit))
      return std::nullopt;
    result.dont_care = result.dont_care << 1 | (either ? 1 : 0);
  }
  for (std::size_t power = 0; scale != spelling.npos && power <= scale / 2; ++power)
    if (result.dont_care != 0 || !multiply_add(result.value, 1024, 0))
      return std::nullopt;
  return result;
}

}
