#pragma once

#include <tilehal/description/limits.hpp>
#include <tilehal/description/model.hpp>
#include <tilehal/description/regs/access_words.hpp>
#include <tilehal/description/regs/words.hpp>

#include <cstdint>
#include <iterator>
#include <string_view>

// The phrases that `.regs` lines are made of. Overlays use them too.
namespace tilehal::inline TILEHAL_ABI::description {

/// The ends of "A..B". For "A" alone, both are A.
struct number_range {
  std::uint64_t first;
  std::uint64_t last;
};

constexpr number_range range_in(line_words& words, std::string_view spelling, std::string_view what,
                                std::uint64_t maximum = UINT64_MAX) {
  const std::size_t dots = spelling.find("..");
  const std::uint64_t first = words.number_in(spelling.substr(0, dots), what, maximum);
  const std::uint64_t last =
      dots == spelling.npos ? first : words.number_in(spelling.substr(dots + 2), what, maximum);
  if (first > last)
    words.error("the range ", spelling, " runs backwards");
  return words.failed() ? number_range{0, 0} : number_range{first, last};
}

/// Calls `visit` with each part of `list` between commas.
template <std::invocable<std::string_view> Visit>
constexpr void for_each_in_list(std::string_view list, Visit visit) {
  for (std::size_t comma = 0; comma != list.npos; list.remove_prefix(comma + 1)) {
    comma = list.find(',');
    visit(list.substr(0, comma));
  }
}

/// Reads the "[{0..3}][{0..7}]" that ends the name of an array of several dimensions.
constexpr void spell_dimensions(line_words& words, std::string_view rest, array_shape& array) {
  std::uint64_t count = 1;
  while (!rest.empty() && !words.failed()) {
    const std::size_t close = rest.find("}]");
    if (!rest.starts_with("[{0..") || close == rest.npos)
      return words.error("an array's name has one {0..15} or {A,B}, with no spaces, or ends in "
                         "several dimensions that count from 0, as in [{0..3}][{0..7}]");
    const std::uint64_t size =
        words.number_in(rest.substr(5, close - 5), "an index", limits::array_elements - 1) + 1;
    if ((count *= size) > limits::array_elements)
      return words.error("the array is past the limit of ", limits::array_elements, " elements");
    array.dimensions.push_back(static_cast<std::uint32_t>(size));
    rest.remove_prefix(close + 2);
  }
  array.count = static_cast<std::uint32_t>(count);
}

/// Reads the "0..15" or "A,B" between the braces of an array's name.
constexpr void spell_indices(line_words& words, std::string_view inside, bool quoted,
                             array_shape& array) {
  if (inside.find("..") != inside.npos) {
    const auto [first, last] = range_in(words, inside, "an index", INT32_MAX);
    array.first = static_cast<std::uint32_t>(first);
    array.count = static_cast<std::uint32_t>(last - first + 1);
    return;
  }
  for_each_in_list(inside, [&](std::string_view label) {
    if (label.empty())
      words.error("an array's label cannot be empty");
    array.labels.push_back(words.unescaped(label, quoted));
  });
  array.count = static_cast<std::uint32_t>(array.labels.size());
}

/// Reads `given` as a name. If `array` is not null, "{0..15}" or "{A,B}" in the name makes an
/// array, whose stride is left 0.
constexpr void spell_name(line_words& words, const word& given, item& named, array_shape* array) {
  const std::size_t open = given.raw.find('{');
  if (given.raw.empty())
    return words.error("a name cannot be empty");
  if (open == given.raw.npos) {
    named.name = words.unescaped(given);
    return;
  }
  const std::size_t close = given.raw.find('}', open);
  if (array == nullptr)
    return words.error("only a register, cluster or field can be an array");
  if (close == given.raw.npos)
    return words.error("an array's name has one {0..15} or {A,B}, with no spaces");

  std::string_view after = given.raw.substr(close + 1);
  if (given.raw.find('{', open + 1) == given.raw.npos) {
    spell_indices(words, given.raw.substr(open + 1, close - open - 1), given.quoted, *array);
  } else {
    spell_dimensions(words, given.raw.substr(open == 0 ? 0 : open - 1), *array);
    after = "]";
  }
  const std::string_view before = words.unescaped(given.raw.substr(0, open), given.quoted);
  if (before.find("%s") != before.npos)
    words.error("an array's name cannot have %s before its index");
  named.name = words.texts().keep(text{before, "%s", words.unescaped(after, given.quoted)});
}

/// Takes a name, as `spell_name` reads it.
constexpr void read_name(line_words& words, item& named, array_shape* array = nullptr) {
  named.where = words.here();
  spell_name(words, words.take("a name"), named, array);
}

/// A name in which "{}" stands for an array's index.
constexpr std::string_view spell_reference(line_words& words, const word& given) {
  const std::size_t mark = given.raw.find("{}");
  if (given.raw.empty())
    words.error("a name cannot be empty");
  if (mark == given.raw.npos)
    return words.unescaped(given);
  return words.texts().keep(text{words.unescaped(given.raw.substr(0, mark), given.quoted), "%s",
                                 words.unescaped(given.raw.substr(mark + 2), given.quoted)});
}

/// Takes "MSB:LSB" or "BIT".
constexpr void read_bits(line_words& words, field& target) {
  const std::string_view bits = words.take("bits such as 7:0").raw;
  const std::size_t colon = bits.find(':');
  const std::uint64_t msb = words.number_in(bits.substr(0, colon), "a bit", INT32_MAX);
  const std::uint64_t lsb =
      colon == bits.npos ? msb : words.number_in(bits.substr(colon + 1), "a bit", INT32_MAX);
  if (lsb > msb)
    return words.error("bits are written highest first: ", lsb, ':', msb);
  target.lsb = static_cast<std::uint32_t>(lsb);
  target.bits = static_cast<std::uint32_t>(msb - lsb + 1);
}

/// Takes an option that any named line may have, or its summary.
constexpr bool read_item_option(line_words& words, item& named) {
  if (words.peek().quoted) {
    named.summary = words.unescaped(words.take("a summary"));
    if (!words.at_end())
      words.error("the summary must end the line");
  } else if (words.accept("as")) {
    named.identifier = words.unescaped(words.take("an identifier"));
  } else if (words.accept("omitted")) {
    named.omitted = true;
  } else {
    return false;
  }
  return true;
}

/// Maps options that override each other to one word, so that a repeat can be detected.
constexpr std::string_view option_group(std::string_view keyword) {
  if (keyword == "enumerated" || keyword == "as-read" || keyword == "always")
    return "range";
  return keyword == "write" ? "read" : keyword == "unknown" ? "inferred" : keyword;
}

/// Takes options up to the end of the line: those that `read_option()` knows, and those that any
/// named line may have.
template <std::predicate Option>
constexpr void read_options(line_words& words, item& named, std::string_view line_kind,
                            Option read_option) {
  vector<std::string_view> earlier;
  while (!words.at_end()) {
    const word keyword = words.peek();
    const location where = words.here();
    if (!read_option() && !read_item_option(words, named))
      words.error("'", words.take("").raw, "' is no option of ", line_kind);
    if (keyword.quoted || words.failed())
      continue;
    bool replaces = false;
    for (std::string_view& each : earlier)
      if (option_group(each) == option_group(keyword.raw)) {
        words.note("option-repeated", where, "this '", keyword.raw,
                   "' replaces the line's earlier '", std::exchange(each, keyword.raw), "'");
        replaces = true;
      }
    if (!replaces && !words.at_end())
      earlier.push_back(keyword.raw);
  }
}

/// If the next word is `keyword`, takes it and sets `value`.
constexpr bool read_switch(line_words& words, std::string_view keyword, bool& value) {
  return words.accept(keyword) && (value = true);
}

/// Takes `keyword` and the number after it.
template <std::unsigned_integral T>
constexpr bool read_number(line_words& words, std::string_view keyword, T& value) {
  if (!words.accept(keyword))
    return false;
  value = static_cast<T>(words.number(keyword, static_cast<T>(~T{0})));
  return true;
}

/// Collects the access words of one line.
struct access_reader {
private:
  template <class Effect, std::size_t Count>
  static constexpr bool read_effect_word(line_words& words, const std::string_view (&table)[Count],
                                         Effect& effect) {
    for (std::size_t i = 1; i < Count; ++i) {
      if (!words.accept(table[i]))
        continue;
      if (effect != Effect{})
        words.error("'", table[i], "' contradicts '", table[static_cast<std::size_t>(effect)], "'");
      effect = static_cast<Effect>(i);
      return true;
    }
    return false;
  }

public:
  access_kind access{};
  evidence basis = evidence::stated;
  bool has_direction = false;
  bool plain_read = false; ///< "rnone": the read has no effect, whatever the register's has

  /// Whether the line stated any access. `rnone`, `inferred` and `unknown` alone do not count.
  [[nodiscard]] constexpr bool stated() const { return has_direction || access != access_kind{}; }

  /// Takes one access word.
  constexpr bool read(line_words& words) {
    const std::string_view next = words.peek().raw;
    if (words.peek().quoted || next.empty())
      return false;
    if (next == "rw" || next == "ro" || next == "wo") {
      words.take("");
      if (has_direction)
        words.error("the line already has rw, ro or wo");
      has_direction = true;
      access.readable = next != "wo";
      access.writable = next != "ro";
      return true;
    }
    if (next[0] == 'w' || next == "suspect")
      return read_effect_word(words, write_effect_words, access.on_write);
    if (next[0] == 'r') {
      const bool known = words.accept("rnone")
                             ? (plain_read = true)
                             : read_effect_word(words, read_effect_words, access.on_read);
      if (plain_read && access.on_read != read_effect::none)
        words.error("'rnone' contradicts the line's read effect");
      return known;
    }
    if (words.accept("inferred"))
      basis = evidence::inferred;
    else if (words.accept("unknown"))
      basis = evidence::unknown;
    else
      return read_switch(words, "once", access.once) ||
             read_switch(words, "singlepulse", access.single_pulse);
    return true;
  }
};

/// Takes "ADDRESS", "base" or "base+OFFSET".
constexpr void read_address(line_words& words, placement& place) {
  std::string_view spelling = words.take("an address").raw;
  place.relative = spelling == "base" || spelling.starts_with("base+");
  if (place.relative)
    spelling = spelling == "base" ? "0" : spelling.substr(5);
  place.address = words.number_in(spelling, "an address");
}

/// Takes "SET stride N".
constexpr axis read_axis(line_words& words) {
  axis result;
  bool started = false;
  for_each_in_list(words.take("numbers such as 0..49").raw, [&](std::string_view part) {
    const auto [first, last] = range_in(words, part, "a column or row", limits::axis_number);
    if (started && first <= result.last)
      words.error("the numbers must rise");
    if (words.failed())
      return;
    if (!started)
      result.first = static_cast<std::uint32_t>(first);
    const bool sparse = result.gaps != 0 || (started && first > result.last + 1);
    if (sparse && last - result.first >= axis::max_sparse_span)
      return words.error("a set with gaps spans at most ", axis::max_sparse_span, " numbers");
    for (std::uint64_t missing = result.last + 1; started && missing < first; ++missing)
      result.gaps |= std::uint64_t{1} << (missing - result.first);
    result.last = static_cast<std::uint32_t>(last);
    started = true;
  });
  words.expect("stride");
  result.stride = words.number("a stride");
  return result;
}

/// Takes a whole "VALUE NAME ..." line.
constexpr enumerator read_enumerator(line_words& words) {
  enumerator result;
  const std::string_view spelling = words.take("a value").raw;
  const auto pattern = parse_pattern(spelling);
  if (!pattern || !fits(pattern->value | pattern->dont_care, 64)) {
    words.error("expected an enumerator's value (at most 64 bits), found '", spelling, "'");
    return result;
  }
  result.value = pattern->value.words[0];
  result.dont_care = pattern->dont_care.words[0];
  read_name(words, result);
  read_options(words, result, "an enumerator", [&] {
    if (words.accept("read"))
      result.usage = enum_usage::read;
    else if (words.accept("write"))
      result.usage = enum_usage::write;
    else
      return read_switch(words, "default", result.is_default);
    return true;
  });
  return result;
}

/// Takes "aliases" and, in any order, at least one of "set N", "clear N" and "toggle N".
constexpr bool read_aliases(line_words& words, alias_offsets& aliases) {
  if (!words.accept("aliases"))
    return false;
  aliases = {};
  bool more = true;
  const auto read = [&](std::string_view keyword, std::uint64_t& offset) {
    const bool repeated = offset != 0;
    if (!read_number(words, keyword, offset))
      return false;
    if (repeated || offset == 0)
      words.error("the alias '", keyword, "' takes one offset, which cannot be 0");
    return true;
  };
  while (more)
    more =
        read("set", aliases.set) || read("clear", aliases.clear) || read("toggle", aliases.toggle);
  if (aliases == alias_offsets{})
    words.error("'aliases' needs 'set OFFSET', 'clear OFFSET' or 'toggle OFFSET'");
  return true;
}

/// Takes a switch that says how a register lies on its bus. A module's line may have one too.
constexpr bool read_bus_option(line_words& words, member& reg) {
  return read_switch(words, "big-endian", reg.big_endian) ||
         read_switch(words, "word-addressed", reg.word_addressed);
}

/// Takes an option that only a register has, and that `.regs` and overlays spell alike.
constexpr bool read_register_option(line_words& words, member& reg) {
  for (const alias_kind kind : {alias_kind::set, alias_kind::clear, alias_kind::toggle})
    if (words.accept(acts_words[static_cast<std::size_t>(kind)])) {
      reg.acts_as = kind;
      reg.acts_on = spell_reference(words, words.take("the name of a register beside this one"));
      return true;
    }
  return read_bus_option(words, reg) || read_switch(words, "counter", reg.counter) ||
         read_switch(words, "high-first", reg.high_first) ||
         read_switch(words, "shadowed", reg.shadowed);
}

/// Takes an option of a field, other than its access, reset and stride.
constexpr bool read_field_option(line_words& words, field& target) {
  if (words.accept("enum")) {
    target.shared_enum = words.unescaped(words.take("an enum's name"));
  } else if (words.accept("range")) {
    const auto [first, last] = range_in(words, words.take("A..B").raw, "a limit");
    target.limit = write_limit::range;
    target.minimum = first;
    target.maximum = last;
  } else if (words.accept("always")) {
    target.limit = write_limit::always;
    target.minimum = target.maximum = words.number("the value that every store carries");
  } else if (words.accept("enumerated")) {
    target.limit = write_limit::enumerated;
  } else if (words.accept("as-read")) {
    target.limit = write_limit::as_read;
  } else {
    return read_number(words, "run-length", target.run_length) ||
           read_switch(words, "minus-one", target.minus_one) ||
           read_switch(words, "signed", target.is_signed) ||
           read_switch(words, "msb0", target.msb0) ||
           read_switch(words, "alternate", target.alternate) ||
           read_switch(words, "locked", target.locked);
  }
  return true;
}

}
