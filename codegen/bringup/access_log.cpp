#include "access_log.hpp"

#include "printable.hpp"

#include <tilehal/description/numbers.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <stdexcept>

namespace codegen::bringup {
namespace {

using words = std::vector<std::string>;

/// The words of a line before any comment, in lower case. Bytes beyond ASCII, such as those of a
/// byte-order mark or a no-break space, separate words as punctuation does.
words words_of(std::string_view line) {
  words all(1);
  for (const char each : line.substr(0, line.find('#'))) {
    const auto code = static_cast<unsigned char>(each);
    const bool minus = each == '-' && all.back().empty(); // part of a number, but not of "->"
    if (std::isalnum(code) != 0 || each == '_' || each == '.' || minus)
      all.back() += static_cast<char>(std::tolower(code));
    else if (!all.back().empty())
      all.emplace_back();
  }
  std::erase_if(all, [](const std::string& word) { return word.empty() || word == "-"; });
  return all;
}

bool is_address_label(const std::string& word) { return word == "addr" || word == "address"; }
bool is_value_label(const std::string& word) {
  return word == "value" || word == "val" || word == "data";
}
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

/// The direction comes before the access's numbers, which start no earlier than `start`, since a
/// decoded field after them may be called W.
std::string action_of(const words& line, words::const_iterator start) {
  const auto numbers = std::find_if(start, line.end(), is_prefixed);
  for (auto word = line.begin(); word != numbers; ++word)
    if (!direction_in(*word).empty())
      return direction_in(*word);
  return "";
}

/// A row of just a direction and two numbers may have its columns in any order.
words with_direction_first(words line) {
  const auto direction = std::find_if(line.begin(), line.end(), [](const std::string& word) {
    return !direction_in(word).empty();
  });
  if (line.size() == 3 && direction != line.end())
    std::rotate(line.begin(), direction, direction + 1);
  return line;
}

/// Whether a line has, before `label`, two numbers and then a register's dotted name, as a trace
/// does. What follows those is the register's fields, which may well be called ADDR and DATA.
bool is_decoded_before(const words& line, words::const_iterator label) {
  const auto pair = std::adjacent_find(line.begin(), label, [](const auto& a, const auto& b) {
    return is_prefixed(a) && is_prefixed(b);
  });
  return std::any_of(pair, label, [](const std::string& word) {
    return word.find('.') != word.npos && word.find_first_not_of("0123456789.") != word.npos;
  });
}

class log_reader {
public:
  log_reader(const std::string& file, unsigned radix) : file_{file}, radix_{radix} {}

  void read_line(const words& line) {
    ++number_;
    if (line.empty() || line == words{"barrier"})
      return;
    if (labelled(line))
      return;
    // Before the pair there may be a time, a direction or a name.
    auto first = std::find_if(line.begin(), line.end(), is_prefixed);
    if (first == line.end() || (first + 1 == line.end() && first != line.begin()))
      first = std::adjacent_find(line.begin(), line.end(), [](const auto& a, const auto& b) {
        return is_numeric(a) && is_numeric(b);
      });
    if (first == line.end() || !(has_prefixed(line) || line.end() - first <= 3) ||
        (!has_prefixed(line) &&
         first - line.begin() > (action_of(line, line.begin()).empty() ? 0 : 2)))
      return other(line);
    if (first + 1 == line.end() || !is_numeric(first[1]))
      refuse("'" + *first + "' has no value after it");
    const words rest{first + 2, line.end()};
    if (!rest.empty() && (is_prefixed(rest[0]) || (!has_prefixed(line) && is_numeric(rest[0]))))
      refuse("it has more than two numbers; keep the address and the value, or label them "
             "'addr' and 'value'");
    logged_access access{number_, action_of(line, line.begin()),
                         number(first[value_first_ ? 1 : 0]), number(first[value_first_ ? 0 : 1])};
    if (rest.size() >= 2 && rest[0] == "mask" && is_prefixed(rest[1]))
      access.mask = number(rest[1]);
    log.accesses.push_back(access);
  }

  access_log log;

private:
  static bool has_prefixed(const words& line) {
    return std::any_of(line.begin(), line.end(), is_prefixed);
  }

  /// Takes a line such as QEMU's, "... addr 0x10 value 0x1 size 4".
  bool labelled(const words& line) {
    const auto after = [&](bool (*is_label)(const std::string&)) {
      return std::adjacent_find(line.begin(), line.end(), [&](const auto& a, const auto& b) {
        return is_label(a) && is_numeric(b);
      });
    };
    const auto address = after(is_address_label), value = after(is_value_label);
    if (address == line.end() || value == line.end() ||
        is_decoded_before(line, std::min(address, value)))
      return false;
    log.accesses.push_back(
        {number_, action_of(line, std::min(address, value)), number(address[1]), number(value[1])});
    return true;
  }

  /// A row of headings gives the order of the columns.
  void other(const words& line) {
    const auto address = std::find_if(line.begin(), line.end(), is_address_label);
    const auto value = std::find_if(line.begin(), line.end(), is_value_label);
    if (has_prefixed(line))
      refuse("it has one number; an access is an address and a value");
    if (address != line.end() && value != line.end() && line.size() <= 5)
      value_first_ = value < address;
    else
      log.other_lines.push_back(number_);
  }

  std::uint64_t number(const std::string& word) const {
    const bool plain = is_prefixed(word) || radix_ == 10;
    if (!plain && radix_ == 0 && word.size() > 1 && word[0] != '-')
      refuse("'" + word + "' could be decimal or hexadecimal; say which with --radix 10 or 16");
    const bool binary = radix_ == 10 && word.starts_with("0b");
    const auto value = tilehal::description::parse_number(plain ? word : "0x" + word);
    if (!value || binary)
      refuse("'" + word + "' is no unsigned number of at most 64 bits");
    return *value;
  }

  [[noreturn]] void refuse(const std::string& problem) const {
    throw std::runtime_error{printable(fmt::format("{}:{}: {}", file_, number_, problem))};
  }

  const std::string& file_;
  unsigned radix_;
  std::size_t number_ = 0;
  bool value_first_ = false;
};

}

access_log read_access_log(std::string_view text, const std::string& file, unsigned radix) {
  if (text.find('\0') != text.npos)
    throw std::runtime_error{file + " is binary or UTF-16; save it as UTF-8 text"};
  log_reader reader{file, radix};
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    reader.read_line(with_direction_first(words_of(text.substr(0, end))));
    text.remove_prefix(std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));
  }
  if (reader.log.accesses.empty())
    throw std::runtime_error{file + " has no line with an address and a value"};
  return std::move(reader.log);
}

}
