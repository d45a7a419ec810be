#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>

namespace codegen::bringup {

/// A Perl-style regular expression over bytes, with named groups, and its latest match.
class regex {
public:
  /// How the text of an expression is taken.
  enum class style {
    as_typed,  ///< as `grep -P` takes it
    whole_line ///< it must match all of a line; its white space means nothing, and case is ignored
  };

  /// Throws `usage_error` if `expression` is faulty.
  regex(std::string_view expression, style how);
  ~regex();

  [[nodiscard]] bool has_group(const char* name) const;

  /// Looks for a match in `line`, from `start` on. Throws `bad_line` if that takes too many steps.
  bool search(std::string_view line, std::size_t start = 0);

  /// Where the match ended.
  [[nodiscard]] std::size_t match_end() const;

  /// The part of the line that the group with this name matched; nothing if the group did not
  /// match.
  [[nodiscard]] std::optional<std::string_view> group(const char* name) const;

private:
  struct state;
  std::unique_ptr<state> state_;
};

}
