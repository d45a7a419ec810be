#include "read/systemrdl/macro.hpp"

#include "read/systemrdl/limits.hpp"
#include "support/white_space.hpp"

#include <algorithm>
#include <unordered_map>

namespace codegen::systemrdl {
namespace {

bool is_letter(char c) { return c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z'); }
bool is_letter_or_digit(char c) { return is_letter(c) || (c >= '0' && c <= '9'); }

std::string_view take(std::string_view& rest, std::size_t count) {
  const std::string_view taken = rest.substr(0, count);
  rest.remove_prefix(taken.size());
  return taken;
}

bool take_if(std::string_view& rest, std::string_view expected) {
  return rest.starts_with(expected) && !take(rest, expected.size()).empty();
}

std::string_view take_word(std::string_view& rest) {
  const auto end = std::ranges::find_if_not(rest, is_letter_or_digit);
  return take(rest, static_cast<std::size_t>(end - rest.begin()));
}

bool take_line_end(std::string_view& rest) {
  return take_if(rest, "\r\n") || take_if(rest, "\n") || take_if(rest, "\r");
}

/// Takes a backslash that ends its line, with the line's end.
bool take_continuation(std::string_view& rest) {
  std::string_view after = rest;
  if (!take_if(after, "\\"))
    return false;
  skip_spaces(after);
  if (!take_line_end(after))
    return false;
  rest = after;
  return true;
}

/// Takes the lines of a `define, and joins them without their comments.
std::string take_logical_line(std::string_view& rest) {
  std::string line;
  bool quoting = false; // between `" and `"
  while (!rest.empty() && rest[0] != '\n' && rest[0] != '\r') {
    if (take_continuation(rest)) {
      line += '\n';
    } else if (rest.starts_with("`\\`\"")) {
      line += take(rest, 4);
    } else if (rest.starts_with("`\"")) {
      line += take(rest, 2);
      quoting = !quoting;
    } else if (const std::string_view comment = quoting ? "" : take_comment(rest);
               !comment.empty()) {
      line +=
          comment.starts_with("//") && comment.ends_with('\\') && take_line_end(rest) ? '\n' : ' ';
    } else if (std::string_view string = take_string(rest); !string.empty()) {
      while (!string.empty())
        line += take_continuation(string) ? "\n" : take(string, string[0] == '\\' ? 2 : 1);
    } else {
      line += take(rest, 1);
    }
  }
  return line;
}

macro::parameter parameter_of(std::string_view spelling) {
  macro::parameter result{std::string{take_name(spelling)}, std::nullopt};
  skip_spaces(spelling);
  if (take_if(spelling, "="))
    result.default_text = trimmed(spelling);
  if (result.name.empty() || (!result.default_text && !spelling.empty()))
    throw bad_directive{"macro", "each parameter of a macro must be a name"};
  return result;
}

}

void skip_spaces(std::string_view& rest) { take(rest, rest.find_first_not_of(" \t")); }

std::string_view take_name(std::string_view& rest) {
  return !rest.empty() && is_letter(rest[0]) ? take_word(rest) : "";
}

std::string_view take_comment(std::string_view& rest) {
  if (rest.starts_with("//")) {
    const auto end = std::ranges::find_if(rest, [](char c) { return c == '\n' || c == '\r'; });
    return take(rest, static_cast<std::size_t>(end - rest.begin()));
  }
  if (!rest.starts_with("/*"))
    return {};
  const std::size_t end = rest.find("*/", 2);
  if (end == rest.npos)
    throw bad_directive{"syntax", "a comment that starts here has no closing */"};
  return take(rest, end + 2);
}

std::string_view take_string(std::string_view& rest) {
  if (!rest.starts_with('"'))
    return {};
  for (std::size_t i = 1; i < rest.size(); i += rest[i] == '\\' ? 2u : 1u)
    if (rest[i] == '"')
      return take(rest, i + 1);
  throw bad_directive{"syntax", "a string that starts here has no closing quote"};
}

macro take_definition(std::string_view& rest) {
  const std::string line = take_logical_line(rest);
  std::string_view body = line;
  macro defined{.takes_arguments = body.starts_with('(')};
  if (defined.takes_arguments)
    if (const auto spellings = take_arguments(body); spellings.size() > 1 || !spellings[0].empty())
      for (const std::string& each : spellings)
        defined.parameters.push_back(parameter_of(each));
  defined.body = trimmed(body);
  return defined;
}

std::vector<std::string> take_arguments(std::string_view& rest) {
  take(rest, rest.find_first_not_of(" \t\r\n"));
  if (!take_if(rest, "("))
    throw bad_directive{"macro", "this macro needs its arguments, in round brackets"};
  std::vector<std::string> arguments;
  std::string current;
  for (std::size_t depth = 0; !rest.empty();) {
    const char c = rest[0];
    if (depth == 0 && (c == ',' || c == ')')) {
      arguments.emplace_back(trimmed(current));
      current.clear();
      if (take(rest, 1) == ")")
        return arguments;
      if (arguments.size() == limits::macro_arguments)
        throw bad_directive{"limit", "a macro is past the limit of " +
                                         std::to_string(limits::macro_arguments) + " arguments"};
    } else if (!take_comment(rest).empty()) {
      current += ' ';
    } else {
      depth += c == '(' || c == '[' || c == '{' ? 1 : 0;
      depth -= depth != 0 && (c == ')' || c == ']' || c == '}') ? 1 : 0;
      current += c == '"' ? take_string(rest) : take(rest, 1);
    }
  }
  throw bad_directive{"macro", "this macro's arguments have no closing bracket"};
}

std::string substitute(const macro& used, const std::vector<std::string>& arguments,
                       std::size_t most) {
  std::unordered_map<std::string_view, std::string_view> values;
  for (std::size_t i = 0; i < used.parameters.size(); ++i)
    values[used.parameters[i].name] = arguments[i];
  std::string result;
  for (std::string_view rest = used.body; !rest.empty() && result.size() <= most;) {
    if (take_if(rest, "``"))
      continue;
    if (take_if(rest, "`\\`\"")) {
      result += "\\\"";
    } else if (take_if(rest, "`\"")) {
      result += '"';
    } else if (const std::string_view word = take_word(rest); !word.empty()) {
      const auto value = values.find(word);
      result += value != values.end() ? value->second : word;
    } else {
      result += rest[0] == '"' ? take_string(rest) : take(rest, 1);
    }
  }
  return result;
}

}
