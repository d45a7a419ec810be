#pragma once

#include <string>
#include <string_view>
#include <vector>

// The words of a log's line, and what each may mean.
namespace codegen::bringup {

using words = std::vector<std::string>;

/// The words of a line before any comment, in lower case, without a terminal's colour codes. Bytes
/// beyond ASCII, such as those of a byte-order mark or a no-break space, separate words as
/// punctuation does.
words words_of(std::string_view line);

/// The words of each cell of a table's row.
std::vector<words> cells_of(std::string_view line, char separator);

/// Whether `word` is a label or heading for an address, for a value, or for a number of bytes.
bool is_address_label(const std::string& word);
bool is_value_label(const std::string& word);
bool is_size_label(const std::string& word);

/// Whether `word` starts as a hexadecimal number with 0x does.
bool is_prefixed(const std::string& word);

/// Whether `word` could be a number, in some radix.
bool is_numeric(const std::string& word);

/// "read", "write" or "poll" if `word` means that; otherwise empty.
std::string direction_in(const std::string& word);
inline bool is_direction(const std::string& word) { return !direction_in(word).empty(); }

}
