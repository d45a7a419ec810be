#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

// Names and descriptions as lower-case words, and the questions that the rules ask of them.
namespace codegen::guess {

/// A fixed set of lower-case words.
class vocabulary {
public:
  /// `list` has one space between its words.
  consteval explicit vocabulary(std::string_view list) : list_{list} {
    for (std::size_t start = 0, end = 0; start < list.size(); start = end + 1) {
      end = std::min(list.find(' ', start), list.size());
      sketch_[slot(list.substr(start, end - start))] |= std::uint32_t{1} << (end - start);
    }
  }

  [[nodiscard]] bool has(std::string_view word) const {
    return !word.empty() && word.size() < 32 && (sketch_[slot(word)] >> word.size() & 1) != 0 &&
           lists(word);
  }

private:
  static constexpr std::size_t slot(std::string_view word) {
    return static_cast<std::size_t>(word.front() * 7 + word.back()) % 64;
  }
  [[nodiscard]] bool lists(std::string_view word) const;

  std::string_view list_;
  /// The lengths of the words, by their first and last letters. It spares nearly every search.
  std::array<std::uint32_t, 64> sketch_{};
};

/// A run of lower-case words.
class phrase {
public:
  /// Appends a word, which must be in lower case.
  void add(std::string_view word) { text_.append(word) += ' '; }

  /// The words, with a space between them.
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] bool empty() const { return text_.size() == 1; }
  [[nodiscard]] std::string_view first() const;
  [[nodiscard]] std::string_view last() const;

  /// Whether these whole words stand next to each other: `has("no effect")`.
  [[nodiscard]] bool has(std::string_view words) const;
  [[nodiscard]] bool has(const vocabulary& any) const { return !find(any).empty(); }
  [[nodiscard]] bool has_any(std::initializer_list<std::string_view> choices) const;
  /// Whether some word ends in one of `endings`, as "intstat" does in "stat".
  [[nodiscard]] bool has_ending(std::initializer_list<std::string_view> endings) const;
  /// The first word that is in `any`; empty if there is none.
  [[nodiscard]] std::string_view find(const vocabulary& any) const;

  /// The words before or after `word`, which this phrase returned.
  [[nodiscard]] phrase before(std::string_view word) const;
  [[nodiscard]] phrase after(std::string_view word) const;
  /// The first `count` words.
  [[nodiscard]] phrase start(std::size_t count) const;
  /// This phrase without the words of `padding` at its end, and without numbers there.
  [[nodiscard]] phrase trimmed(const vocabulary& padding) const;

private:
  std::string text_ = " "; ///< each word has a space on both sides
};

bool ends_with_any(std::string_view word, std::initializer_list<std::string_view> endings);
bool contains_any(std::string_view within, std::initializer_list<std::string_view> pieces);

/// The words of a name, without its numbers: "RxFifo0_STAT" gives "rx fifo stat".
phrase words_of_name(std::string_view name);

/// The title of a part: its description up to where the explanation starts, without what is in
/// brackets. Empty if it only repeats `name`. Whole descriptions mention flags too often to go by.
phrase title_of(std::string_view description, std::string_view name);

/// Appends the gist of a description, in which each way to say a thing has one form. "It is cleared
/// by writing a '1' to it." gives "clear write 1 .". A value that is written to another field is
/// followed by "elsewhere".
void add_gist(phrase& gist, std::string_view description);

}
