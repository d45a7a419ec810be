#pragma once

#include <tilehal/description/diagnostic.hpp>
#include <tilehal/description/numbers.hpp>
#include <tilehal/description/text.hpp>
#include <tilehal/description/utf8.hpp>

#include <cstdint>
#include <string_view>

namespace tilehal::inline TILEHAL_ABI::description {

/// A run of characters between spaces, or between quotes.
struct word {
  std::string_view raw{}; ///< as written, without its quotes and with its escapes
  bool quoted = false;
  std::uint32_t column = 0;
};

/// How far a line is indented.
struct indentation {
  std::uint32_t columns = 0;    ///< with a tab reaching the next multiple of 8
  std::uint32_t characters = 0; ///< with a tab as wide as a space
};

/// Splits `.regs`-style text into indented lines of words, and reports mistakes in them.
/// It accepts a byte-order mark, any line ending, tabs and no-break spaces.
/// After a line's first error, the line has no more words and reports nothing more.
class line_words {
public:
  /// `source` and `file` must outlive what is read: keep them in `texts`.
  constexpr line_words(std::string_view source, std::string_view file, text_pool& texts,
                       diagnostics& found)
      : at_{without_byte_order_mark(source).data()}, end_{source.data() + source.size()},
        line_start_{at_}, file_{file}, texts_{&texts}, found_{&found} {
    if (source.starts_with("\xFF\xFE") || source.starts_with("\xFE\xFF")) {
      found.push_back({.kind = "encoding",
                       .where = {file, 1, 1},
                       .message = text{"the file is UTF-16; save it as UTF-8"}});
      at_ = end_;
    }
  }

  /// Adds a note about text that is accepted, but may not mean what its writer intended.
  template <class... Parts>
  constexpr void note(std::string_view kind, location where, const Parts&... parts) {
    found_->push_back({severity::note, kind, where, text{parts...}});
  }

  /// Moves to the next line that has a word. False at the end, or after too many errors.
  constexpr bool next_line() {
    while (errors_ < max_errors) {
      if (line_ != 0 && !leave_line())
        return false;
      ++line_;
      line_start_ = at_;
      failed_ = false;
      indent_ = skip_spaces();
      tab_noted_ = false;
      advance();
      if (has_word_ || failed_)
        return true;
    }
    return false;
  }

  /// Whether this line is indented further than `outer`. Adds a note if the answer depends on the
  /// width of a tab.
  constexpr bool is_under(indentation outer) {
    const bool under = indent_.columns > outer.columns;
    if (under != (indent_.characters > outer.characters) && !std::exchange(tab_noted_, true))
      note("tab-width", here(),
           "this line and one above it mix tabs and spaces, so what it belongs to depends on the "
           "width of a tab; a tab is read as 8 columns");
    return under;
  }

  [[nodiscard]] constexpr indentation indent() const { return indent_; }
  [[nodiscard]] constexpr bool failed() const { return failed_; }
  [[nodiscard]] constexpr bool at_end() const { return !has_word_; }
  [[nodiscard]] constexpr const word& peek() const { return next_; }
  [[nodiscard]] constexpr text_pool& texts() const { return *texts_; }

  /// Where the next word starts.
  [[nodiscard]] constexpr location here() const { return {file_, line_, next_.column}; }

  /// Takes the next word if it is `keyword`.
  constexpr bool accept(std::string_view keyword) {
    if (!has_word_ || next_.quoted || next_.raw.size() != keyword.size() || next_.raw != keyword)
      return false;
    take("");
    return true;
  }

  /// Takes the next word, or reports that `what` is missing.
  constexpr word take(std::string_view what) {
    const word taken = next_;
    last_column_ = taken.column;
    if (has_word_)
      advance();
    else
      error("expected ", what, " before the end of the line");
    return taken;
  }

  constexpr void expect(std::string_view keyword) {
    if (!accept(keyword))
      error("expected '", keyword, "', found '", take(text{'\'', keyword, '\''}).raw, "'");
  }

  /// `spelling` as a number up to `maximum`; 0 after an error.
  constexpr std::uint64_t number_in(std::string_view spelling, std::string_view what,
                                    std::uint64_t maximum = UINT64_MAX) {
    const auto value = parse_number(spelling);
    if (!value)
      error("expected ", what, " (a number of at most 64 bits), found '", spelling, "'");
    else if (*value > maximum)
      error(what, " is ", *value, ", past the limit of ", maximum);
    return failed_ ? 0 : *value;
  }

  /// Takes a number up to `maximum`; 0 after an error.
  constexpr std::uint64_t number(std::string_view what, std::uint64_t maximum = UINT64_MAX) {
    return number_in(take(what).raw, what, maximum);
  }

  /// Takes a number of up to 256 bits.
  constexpr register_bits wide_number(std::string_view what) {
    const std::string_view spelling = take(what).raw;
    const auto pattern = parse_pattern(spelling);
    if (pattern && fits(pattern->dont_care, 0))
      return pattern->value;
    error("expected ", what, " (a number of at most 256 bits), found '", spelling, "'");
    return {};
  }

  /// The text that a word, or a part of one, stands for.
  constexpr std::string_view unescaped(std::string_view raw, bool quoted) {
    const char* at = raw.data();
    const char* const end = at + raw.size();
    while (quoted && at != end && *at != '\\')
      ++at;
    if (!quoted || at == end)
      return raw;
    text result;
    for (at = raw.data(); at != end; ++at) {
      if (*at != '\\') {
        result << *at;
      } else if (end - at > 1 && (at[1] == '\\' || at[1] == '"' || at[1] == 'n')) {
        ++at;
        result << (*at == 'n' ? '\n' : *at);
      } else if (end - at > 3 && at[1] == 'x' && (digit_value(at[2]) | digit_value(at[3])) < 16) {
        result << static_cast<char>(digit_value(at[2]) * 16 + digit_value(at[3]));
        at += 3;
      } else {
        error(R"(a backslash in quotes must begin \\, \", \n or \xNN)");
      }
    }
    return texts_->keep(std::move(result));
  }
  constexpr std::string_view unescaped(const word& given) {
    return unescaped(given.raw, given.quoted);
  }

  /// Reports a mistake at the word that was taken last.
  template <class... Parts> constexpr void error(const Parts&... parts) {
    if (!failed_) {
      found_->push_back(
          {.kind = "syntax", .where = {file_, line_, last_column_}, .message = text{parts...}});
      ++errors_;
    }
    failed_ = true;
    has_word_ = false;
    next_ = {};
  }

private:
  static constexpr unsigned max_errors = 20;

  [[nodiscard]] constexpr bool at_line_end() const {
    return at_ == end_ || *at_ == '\n' || *at_ == '\r';
  }
  [[nodiscard]] constexpr bool at_no_break_space() const {
    return *at_ == '\xC2' && end_ - at_ > 1 && at_[1] == '\xA0';
  }

  constexpr bool leave_line() {
    while (at_ != end_ && *at_ != '\n' && *at_ != '\r')
      ++at_;
    if (at_ == end_)
      return false;
    at_ += *at_ == '\r' && end_ - at_ > 1 && at_[1] == '\n' ? 2 : 1;
    return true;
  }

  constexpr indentation skip_spaces() {
    indentation skipped;
    for (; at_ != end_; ++at_, ++skipped.columns, ++skipped.characters) {
      if (*at_ == ' ')
        continue;
      if (*at_ == '\t')
        skipped.columns |= 7;
      else if (at_no_break_space())
        ++at_;
      else
        break;
    }
    return skipped;
  }

  constexpr void advance() {
    skip_spaces();
    next_ = {.column = static_cast<std::uint32_t>(at_ - line_start_ + 1)};
    has_word_ = !at_line_end() && *at_ != '#';
    if (!has_word_)
      return;
    next_.quoted = *at_ == '"';
    const char* const start = next_.quoted ? ++at_ : at_;
    if (next_.quoted) {
      for (; at_ != end_ && *at_ != '"' && *at_ != '\n' && *at_ != '\r'; ++at_)
        if (*at_ == '\\' && end_ - at_ > 1 && (at_[1] == '"' || at_[1] == '\\'))
          ++at_;
      if (at_line_end()) {
        last_column_ = next_.column;
        return error("this quote is not closed on its line");
      }
    } else {
      while (at_ != end_ &&
             (*at_ > '#' ||
              (*at_ != ' ' && *at_ != '\t' && *at_ != '#' && *at_ != '"' && !at_line_end())) &&
             (*at_ != '\xC2' || !at_no_break_space()))
        ++at_;
      if (end_ - at_ > 1 && *at_ == '#' && at_[1] > ' ')
        note("comment-in-word", here(),
             "the # within this word starts a comment; a name that has one goes in quotes");
    }
    next_.raw = {start, static_cast<std::size_t>(at_ - start)};
    at_ += next_.quoted ? 1 : 0;
  }

  const char* at_;
  const char* end_;
  const char* line_start_;
  std::string_view file_;
  text_pool* texts_;
  diagnostics* found_;
  word next_{};
  bool has_word_ = false;
  bool failed_ = false;
  std::uint32_t line_ = 0;
  indentation indent_{};
  bool tab_noted_ = false;
  std::uint32_t last_column_ = 1;
  unsigned errors_ = 0;
};

}
