#pragma once

#include <tilehal/description/limits.hpp>
#include <tilehal/description/page/text.hpp>

#include <cstdint>
#include <string_view>

// The list of absolute addresses, which is nearly all of a page.
namespace tilehal::inline TILEHAL_ABI::description::detail::page {

/// One entry of the list: `0x2000005D08C (aie_memory_module_0_1)`.
struct listed_address {
  std::uint64_t address = 0;
  std::uint32_t line = 0;
  const char* label = nullptr; ///< between the parentheses; null if there are none
  const char* label_end = nullptr;
  const char* stem_end = nullptr; ///< where the label's "_column_row" starts; null if it has none
  std::uint32_t tile[2]{};        ///< column and row
};

/// Reads the "_number" that ends at `to`, and returns its start, or null.
constexpr const char* read_ordinate(const char* from, const char* to, std::uint32_t& number) {
  std::uint32_t scale = 1;
  for (; to != from && to[-1] >= '0' && to[-1] <= '9' && scale < 100'000'000; scale *= 10)
    number += scale * static_cast<std::uint32_t>(*--to - '0');
  return scale != 1 && to != from && to[-1] == '_' ? to - 1 : nullptr;
}

/// Reads the entry that starts at `at`, and returns its end, or null if there is no whole entry.
constexpr const char* read_entry(const char* at, const char* const end, listed_address& entry) {
  if (end - at < 3 || at[0] != '0' || (at[1] != 'x' && at[1] != 'X') || digit_value(at[2]) > 15)
    return nullptr;
  std::uint64_t address = 0;
  for (at += 2; at != end; ++at) {
    const unsigned digit = digit_value(*at);
    if (digit < 16 && address >> 60 == 0)
      address = address << 4 | digit;
    else if (*at != '_')
      break;
  }
  entry.address = address;
  const char* const number_end = at;
  while (at != end && (*at == ' ' || *at == '\t' || *at == '|'))
    ++at;
  if (at == end || *at != '(')
    return number_end;
  entry.label = ++at;
  while (at != end && *at > ')')
    ++at;
  if (at == end || *at != ')' || at == entry.label)
    return nullptr;
  entry.label_end = at;
  if (const char* row = read_ordinate(entry.label, at, entry.tile[1]))
    entry.stem_end = read_ordinate(entry.label, row, entry.tile[0]);
  return at + 1;
}

/// Reads the lines at the cursor that hold one entry each and nothing else, in one pass.
constexpr void read_plain_entries(cursor& page, vector<listed_address>& list) {
  while (true) {
    listed_address entry{.line = page.next_line};
    const char* const stop = read_entry(page.at, page.end, entry);
    if (stop == nullptr || stop == page.end || (*stop != '\n' && *stop != '\r'))
      return;
    list.push_back(entry);
    page.number = page.next_line;
    page.pass_line_end(stop);
  }
}

/// Whether the first word of `line` is mostly a number, as a garbled address is: "Ox1000".
constexpr bool starts_like_address(std::string_view line) {
  std::size_t decimal = 0, hexadecimal = 0;
  for (const char each : line.substr(0, line.find_first_of(" \t|("))) {
    decimal += is_digit(each) ? 1U : 0U;
    hexadecimal += digit_value(each) < 16 ? 1U : 0U;
  }
  return is_digit(line[0]) || (decimal >= 2 && hexadecimal >= 4);
}

/// Reads any other line of the list: the note above it, or several entries with gaps between them.
constexpr bool read_address_line(cursor& page, std::string_view rest,
                                 vector<listed_address>& list) {
  const char *at = rest.data(), *const end = at + rest.size();
  const bool is_note = list.empty() && !rest.empty() && !starts_like_address(rest);
  while (at != end) {
    listed_address entry{.line = page.number};
    const char* const stop = read_entry(at, end, entry);
    if (stop != nullptr && (entry.label != nullptr || !is_note)) {
      list.push_back(entry);
      at = stop;
    } else if (is_gap(*at) || *at == ',' || (is_note && list.empty())) {
      ++at;
    } else if (std::string_view next = between(at, end); take(next, "<br>")) {
      at = next.data();
    } else if (page.stops_within_line()) {
      return page.cut_short("it ends within the list of addresses");
    } else {
      return page.fail("page-address", text{"expected an address such as \"0x1000 (module_0_1)\" "
                                            "or the Width line, not \"",
                                            next, '"'});
    }
  }
  return true;
}

}
