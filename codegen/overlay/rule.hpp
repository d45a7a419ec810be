#pragma once

#include "overlay/path.hpp"

#include <functional>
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

  /// `name` with each `*` replaced by the next of the `captures` of `part`. Refuses the rule, and
  /// gives nothing, if there are too few.
  std::optional<std::string> fill_stars(std::string_view name, const target& part);

  /// Where the rule's diagnostics go.
  [[nodiscard]] diagnostics& found() { return found_; }

  /// Moves to the first line.
  void start() { more_ = words.next_line(); }

private:
  bool end_line();
  void note_idle_alternatives();

  diagnostics& found_;
  bool more_ = false;
  std::size_t unmatched_ = 0; ///< how many paths and alternatives have matched nothing
  location where_{};
  std::string_view spelling_{};
  std::vector<step> path_{};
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
