#pragma once

#include <tilehal/description/regs/options.hpp>

#include <string_view>

// The phrases of `family`, `fold` and `join` lines. Overlays use them too.
namespace tilehal::inline TILEHAL_ABI::description {

/// `spelling` cut at each `mark` that is not between braces.
constexpr vector<std::string_view> split_outside_braces(std::string_view spelling, char mark) {
  vector<std::string_view> parts;
  std::size_t start = 0;
  bool within = false;
  for (std::size_t i = 0; i <= spelling.size(); ++i) {
    if (i == spelling.size() || (spelling[i] == mark && !within)) {
      parts.push_back(spelling.substr(start, i - start));
      start = i + 1;
    } else if (spelling[i] == '{' || spelling[i] == '}') {
      within = spelling[i] == '{';
    }
  }
  return parts;
}

/// The rest of a `join` line, after its low register.
struct join_request {
  std::string_view high{};
  item whole{};
  bool counter = false;
};

constexpr join_request read_join(line_words& words) {
  join_request asked;
  asked.high = spell_reference(words, words.take("the name of the high register"));
  words.expect("into");
  asked.whole.where = words.here();
  asked.whole.name = spell_reference(words, words.take("a name"));
  read_options(words, asked.whole, "a join",
               [&] { return read_switch(words, "counter", asked.counter); });
  return asked;
}

/// The names of "A|B|C", each as `spell_reference` reads it.
constexpr vector<std::string_view> spell_list(line_words& words, const word& given) {
  vector<std::string_view> names = split_outside_braces(given.raw, '|');
  for (std::string_view& name : names)
    name = spell_reference(words, {name, given.quoted, given.column});
  return names;
}

/// Whether `pattern` has at least `least` stars and at most one, and no other wildcard.
constexpr bool has_one_star(std::string_view pattern, unsigned least) {
  unsigned stars = 0;
  for (const char each : pattern)
    stars += each == '*' ? 1 : 0;
  return stars >= least && stars <= 1 && pattern.find_first_of("?|") == pattern.npos;
}

/// Takes the rest of a `fold` line, whose path ended in `last`. For a run, the caller must fill in
/// `registers`.
constexpr fold read_fold(line_words& words, const word& last) {
  fold result;
  result.where = words.here();
  result.where.column = last.column;
  if (!words.accept("into")) {
    spell_name(words, last, result, &result.array);
  } else if (const word target = words.take("a name"); last.raw.find('{') != last.raw.npos) {
    result.makes = fold::kind::clusters;
    spell_name(words, last, result, &result.array);
    result.pattern = result.name;
    spell_name(words, target, result, nullptr);
    if (!has_one_star(result.pattern, 1) || result.name.find("%s") != result.name.npos)
      words.error("a fold into clusters needs one *, which stands for their members' names, and "
                  "no other wildcard: CH{0..7}_* into CH");
    result.name = words.texts().keep(text{result.name, "%s"});
  } else {
    result.makes = fold::kind::run;
    result.pattern = words.unescaped(last);
    const vector<std::string_view> names = split_outside_braces(target.raw, '.');
    spell_name(words, {names.front(), target.quoted, target.column}, result,
               names.size() == 2 ? nullptr : &result.array);
    result.register_name = result.name;
    spell_name(words, {names.back(), target.quoted, target.column}, result, &result.array);
    if (names.size() != 2 || !result.array.labels.empty() || !has_one_star(result.pattern, 0))
      words.error("a fold needs indices such as {0..7}: before 'into' to make clusters, or after "
                  "it for fields in several registers, as in AFRL|AFRH.* into AFR.AFSEL{0..15}");
  }
  if (result.array.count < 2 || result.array.count > limits::array_elements ||
      !result.array.dimensions.empty())
    words.error("'fold' needs a path that ends in a name with {0..7} or {A,B}, for 2 to ",
                limits::array_elements, " elements");
  read_options(words, result, "a fold", [&] {
    return result.makes == fold::kind::run && read_number(words, "bits", result.bits);
  });
  return result;
}

}
