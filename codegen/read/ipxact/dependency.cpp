#include "read/ipxact/dependency.hpp"

#include "support/white_space.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace codegen::ipxact {
namespace {

/// XPath's words and operators that SystemVerilog spells otherwise. Of two that start alike, the
/// longer comes first.
constexpr std::pair<std::string_view, std::string_view> xpath_words[] = {
    {"spirit:decode(", "("},
    {"number(", "("},
    {"spirit:pow(", "$pow("},
    {"pow(", "$pow("},
    {"ceiling(spirit:log(2,", "($clog2("},
    {"not(", "!("},
    {"true()", "true"},
    {"false()", "false"},
    {"'true'", "true"},
    {"'false'", "false"},
    {"div", "/"},
    {"mod", "%"},
    {"and", "&&"},
    {"or", "||"},
    {"!=", "!="},
    {"<=", "<="},
    {">=", ">="},
    {"=", "=="}};

/// Takes "id('NAME')" from the front of `rest`, and returns NAME. Returns nothing for other text.
std::string_view take_id(std::string_view& rest) {
  const std::size_t close = rest.starts_with("id(") ? rest.find(')') : rest.npos;
  if (close == rest.npos)
    return {};
  const std::string_view quoted = trimmed(rest.substr(3, close - 3));
  if (quoted.size() < 3)
    return {};
  rest.remove_prefix(close + 1);
  return quoted.substr(1, quoted.size() - 2);
}

}

dependency translate_dependency(std::string_view xpath) {
  dependency result;
  while (!xpath.empty()) {
    const auto* const word = std::ranges::find_if(
        xpath_words, [&](const auto& each) { return xpath.starts_with(each.first); });
    if (const std::string_view id = take_id(xpath); !id.empty()) {
      result.expression += fmt::format("id{}", result.ids.size());
      result.ids.push_back(id);
    } else if (word != std::end(xpath_words)) {
      result.expression += word->second;
      xpath.remove_prefix(word->first.size());
    } else { // any other name stays whole, so that the `or` in `floor` is not taken for a word
      const auto is_letter = [](unsigned char each) { return std::isalpha(each) != 0; };
      const auto size = std::max<std::size_t>(
          1, static_cast<std::size_t>(std::ranges::find_if_not(xpath, is_letter) - xpath.begin()));
      result.expression += xpath.substr(0, size);
      xpath.remove_prefix(size);
    }
  }
  return result;
}

std::string from_scaled_integer(std::string spelling) {
  if (spelling.starts_with('+'))
    spelling.erase(0, 1);
  const std::size_t end = std::min(spelling.find_first_not_of("0123456789"), spelling.size());
  const std::string scale = spelling.substr(end);
  if (end < 2 || spelling[0] != '0' || scale.size() > 1)
    return spelling;
  return fmt::format("'o{} * 1{}", spelling.substr(0, end), scale);
}

}
