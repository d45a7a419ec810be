#pragma once

#include "overlay/path.hpp"

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace codegen::overlay {

/// What a rule is read from and applied to. Each rule's function starts after its keyword, and ends
/// on the first word of the next rule.
class context {
public:
  context(device& corrected, std::string_view source, std::string_view file, diagnostics& found);

  edited_device edited;
  device& chip;
  line_words words;

  /// Whether a line is left.
  [[nodiscard]] bool more() const { return more_; }

  /// Takes the rule's path, or the part of it that is given.
  void read_path() { read_path(words.take("a path such as TIM2.SR.UIF")); }
  void read_path(const word& given);
  [[nodiscard]] const std::vector<step>& path() const { return path_; }

  /// Ends the rule's first line, and calls `read_line` on each line under it. Without `read_line`,
  /// a line under it is a mistake. False if any of these lines had a mistake.
  bool finish(const std::function<void()>& read_line = {});

  /// The parts that the path names; see `select`. Reports an error if there are none, and else
  /// notes each alternative that names nothing.
  std::vector<target> targets(bool capture = false);

  /// Adds a note for modules that the path does not name, but that share a layout with one of
  /// `parts`. `targets` already does this for parts below a module.
  void note_sharing(const std::vector<target>& parts);

  /// Reports that the rule cannot be applied.
  void refuse(std::string_view kind, const std::string& message);

  /// `name` with each `*` replaced by the next of the `captures` of `part`, as the `own_name` of a
  /// part beside it. Refuses the rule, and gives nothing, if there are too few.
  std::optional<std::string> fill_stars(std::string_view name, const target& part);

  /// Warns if the rule gives an `identifier` that one of `parts` cannot take.
  void warn_of_unused_identifier(std::string_view identifier, const std::vector<target>& parts);

  /// Records that the rule takes the name of `part` away, in case an earlier fold needs it.
  void note_lost_name(const target& part);

  /// Starts on a rule, whose first word is `keyword`.
  void begin_rule(std::string_view keyword) { keyword_ = keyword; }
  /// Brings the indexes up to date with the parts that the rule has named.
  void end_rule();

  /// After the last rule, refuses each one that took away a name which a fold still needs.
  void refuse_broken_folds();

  /// Where the rule's diagnostics go.
  [[nodiscard]] diagnostics& found() { return found_; }

  /// Moves to the first line, or passes over the rest of this one.
  void next_line() { more_ = words.next_line(); }

private:
  struct loss {
    std::string_view keyword;
    location where;
  };

  template <class Part>
  void refuse_broken_folds(const std::vector<Part>& parts, const std::vector<fold>& folds);
  bool end_line();
  void note_idle_alternatives();

  diagnostics& found_;
  bool more_ = false;
  std::size_t unmatched_ = 0; ///< how many paths and alternatives have matched nothing
  location where_{};
  std::string_view spelling_{};
  std::vector<step> path_{};
  std::string_view keyword_{};
  std::vector<target> named_{}; ///< by this rule
  /// By the name, and by the folds that stand beside it.
  std::map<std::pair<const void*, std::string_view>, loss> losses_{};
};

/// Each reads one rule of that keyword and applies it. Mistakes become diagnostics.
void apply_set(context& rule);
void apply_add(context& rule);
void apply_unset(context& rule);
void apply_rename(context& rule);
void apply_shorten(context& rule);
void apply_delete(context& rule);
void apply_join(context& rule);
void apply_fold(context& rule);
void apply_family(context& rule);

}
