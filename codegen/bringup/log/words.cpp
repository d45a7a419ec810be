#include "bringup/log/words.hpp"

#include "bringup/log/line_parser.hpp"

#include <tilehal/description/names.hpp>
#include <tilehal/description/numbers.hpp>

#include <algorithm>
#include <cctype>

namespace codegen::bringup {
namespace {

using tilehal::description::is_digit;

bool is_letter_or_digit(char each) { return std::isalnum(static_cast<unsigned char>(each)) != 0; }

}

words words_of(std::string_view text) {
  words all(1);
  for (std::size_t i = 0; i < text.size(); ++i) {
    std::string& word = all.back();
    const char each = text[i], next = i + 1 < text.size() ? text[i + 1] : ' ';
    const bool is_sign = each == '-' && word.empty() && is_digit(next);
    const bool within_number = !word.empty() && is_digit(word[0]) && is_letter_or_digit(next);
    if (is_letter_or_digit(each) || each == '_' || each == '.' || is_sign)
      word += tilehal::description::detail::to_lower(each);
    else if (each == '\'' && within_number) // C++'s digit separator, or Verilog's mark of a radix
      word += has_hex_prefix(word) || is_digit(next) ? '_' : each;
    else if (!word.empty())
      all.emplace_back();
  }
  if (all.back().empty())
    all.pop_back();
  return all;
}

bool has_operator(std::string_view text) {
  constexpr std::string_view harmless = " \t_.,;:='\"()[]{}";
  return std::ranges::any_of(text, [&](char each) {
    return !is_letter_or_digit(each) && harmless.find(each) == harmless.npos;
  });
}

bool has_hex_prefix(const std::string& word) {
  return word.starts_with("0x") || word.starts_with("-0x");
}

bool has_hex_number(const words& line) { return std::ranges::any_of(line, has_hex_prefix); }

bool is_numeric(const std::string& word) {
  const std::size_t mark = word.find('\'');
  const bool is_verilog = mark != word.npos && std::string_view{"bodh"}.find(word[mark + 1]) < 4;
  return has_hex_prefix(word) || is_verilog ||
         word.find_first_not_of("0123456789abcdef_-") == word.npos;
}

std::uint64_t number_in(const std::string& word, unsigned radix) {
  const bool as_written = has_hex_prefix(word) || radix == 10;
  const auto value = tilehal::description::parse_number(as_written ? word : "0x" + word);
  if (!value || (radix == 10 && word.starts_with("0b")))
    throw bad_line{"'" + word + "' is no unsigned number of at most 64 bits"};
  if (!as_written && radix == 0 && (word.size() > 1 || !is_digit(word[0])))
    throw bad_line{"'" + word +
                   "' could be decimal or hexadecimal; say which with --radix 10 or 16"};
  return *value;
}

std::string_view direction_in(const std::string& word) {
  const auto has_part = [&](const char* part) {
    return ('_' + word + '_').find(part) != word.npos;
  };
  if (has_part("_read_") && has_part("_write_"))
    return "";
  if (word == "r" || word == "rd" || word == "read" || word == "load" || word.ends_with("_read"))
    return "read";
  if (word == "w" || word == "wr" || word == "write" || word == "written" || word == "store" ||
      word.ends_with("_write"))
    return "write";
  return word == "poll" ? "poll" : "";
}

std::string_view stated_direction(const std::string& word) {
  const std::string_view direction = direction_in(word);
  if (direction.empty())
    throw bad_line{"'" + word + "' is no direction, such as r, w, read or write"};
  return direction;
}

}
