#pragma once

#include <tilehal/description/model.hpp>

#include <cstdint>
#include <string>
#include <string_view>

// How `.regs` spells single words. Messages and other output borrow these spellings.
namespace codegen::regs {

/// `text` in quotes, with escapes for what would end them or the line.
std::string quoted(std::string_view text);

/// A name as one word, in quotes only if it needs them. An array's has its `{0..3}` or `{A,B}`.
std::string name_word(std::string_view name, const tilehal::description::array_shape& array = {});

/// Names as one word, with `|` between them, and `{}` for an array's index.
std::string list_word(const std::vector<std::string_view>& names);

/// What follows the keyword of a `fold` line, up to its summary.
std::string fold_words(const tilehal::description::fold& asked);

/// A number in hexadecimal, with `_` between groups of four if it has more than five digits.
std::string hex_word(const tilehal::register_bits& number);

/// At least `bits` binary digits of `value`, with an `x` for each bit of `dont_care`.
std::string pattern_digits(std::uint64_t value, std::uint64_t dont_care, unsigned bits = 1);

/// An enumerator's value: in binary if it has bits that do not matter.
std::string value_word(const tilehal::description::enumerator& named);

/// A field's bits: "7", or "15:8".
std::string bits_word(std::uint64_t lsb, std::uint32_t bits);

/// The word and the offset of each alias that exists, such as "set" and 0x2000.
std::vector<std::pair<const char*, std::uint64_t>> alias_words(tilehal::alias_offsets aliases);

/// The numbers of an axis: "0..49", "2..3,6..7,10".
std::string set_word(const tilehal::axis& along);

}
