#include "request.hpp"

#include "devices/builtin_devices.hpp"
#include "support/failure.hpp"

#include <tilehal/description/numbers.hpp>

#include <unistd.h>

#include <algorithm>

namespace codegen::bringup {
namespace {

bool is_input(const std::string& word) {
  const std::vector<builtin_device> builtins = builtin_devices();
  return word.find('/') != word.npos || access(word.c_str(), F_OK) == 0 ||
         std::any_of(builtins.begin(), builtins.end(),
                     [&](const builtin_device& each) { return each.name == word; });
}

}

void request::parse(command_line& line, const std::string& name, const std::string& help,
                    presence need) {
  std::string in_help_only; // INPUT takes every word
  line.inputs(inputs);
  line.option(name, "", in_help_only, help);
  line.option("--tile", "C,R", tile, "The tile; each part may also be a range A..B, or *");
  line.option("--base", "ADDRESS", base, "The base of modules that are placed at run time");
  line.flag("--json", json, "Print JSON");
  line.parse();

  std::vector<std::string>& words = inputs.inputs;
  if (need == presence::required && words.size() < 2)
    throw usage_error{name + " is required, after the inputs"};
  const auto first = std::find_if_not(words.begin() + 1,
                                      words.end() - (need == presence::required ? 1 : 0), is_input);
  operands.assign(first, words.end());
  words.erase(first, words.end());
}

std::optional<tilehal::register_bits> wide_number(std::string_view word) {
  const auto pattern = tilehal::description::parse_pattern(word);
  if (!pattern || pattern->dont_care != tilehal::register_bits{})
    return std::nullopt;
  return pattern->value;
}

std::uint64_t number_option(std::string_view option, const std::string& word) {
  const auto number = tilehal::description::parse_number(word);
  if (!number && !word.empty())
    throw usage_error{std::string{option} + " takes a decimal or 0x number, not '" + word + "'"};
  return number.value_or(0);
}

}
