#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The words of a log's line, and what each may mean.
namespace codegen::bringup {

using words = std::vector<std::string>;

/// The words of `text`, in lower case. Punctuation separates them, and so do bytes beyond ASCII,
/// such as those of a no-break space.
words words_of(std::string_view text);

/// Whether `text` has a sign that `words_of` would drop although it may change a number, as in
/// `~0x10` or `+= 1`. Quotes, brackets and the marks that only separate are no such signs.
bool has_operator(std::string_view text);

/// Whether `word` starts with 0x, after any sign.
bool has_hex_prefix(const std::string& word);

/// Whether any word of `line` starts with 0x.
bool has_hex_number(const words& line);

/// Whether `word` is meant as a number in some radix, even one that cannot be read, such as 8'hff.
bool is_numeric(const std::string& word);

/// The number that `word` spells. Without 0x, it is in `radix`, and if that is 0 it must be a
/// single digit. Throws `bad_line`.
std::uint64_t number_in(const std::string& word, unsigned radix);

/// "read", "write" or "poll" if `word` means that; otherwise empty.
std::string_view direction_in(const std::string& word);

/// The direction that `word` must mean. Throws `bad_line` if it means none.
std::string_view stated_direction(const std::string& word);

}
