#pragma once

#include "overlay/path.hpp"

#include <functional>
#include <string>
#include <vector>

namespace codegen::overlay {

/// What a rule is read from and applied to. Each rule's function starts after its keyword, and ends
/// on the first word of the next rule.
class context {
public:
  context(device& corrected, std::string_view source, std::string_view file, diagnostics& found);

  device& chip;
  line_words words;

  /// Whether a line is left.
  [[nodiscard]] bool more() const { return more_; }

  /// Takes the rule's path, or the part of it that is given.
  void read_path() { read_path(words.take("a path such as TIM2.SR.UIF")); }
  void read_path(const word& given);
  [[nodiscard]] const std::vector<step>& path() const { return path_; }

  /// Ends the rule's first line, and calls `read_line` on each line under it; without one, none may
  /// be. False if any of these lines had a mistake.
  bool finish(const std::function<void()>& read_line = {});

  /// The parts that the path names. Reports an error if there are none.
  std::vector<target> targets();

  /// Notes the modules that the path does not name, but that share a layout with one of `parts`.
  /// `targets` does so itself for parts below a module.
  void note_sharing(const std::vector<target>& parts);

  /// Reports that the rule cannot be applied.
  void refuse(std::string_view kind, const std::string& message);

  /// Moves to the first line.
  void start() { more_ = words.next_line(); }

private:
  bool end_line();

  diagnostics& found_;
  bool more_ = false;
  location where_{};
  std::string_view spelling_{};
  std::vector<step> path_{};
};

/// Each reads one rule of that keyword and applies it. Mistakes become diagnostics.
void apply_set(context& rule);
void apply_add(context& rule);
void apply_unset(context& rule);
void apply_rename(context& rule);
void apply_delete(context& rule);
void apply_fold(context& rule);

}
