#include "guess/words.hpp"

#include <tilehal/description/names.hpp>

namespace codegen::guess {
namespace {

using tilehal::description::detail::to_lower;

constexpr auto nowhere = std::string_view::npos;

constexpr bool is_digit(char each) { return each >= '0' && each <= '9'; }
constexpr bool is_capital(char each) { return each >= 'A' && each <= 'Z'; }
constexpr bool is_small(char each) { return each >= 'a' && each <= 'z'; }
constexpr bool is_letter(char each) { return is_small(each) || is_capital(each); }

/// Each letter and digit in lower case, and 0 for any other byte.
constexpr auto lowered_bytes = [] {
  std::array<char, 256> all{};
  for (char each = '0'; each <= 'z'; ++each)
    if (is_letter(each) || is_digit(each))
      all[static_cast<unsigned char>(each)] = to_lower(each);
  return all;
}();

char lowered(char each) { return lowered_bytes[static_cast<unsigned char>(each)]; }

/// Steps through the runs of letters and digits in a text.
class word_scanner {
public:
  explicit word_scanner(std::string_view text) : rest_{text} {}

  /// Moves to the next word. False at the end of the text.
  bool next() {
    const std::string_view text = rest_;
    std::size_t start = 0, size = 0;
    while (start < text.size() && lowered(text[start]) == 0)
      ++start;
    const std::size_t room = std::min(text.size() - start, lowered_.size());
    while (size < room && (lowered_[size] = lowered(text[start + size])) != 0)
      ++size;
    gap_ = {text.data(), start};
    spelling_ = {text.data() + start, size};
    rest_.remove_prefix(start + size);
    return !spelling_.empty();
  }

  /// The word in lower case. A very long one comes in pieces.
  [[nodiscard]] std::string_view word() const { return {lowered_.data(), spelling_.size()}; }
  [[nodiscard]] std::string_view spelling() const { return spelling_; }
  /// What lies between this word and the one before it.
  [[nodiscard]] std::string_view gap() const { return gap_; }
  [[nodiscard]] std::string_view rest() const { return rest_; }

private:
  std::string_view rest_, gap_{}, spelling_{};
  std::array<char, 40> lowered_{};
};

/// Whether the word opens an explanation. Many files have lost the line break before it.
bool opens_explanation(const word_scanner& at) {
  static constexpr vocabulary openers{"this these set cleared when if the it note indicate "
                                      "indicates writing write read software hardware refer in"};
  const std::string_view word = at.word(), rest = at.rest();
  if (at.gap().size() > 1 && contains_any(at.gap(), {". ", ": ", "; ", ".\n", ":\n"}))
    return true;
  if (!at.gap().ends_with(' ') || rest.size() < 3)
    return false;
  if (word == "0" || word == "1" || word == "0b" || word == "1b")
    return contains_any(rest.substr(0, 2), {"=", ":", "-"});
  const bool sentence_goes_on = rest[0] == ' ' && !(is_capital(rest[1]) && is_small(rest[2]));
  return is_capital(at.spelling()[0]) && is_small(at.spelling().back()) && openers.has(word) &&
         sentence_goes_on;
}

/// Whether two texts have the same letters and digits.
bool same_letters(std::string_view a, std::string_view b) {
  for (std::size_t i = 0, j = 0;; ++i, ++j) {
    while (i < a.size() && lowered(a[i]) == 0)
      ++i;
    while (j < b.size() && lowered(b[j]) == 0)
      ++j;
    if (i == a.size() || j == b.size())
      return i == a.size() && j == b.size();
    if (lowered(a[i]) != lowered(b[j]))
      return false;
  }
}

/// The one form of `word` in a gist; empty for a word that says nothing.
std::string_view form_of(std::string_view word) {
  static constexpr std::pair<vocabulary, std::string_view> forms[] = {
      {vocabulary{"a an the this that it its itself these them to into with of by bit bits field "
                  "flag logic logical value will can must should be is are has have here then "
                  "location position needs b"},
       ""},
      {vocabulary{"writes writing written programming"}, "write"},
      {vocabulary{"clears cleared clearing"}, "clear"},
      {vocabulary{"sets asserted"}, "set"},
      {vocabulary{"one ones 1s 1b b1 0x1"}, "1"},
      {vocabulary{"zero zeros 0b b0 0x0"}, "0"},
      {vocabulary{"sw firmware user application cpu"}, "software"},
      {vocabulary{"hw core controller"}, "hardware"},
      {vocabulary{"whenever if after"}, "when"},
      {vocabulary{"auto self automatic"}, "automatically"}};
  for (const auto& [spellings, form] : forms)
    if (spellings.has(word))
      return form;
  return word;
}

/// Whether the words after a value send it to another field, as in "writing 1 to CTCIF".
bool goes_elsewhere(word_scanner ahead) {
  static constexpr vocabulary towards{"to in into on at"}, articles{"the a any each that"},
      here{"it itself this them these clear reset bit bits field flag its acknowledge"};
  if (!ahead.next() || !towards.has(ahead.word()) || !ahead.next())
    return false;
  return (!articles.has(ahead.word()) || ahead.next()) && !here.has(ahead.word());
}

}

std::size_t cue_set::find_in(std::string_view text, std::size_t start) const {
  for (std::uint32_t window = ' '; start < text.size(); ++start) {
    window = shifted(window, text[start]);
    if (slots_[hash(window)] == window)
      return start;
  }
  return nowhere;
}

phrase phrase::of(std::string_view spaced) {
  phrase part;
  part.text_ = spaced;
  part.last_start_ = spaced.size() == 1 ? 1 : spaced.rfind(' ', spaced.size() - 2) + 1;
  return part;
}

std::string_view phrase::text() const {
  return empty() ? std::string_view{} : std::string_view{text_}.substr(1, text_.size() - 2);
}

std::string_view phrase::first() const { return text().substr(0, text().find(' ')); }

bool phrase::has(std::string_view words) const {
  for (std::size_t at = 0; (at = text_.find(words, at)) != nowhere; ++at)
    if (text_[at - 1] == ' ' && text_[at + words.size()] == ' ')
      return true;
  return false;
}

bool phrase::has_any(std::initializer_list<std::string_view> choices) const {
  return std::ranges::any_of(choices, [&](std::string_view words) { return has(words); });
}

bool phrase::has_ending(std::initializer_list<std::string_view> endings) const {
  for (std::size_t end = 0; (end = text_.find(' ', end + 1)) != nowhere;)
    if (ends_with_any(std::string_view{text_}.substr(0, end), endings))
      return true;
  return false;
}

std::string_view phrase::find(const vocabulary& any) const {
  for (std::size_t start = 1, end = 1; end < text_.size(); ++end)
    if (text_[end] == ' ') {
      if (const std::string_view word{&text_[start], end - start}; any.has(word))
        return word;
      start = end + 1;
    }
  return {};
}

phrase phrase::before(std::string_view word) const { return of({text_.data(), word.data()}); }

phrase phrase::after(std::string_view word) const {
  return of({word.data() + word.size(), text_.data() + text_.size()});
}

phrase phrase::start(std::size_t count) const {
  std::size_t end = 0;
  for (; count != 0 && end + 1 < text_.size(); --count)
    end = text_.find(' ', end + 1);
  return of(std::string_view{text_}.substr(0, end + 1));
}

std::string_view phrase::subject() const {
  static constexpr vocabulary padding{"bit bits register reg n x"};
  std::string_view word = last();
  while (!word.empty() && (padding.has(word) || is_digit(word[0]))) {
    const std::string_view earlier{text_.data(), word.data() - 1};
    word = earlier.substr(earlier.rfind(' ') + 1);
  }
  return word;
}

bool ends_with_any(std::string_view word, std::initializer_list<std::string_view> endings) {
  return !word.empty() && std::ranges::any_of(endings, [&](std::string_view each) {
    return word.back() == each.back() && word.ends_with(each);
  });
}

bool contains_any(std::string_view within, std::initializer_list<std::string_view> pieces) {
  return std::ranges::any_of(pieces, [&](auto piece) { return within.find(piece) != nowhere; });
}

phrase words_of_name(std::string_view name) {
  phrase words;
  std::array<char, 64> word{};
  std::size_t size = 0;
  char previous = '\0';
  for (const char each : name) {
    const bool counts = is_letter(each) && previous != '%'; // "%s" stands for an index
    if (size != 0 && (!counts || size == word.size() || (is_small(previous) && is_capital(each))))
      words.add({word.data(), std::exchange(size, 0)});
    if (counts)
      word[size++] = lowered(each);
    previous = each;
  }
  if (size != 0)
    words.add({word.data(), size});
  return words;
}

phrase title_of(std::string_view description, std::string_view name) {
  constexpr std::size_t longest = 14;
  phrase title;
  bool in_brackets = false;
  word_scanner at{description.substr(description.starts_with("Read: ") ? 6 : 0)};
  for (std::size_t count = 0; count < longest && at.next();) {
    for (const char each : at.gap())
      in_brackets = each == '(' || (in_brackets && each != ')');
    if (in_brackets)
      continue;
    if (count++ != 0 && opens_explanation(at))
      break;
    title.add(at.word());
  }
  return same_letters(title.text(), name) ? phrase{} : title;
}

void add_gist(phrase& gist, std::string_view description, const cue_set& cues) {
  const auto is_stop = [&](std::size_t at) {
    return description[at] == '.' || description[at] == ';';
  };
  for (std::size_t end = 0; (end = cues.find_in(description, end)) != nowhere;) {
    std::size_t start = end;
    while (start != 0 && !is_stop(start - 1))
      --start;
    ++end;
    while (end < description.size() && !is_stop(end))
      ++end;
    for (word_scanner at{description.substr(start, end - start)}; at.next();) {
      const std::string_view form = form_of(at.word());
      if (!form.empty())
        gist.add(form);
      if ((form == "0" || form == "1") && goes_elsewhere(at))
        gist.add("elsewhere");
    }
    gist.add(".");
  }
}

}
