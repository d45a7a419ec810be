#include "log_words.hpp"

#include <algorithm>
#include <cctype>

namespace codegen::bringup {
namespace {

/// `line` without its comment and its control sequences, such as "\e[1;32m".
std::string plain_text(std::string_view line) {
  const bool numbers_rows = line.starts_with("#,") || line.starts_with("#;"); // a table's heading
  std::string text{line.substr(0, line.find('#', numbers_rows ? 1 : 0))};
  for (std::size_t at = 0; (at = text.find("\x1b[", at)) != text.npos;)
    text.erase(at, std::min(text.find_first_not_of("0123456789;:?", at + 2), text.size()) + 1 - at);
  return text;
}

bool is_hex_digit(char each) { return std::isxdigit(static_cast<unsigned char>(each)) != 0; }

}

words words_of(std::string_view line) {
  const std::string text = plain_text(line);
  words all(1);
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char each = text[i];
    const auto code = static_cast<unsigned char>(each);
    const bool minus = each == '-' && all.back().empty(); // part of a number, but not of "->"
    if (std::isalnum(code) != 0 || each == '_' || each == '.' || minus)
      all.back() += static_cast<char>(std::tolower(code));
    else if (each == '\'' && i != 0 && is_hex_digit(text[i - 1]) && is_hex_digit(text[i + 1]))
      all.back() += '_'; // C++'s digit separator
    else if (!all.back().empty())
      all.emplace_back();
  }
  std::erase_if(all, [](const std::string& word) { return word.empty() || word == "-"; });
  return all;
}

std::vector<words> cells_of(std::string_view line, char separator) {
  const std::string text = plain_text(line);
  std::vector<words> cells;
  for (std::size_t start = 0, end = 0; end != text.npos; start = end + 1) {
    end = text.find(separator, start);
    cells.push_back(words_of(std::string_view{text}.substr(start, end - start)));
  }
  return cells;
}

bool is_address_label(const std::string& word) { return word == "addr" || word == "address"; }

bool is_value_label(const std::string& word) {
  return word == "value" || word == "val" || word == "data";
}

bool is_size_label(const std::string& word) { return word == "size"; }

bool is_prefixed(const std::string& word) {
  return word.starts_with("0x") || word.starts_with("-0x");
}

bool is_numeric(const std::string& word) {
  return is_prefixed(word) || word.find_first_not_of("0123456789abcdef_-") == word.npos;
}

std::string direction_in(const std::string& word) {
  if (word == "r" || word == "rd" || word == "read" || word.ends_with("_read"))
    return "read";
  if (word == "w" || word == "wr" || word == "write" || word.ends_with("_write"))
    return "write";
  return word == "poll" ? word : "";
}

}
