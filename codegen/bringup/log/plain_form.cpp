// The default form: an address and a value, after an optional direction; or a line of a trace.

#include "bringup/log/headings.hpp"
#include "bringup/log/line_parser.hpp"
#include "bringup/log/words.hpp"

#include <tilehal/backend/trace_line.hpp>

#include <algorithm>

namespace codegen::bringup {
namespace {

/// A trace names a register after its numbers. In a line that does not, the digits may not give the
/// width, and further words may qualify the access.
bool is_from_a_trace(const tilehal::trace_line& line, std::string_view text) {
  return line.name.find('.') != line.name.npos || text.find("(no register)") != text.npos;
}

std::string_view action_of(const tilehal::trace_line& line) {
  return line.writing ? "write" : line.action == tilehal::bus_action::poll ? "poll" : "read";
}

/// `text` without the arrows, bars and marks of an address that a log puts around its numbers.
std::string without_decoration(std::string_view text) {
  std::string rest{text.substr(std::min(text.find_first_not_of(" \t>"), text.size()))};
  for (const std::string_view mark : {"->", "<-", "=>", "<=", "\xE2\x86\x92", "\xE2\x86\x90", "@"})
    for (std::size_t at = 0; (at = rest.find(mark, at)) != rest.npos;)
      rest.replace(at, mark.size(), mark.size(), ' ');
  if (rest.find("|=") == rest.npos)
    std::ranges::replace(rest, '|', ' ');
  if (const std::size_t star = rest.find('*'); star < rest.find_first_of("0123456789"))
    rest[star] = ' ';
  return rest;
}

class plain_form : public line_parser {
public:
  explicit plain_form(unsigned radix) : radix_{radix} {}

  bool parse(std::string_view text, std::vector<logged_access>& accesses) override {
    text = text.substr(0, text.find('#'));
    if (const auto traced = tilehal::parse_trace_line(text);
        traced && is_from_a_trace(*traced, text)) {
      accesses.push_back({action_of(*traced), traced->address, traced->value, traced->mask,
                          traced->bits / 8, traced->name});
      return true;
    }
    words line = words_of(text);
    if (line.empty() || line == words{"barrier"})
      return true;
    const std::string_view direction = direction_in(line[0]);
    if (!direction.empty())
      line.erase(line.begin());
    const bool only_numbers = !line.empty() && std::ranges::all_of(line, is_numeric);
    if (only_numbers && line.size() == 2) {
      const logged_access access{direction, number_in(line[0], radix_), number_in(line[1], radix_)};
      if (has_operator(without_decoration(text)))
        throw foreign_line{"it has an operator, so its number may not be the value of the access"};
      accesses.push_back(access);
      return true;
    }
    const auto states_radix = [](const std::string& word) {
      return has_hex_prefix(word) || (is_numeric(word) && word.find('\'') != word.npos);
    };
    if (only_numbers || std::ranges::any_of(line, states_radix))
      throw foreign_line{"it is not just an address and a value"};
    refuse_other_columns(text, line);
    return false;
  }

private:
  /// Under headings such as "value,address", every later line would be read wrongly.
  static void refuse_other_columns(std::string_view text, const words& line) {
    const std::optional<table_columns> columns = columns_in(text);
    if (columns && (columns->count > 2 || columns->address != 0))
      throw bad_log{"it is a table with headings; --format csv reads it"};
    if (line.size() == 2 &&
        columns_in(line[0] + ',' + line[1]).value_or(table_columns{}).address != 0)
      throw bad_log{"its values come before their addresses; --pattern can describe any form"};
  }

  unsigned radix_;
};

}

std::unique_ptr<line_parser> plain_parser(const log_form& /*form*/, const log_options& options) {
  return std::make_unique<plain_form>(options.radix);
}

}
