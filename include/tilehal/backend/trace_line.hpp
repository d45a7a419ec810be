#pragma once

#include <tilehal/backend/decode.hpp>
#include <tilehal/description/numbers.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// The lines of a trace: how they are printed, and how they are read back.
namespace tilehal::inline TILEHAL_ABI {

/// What a traced bus was asked to do.
enum class bus_action : std::uint8_t { read, write, write_masked, poll, barrier };

/// One access to a traced bus. A block gives one for each word.
struct bus_event : bus_word {
  bus_action action = bus_action::barrier;
  bool failed = false; ///< a bus that can fail gave an error, so `value` means nothing
};

/// One line for `event`, with no newline: the action, address and value, then what they mean.
inline std::string describe(const address_map& map, const bus_event& event) {
  if (event.action == bus_action::barrier)
    return "barrier";
  if (event.failed) { // a comment, since there is no value to decode or replay
    const auto site = map.find(event.address, event.bits, event.writing, 0, event.mode);
    return (event.writing ? "# failed: write " : "# failed: read ") + to_hex(event.address) + "  " +
           (site ? word_name(*site, event.address) : "(no register)");
  }
  std::string line = event.writing                      ? "write "
                     : event.action == bus_action::poll ? "poll  "
                                                        : "read  ";
  line += to_hex(event.address) + ' ' + to_hex(event.value, event.bits);
  if (event.action == bus_action::write_masked || event.action == bus_action::poll)
    line += " mask " + to_hex(event.mask, event.bits);
  const std::optional<decoded_word> meaning = decode_word(map, event);
  return line + "  " + (meaning ? meaning->text() : "(no register)");
}

/// An access that was read back from a line of a trace.
struct trace_line : bus_event {
  std::string_view name; ///< the register's, as it was printed; see `address_map::mode_named`
};

namespace detail {

/// Removes the first word from `rest`, and returns it. It is empty if there is none.
constexpr std::string_view take_word(std::string_view& rest) {
  constexpr std::string_view spaces = " \t\r\n";
  while (!rest.empty() && spaces.find(rest.front()) != spaces.npos)
    rest.remove_prefix(1);
  const std::string_view word = rest.substr(0, rest.find_first_of(spaces));
  rest.remove_prefix(word.size());
  return word;
}

/// Reads a line that has a trace's form. With `any_base`, its value and mask need not be
/// hexadecimal, as in an expectation that a person wrote.
inline std::optional<trace_line> parse_access(std::string_view rest, bool any_base) {
  bool valid = true;
  const auto number_in = [&](std::string_view word) {
    const std::optional<std::uint64_t> number = description::parse_number(word);
    valid = valid && number && (any_base || word.starts_with("0x"));
    return number.value_or(0);
  };
  trace_line line;
  const std::string_view action = take_word(rest);
  if (action == "barrier" && take_word(rest).empty())
    return line;
  if (action != "read" && action != "write" && action != "poll")
    return std::nullopt;
  line.writing = action == "write";
  line.address = number_in(take_word(rest));
  const std::string_view value = take_word(rest);
  line.value = number_in(value);
  for (const unsigned bits : {8u, 16u, 32u, 64u})
    line.bits = value.starts_with("0x") && value.size() == 2 + bits / 4 ? bits : line.bits;
  line.name = take_word(rest);
  const bool masked = line.name == "mask";
  if (masked) {
    line.mask = number_in(take_word(rest));
    line.name = take_word(rest);
  }
  line.action = !line.writing ? (action == "poll" ? bus_action::poll : bus_action::read)
                : masked      ? bus_action::write_masked
                              : bus_action::write;
  if (!valid || description::parse_number(line.name))
    return std::nullopt;
  return line;
}

}

/// Reads a line that `describe` printed. The width comes from the number of the value's digits, and
/// is 0 if they fit no width. Returns nothing for any other line.
inline std::optional<trace_line> parse_trace_line(std::string_view line) {
  return detail::parse_access(line, false);
}

}
