#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

// Names and descriptions as lower-case words, and the questions that the rules ask of them.
namespace codegen::guess {

/// A fixed set of lower-case words.
class vocabulary {
public:
  /// `list` has one space between its words.
  consteval explicit vocabulary(std::string_view list) : list_{list.data()} {
    for (std::size_t start = 0, end = 0; start < list.size(); start = end + 1) {
      end = std::min(list.find(' ', start), list.size());
      std::uint8_t at = hash(list.substr(start, end - start));
      while (slots_[at].size != 0)
        ++at;
      slots_[at] = {static_cast<std::uint16_t>(start), static_cast<std::uint16_t>(end - start)};
    }
  }

  [[nodiscard]] bool has(std::string_view word) const {
    if (word.empty())
      return false;
    for (std::uint8_t at = hash(word); slots_[at].size != 0; ++at)
      if (word == std::string_view{list_ + slots_[at].start, slots_[at].size})
        return true;
    return false;
  }

private:
  struct slot {
    std::uint16_t start = 0, size = 0;
  };

  static constexpr std::uint8_t hash(std::string_view word) {
    return static_cast<std::uint8_t>(word.front() * 29 + word.back() * 5 + std::ssize(word));
  }

  const char* list_;
  std::array<slot, 256> slots_{}; ///< a hash table of the words
};

/// Pieces of words, of four characters each, that can be looked for in one pass over a text.
class cue_set {
public:
  consteval cue_set(std::initializer_list<std::string_view> cues) {
    for (const std::string_view cue : cues) {
      std::uint32_t window = 0;
      for (const char each : cue)
        window = shifted(window, each);
      if (cue.size() != 4 || std::exchange(slots_[hash(window)], window) != 0)
        throw "each cue needs four characters, and a slot of its own";
    }
  }

  /// Where the first cue from `start` on ends, in any letter case; `npos` if there is none.
  [[nodiscard]] std::size_t find_in(std::string_view text, std::size_t start) const;

private:
  static constexpr std::uint32_t shifted(std::uint32_t window, char next) {
    return window << 8 | static_cast<std::uint8_t>(next | 0x20);
  }
  static constexpr std::size_t hash(std::uint32_t window) { return window * 0x9E37'79B1u >> 24; }

  std::array<std::uint32_t, 256> slots_{};
};

/// A run of lower-case words.
class phrase {
public:
  /// Appends a word, which must be in lower case.
  void add(std::string_view word) {
    last_start_ = text_.size();
    text_.append(word) += ' ';
  }

  /// The words, with a space between them.
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] bool empty() const { return text_.size() == 1; }
  [[nodiscard]] std::string_view first() const;
  [[nodiscard]] std::string_view last() const {
    return empty() ? text() : std::string_view{&text_[last_start_], text_.size() - last_start_ - 1};
  }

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
  /// The last word that is neither a number nor padding such as "bit": what a title is about.
  [[nodiscard]] std::string_view subject() const;

private:
  /// The phrase of these words, which have a space on both sides.
  static phrase of(std::string_view spaced);

  std::string text_ = " "; ///< each word has a space on both sides
  std::size_t last_start_ = 1;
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
/// followed by "elsewhere". To save time, a sentence is skipped unless it has one of the `cues`.
void add_gist(phrase& gist, std::string_view description, const cue_set& cues);

}
