#include "bringup/request.hpp"

#include "support/embedded_file.hpp"
#include "support/failure.hpp"

#include <tilehal/description/numbers.hpp>

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

namespace codegen::bringup {
namespace {

std::optional<tilehal::register_bits> exact_number(std::string_view word) {
  const auto pattern = tilehal::description::parse_pattern(word);
  if (!pattern || pattern->dont_care != tilehal::register_bits{})
    return std::nullopt;
  return pattern->value;
}

bool is_input(const std::string& word) {
  const std::vector<embedded_file> builtins = builtin_devices();
  return word.find('/') != word.npos || access(word.c_str(), F_OK) == 0 ||
         std::any_of(builtins.begin(), builtins.end(),
                     [&](const embedded_file& each) { return each.name == word; });
}

}

void request::parse(command_line& line, const std::string& name, const std::string& help,
                    presence need) {
  std::string in_help_only; // stays empty, since INPUT takes every word
  std::string radix_word;
  line.inputs(inputs);
  line.option(name, "", in_help_only, help);
  line.option("--tile", "C,R", tile, "The tile; each part may also be a range A..B, or *");
  line.option("--base", "ADDRESS", base, "The base of modules that are placed at run time");
  line.flag("--json", json, "Print JSON");
  if (takes_radix)
    line.option("--radix", "10|16", radix_word, "How to read numbers that have no 0x");
  line.parse();
  if (!radix_word.empty() && radix_word != "10" && radix_word != "16")
    throw usage_error{"--radix is 10 or 16"};
  radix = static_cast<unsigned>(number_option("--radix", radix_word));

  std::vector<std::string>& words = inputs.inputs;
  if (need == presence::required && words.size() < 2)
    throw usage_error{name + " is required, after the inputs"};
  const auto first = std::find_if_not(words.begin() + 1,
                                      words.end() - (need == presence::required ? 1 : 0), is_input);
  operands.assign(first, words.end());
  words.erase(first, words.end());
}

std::optional<tilehal::register_bits> typed_number(std::string_view word, unsigned radix) {
  const bool prefixed = word.starts_with("0x") || word.starts_with("0X");
  const auto as_hex = exact_number((prefixed ? "" : "0x") + std::string{word});
  if (radix == 16)
    return as_hex;
  const auto digits = word.size() - static_cast<std::size_t>(std::ranges::count(word, '_'));
  const bool padded = word.starts_with('0') && (digits == 8 || digits == 16) &&
                      word.find_first_not_of("0123456789_") == word.npos;
  if (radix == 0 && padded && exact_number(word) != as_hex)
    throw usage_error{fmt::format("'{0}' could be decimal or hexadecimal; write 0x{0}, or drop its "
                                  "zeros; write and decode also take --radix 10 or 16",
                                  word)};
  return exact_number(word);
}

std::uint64_t number_option(std::string_view option, const std::string& word) {
  const auto number = typed_number(word, 0);
  if (!word.empty() && (!number || !tilehal::description::fits(*number, 64)))
    throw usage_error{std::string{option} + " takes a decimal or 0x number, not '" + word + "'"};
  return number ? number->words[0] : 0;
}

}
