#pragma once

#include <tilehal/description/page/text.hpp>
#include <tilehal/description/page/types.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

// A line of the field table that does not read as a row continues the description above it. A row
// that is wrapped, garbled or of an unknown type would be read that way too, and its field would be
// lost. This searches the descriptions for such rows.
namespace tilehal::inline TILEHAL_ABI::description::detail::page {

/// A line of a field's description, or what follows the reset value in the field's own row.
struct description_line {
  std::string_view content;
  std::uint32_t number = 0;
};

/// What the search found. `line` is 0 if it found nothing.
struct lost_row {
  std::uint32_t line = 0;
  bool certain = false; ///< false if the line only mentions a bit that no field has
};

class lost_row_search {
public:
  /// `unclaimed` has the bits of `reg` that no row gave to a field.
  constexpr lost_row_search(const member& reg, const register_bits& unclaimed)
      : reg_{reg}, unclaimed_{unclaimed}, has_room_{unclaimed != register_bits{}} {}

  /// Searches one field's description: the end of its own row, and the lines below that.
  constexpr lost_row in(description_line own_row, const vector<description_line>& further) {
    words_.clear();
    if (has_room_ || !further.empty())
      add_words(own_row, false);
    for (const description_line& each : further)
      add_words(each, true);
    lost_row found;
    for (std::size_t i = 0; i < words_.size(); ++i) {
      const lost_row here = at_word(i);
      if (here.certain)
        return here;
      if (found.line == 0)
        found = here;
    }
    return found;
  }

private:
  struct word {
    std::string_view spelling{};
    std::uint32_t line = 0;
    std::uint32_t position = 0; ///< how many words stand before it on its line
    bool further_line = false;  ///< it is not on the line of the field's own row
  };

  struct bit_range {
    std::uint32_t top = 0;
    std::uint32_t low = 0;
    bool valid = false;
  };

  constexpr void add_words(const description_line& line, bool further_line) {
    const char *at = line.content.data(), *const end = at + line.content.size();
    for (std::uint32_t position = 0; at != end; ++position) {
      const char* const from = at;
      while (at != end && !is_gap(*at))
        ++at;
      words_.push_back({between(from, at), line.number, position, further_line});
      while (at != end && is_gap(*at))
        ++at;
    }
  }

  [[nodiscard]] constexpr std::string_view spelling(std::size_t index) const {
    return index < words_.size() ? words_[index].spelling : std::string_view{};
  }

  /// Reads "8", "15:8", "[15:8]", "15-8" or "15..8".
  static constexpr bit_range bits_in(std::string_view cell) {
    if (cell.starts_with('[') && cell.ends_with(']'))
      cell = cell.substr(1, cell.size() - 2);
    const auto take_number = [&](std::uint32_t& number) {
      std::size_t size = 0;
      for (; size < cell.size() && size < 3 && is_digit(cell[size]); ++size)
        number = number * 10 + digit_value(cell[size]);
      cell.remove_prefix(size);
      return size != 0;
    };
    bit_range bits;
    bits.valid = take_number(bits.top);
    if (take(cell, ":") || take(cell, "-") || take(cell, ".."))
      bits.valid = take_number(bits.low) && bits.valid;
    else
      bits.low = bits.top;
    if (bits.low > bits.top)
      std::swap(bits.low, bits.top);
    bits.valid = bits.valid && cell.empty();
    return bits;
  }

  [[nodiscard]] constexpr bool is_unclaimed(bit_range bits) const {
    return bits.valid && bits.top < reg_.width &&
           (register_bits::mask(bits.low, bits.top - bits.low + 1) & ~unclaimed_) ==
               register_bits{};
  }

  /// Whether a word could be the end of a field's name. Words such as "bit" or "Note:" cannot.
  [[nodiscard]] constexpr bool ends_name(std::size_t index) const {
    const std::string_view given = spelling(index);
    return !given.empty() && !is_digit(given[0]) && given.back() != ':' && given.back() != '=' &&
           !is_one_of(given, {"bit", "bits"}) && !looks_like_type(given);
  }

  static constexpr bool starts_reset(std::string_view cell) {
    return !cell.empty() && (is_digit(cell[0]) || cell == "x" || cell == "X");
  }

  /// Whether a type starts `skipped` characters into a word, with a reset value after it.
  [[nodiscard]] constexpr bool has_type_and_reset(std::size_t index, std::size_t skipped) const {
    const std::string_view rest = spelling(index).substr(skipped);
    if (looks_like_type(rest) && starts_reset(spelling(index + 1)))
      return true;
    for (std::size_t size = 2; skipped != 0 && size < rest.size() && size <= 16; ++size)
      if (is_digit(rest[size]) && looks_like_type(rest.substr(0, size)))
        return true;
    return false;
  }

  [[nodiscard]] constexpr lost_row at_word(std::size_t index) const {
    const word& here = words_[index];
    const std::string_view given = here.spelling;
    const word& before = words_[index == 0 ? 0 : index - 1];
    const bit_range bits = bits_in(given);

    // Cells that run together: "Done 8W1C0Finished".
    for (std::size_t at = 1; at < given.size() && at < 256; ++at)
      if (is_digit(given[at - 1]) && !is_digit(given[at]) && (has_room_ || here.further_line) &&
          has_type_and_reset(index, at))
        return {here.line, true};
    if (index == 0)
      return {};
    // A type and a reset value after garbled bits, or after none: "Done l5 wtc 0".
    if (has_room_ && here.further_line && !bits_in(before.spelling).valid &&
        before.spelling.back() != ':' && before.spelling.back() != '=' && before.further_line &&
        has_type_and_reset(index, 0))
      return {before.line, true};
    if (!bits.valid || !ends_name(index - 1))
      return {};

    const bool typed = has_type_and_reset(index + 1, 0);
    if (!is_unclaimed(bits)) { // an alternate for another row's bits, if all is on one line
      const bool whole = typed && here.position != 0 && words_[index + 2].line == here.line;
      return whole && here.further_line ? lost_row{here.line, true} : lost_row{};
    }
    if (!here.further_line)
      return typed ? lost_row{here.line, true} : lost_row{};
    const bool one_word_name = before.position == 0 && before.further_line;
    const bool certain = looks_like_type(spelling(index + 1)) ||
                         (one_word_name && (given.find(':') != given.npos ||
                                            has_word_and_own_reset(index + 1, bits)));
    return certain || before.position < 3 ? lost_row{before.line, certain} : lost_row{};
  }

  /// Whether the word at `index` could be a type: the next word is the reset value of `bits`, and
  /// it is not a common word of prose.
  [[nodiscard]] constexpr bool has_word_and_own_reset(std::size_t index, bit_range bits) const {
    register_bits stated;
    return read_cell_number(spelling(index + 1), stated) &&
           stated == (reg_.reset >> bits.low & register_bits::mask(0, bits.top - bits.low + 1)) &&
           !is_one_of(spelling(index), {"=", "-", "is", "to", "of", "or", "and", "for", "if", "at",
                                        "in", "means", "gives", "selects", "reads", "when"});
  }

  const member& reg_;
  register_bits unclaimed_;
  bool has_room_;
  vector<word> words_;
};

}
