#pragma once

#include <tilehal/backend/trace_line.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/description/numbers.hpp>
#include <tilehal/description/utf8.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Reads the lines of an expectation. docs/testing.md gives their form.
namespace tilehal::inline TILEHAL_ABI::detail {

/// One access that a driver is expected to make.
struct expected_access {
  /// `FIELD=VALUE`, where the value is a number or an enumerator's name.
  struct field_value {
    std::string field;
    std::string value;
  };

  std::string text;     ///< as it was written
  std::size_t line = 0; ///< from 1
  bool writing = false;
  alias_kind alias = alias_kind::none;
  std::string name; ///< of the register; empty if `address` is given instead
  std::uint64_t address = 0;
  std::uint64_t word = 0; ///< as on the bus
  std::uint64_t mask = 0; ///< the bits of `word` that count
  std::vector<field_value> fields;

  [[noreturn]] void refuse(const std::string& problem) const {
    fail("expectation",
         ("line " + std::to_string(line) + ", \"" + text + "\": " + problem).c_str());
  }
};

/// Adds what the mock sees of `access`. A masked write reaches it as a read and then a write.
inline void add_expected(std::vector<expected_access>& accesses, expected_access access,
                         bool masked) {
  if (masked && access.writing) {
    expected_access& read = accesses.emplace_back(access);
    read.writing = false;
    read.mask = 0;
  }
  accesses.push_back(std::move(access));
}

/// The accesses that a `trace` recorded. The mock sees no barriers.
inline std::vector<expected_access> expect_events(const address_map& map,
                                                  std::span<const bus_event> events) {
  std::vector<expected_access> accesses;
  std::size_t number = 0;
  for (const bus_event& event : events) {
    expected_access access;
    access.text = describe(map, event);
    access.line = ++number;
    access.writing = event.writing;
    access.address = event.address;
    access.word = event.value;
    access.mask = event.mask;
    if (event.action != bus_action::barrier && !event.failed)
      add_expected(accesses, std::move(access), event.action == bus_action::write_masked);
  }
  return accesses;
}

inline std::uint64_t expected_number(const expected_access& access, std::string_view word) {
  const std::optional<std::uint64_t> number = description::parse_number(word);
  if (!number)
    access.refuse('"' + std::string{word} + "\" is not a number of up to 64 bits");
  return *number;
}

/// Reads a line that gives an address, as a trace's lines do. Only its numbers count. Returns
/// whether it has a mask.
inline bool read_numbered(expected_access& access) {
  if (access.alias != alias_kind::none)
    access.refuse("an alias needs a register's name; with an address, say write");
  const std::optional<trace_line> line = parse_access(access.text, true);
  if (!line)
    access.refuse("its address or its one value is not a number of up to 64 bits");
  access.address = line->address;
  access.word = line->value;
  access.mask = line->mask;
  return line->action == bus_action::write_masked;
}

/// Reads what follows a register's name: a whole word, or fields.
inline void read_values(std::string_view rest, expected_access& access) {
  for (std::string word; !(word = take_word(rest)).empty();) {
    if (const std::size_t equals = word.find('='); equals != word.npos) {
      access.fields.push_back({word.substr(0, equals), word.substr(equals + 1)});
    } else if (access.mask == 0 && access.fields.empty()) {
      access.word = expected_number(access, word);
      access.mask = UINT64_MAX;
    } else {
      access.refuse('"' + word + "\" is not FIELD=VALUE");
    }
  }
}

/// Adds what one line expects, if anything.
inline void read_expected_line(std::string_view line, std::size_t number,
                               std::vector<expected_access>& accesses) {
  line = line.substr(0, line.find('#'));
  line = line.substr(0, line.find_last_not_of(" \t") + 1);
  const std::string_view action = take_word(line);
  if (action.empty() || action == "barrier")
    return;
  expected_access access;
  access.text = std::string{action} + std::string{line};
  access.line = number;
  for (const alias_kind alias : {alias_kind::set, alias_kind::clear, alias_kind::toggle})
    if (action == alias_name(alias))
      access.alias = alias;
  access.writing = action == "write" || access.alias != alias_kind::none;
  if (!access.writing && action != "read" && action != "poll")
    access.refuse("a line starts with read, write, set, clear, toggle, poll or barrier");
  const std::string_view target = take_word(line);
  if (target.empty())
    access.refuse("a register's name or an address must follow");
  bool masked = false;
  if (target.starts_with("0x")) {
    masked = read_numbered(access);
  } else {
    access.name = target;
    read_values(line, access);
  }
  add_expected(accesses, std::move(access), masked);
}

/// The accesses that `text` lists. Fails at the first line that it cannot read.
inline std::vector<expected_access> read_expected(std::string_view text) {
  std::vector<expected_access> accesses;
  text = description::without_byte_order_mark(text);
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    read_expected_line(line, number, accesses);
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
  }
  return accesses;
}

}
