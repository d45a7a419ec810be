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

/// Whether `word` is a label or heading for an address, for a value, or for a width.
bool is_address_label(const std::string& word);
bool is_value_label(const std::string& word);
bool is_size_label(const std::string& word);

/// Whether `word` starts with 0x, after any sign.
bool has_hex_prefix(const std::string& word);

/// Whether any word of `line` starts with 0x.
bool has_hex_number(const words& line);

/// Whether `word` is meant as a number in some radix, even one that cannot be read, such as 8'hff.
bool is_numeric(const std::string& word);

/// The number that `word` spells. Without 0x, it is in `radix`, and if that is 0 it must be a
/// single digit. Throws `bad_line`.
std::uint64_t number_in(const std::string& word, unsigned radix);

/// The mask of the bits in an access whose size is given as `word`. A size of 8 may mean bits or
/// bytes, so it gives all ones, and no field is hidden.
std::uint64_t mask_of_size(const std::string& word);

/// "read", "write" or "poll" if `word` means that; otherwise empty.
std::string_view direction_in(const std::string& word);
inline bool is_direction(const std::string& word) { return !direction_in(word).empty(); }

}
