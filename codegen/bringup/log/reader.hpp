#pragma once

#include "bringup/log/forms.hpp"

#include <functional>

namespace codegen::bringup {

/// A line that gave no access, and why.
struct log_problem {
  std::size_t line;
  bool is_error; ///< true if it looks like an access; false for other text, such as a title
  std::string message;
};

/// Reads a log piece by piece, keeping no more than a line of it. A line that cannot be decoded
/// whole is reported, and reading goes on.
class log_reader {
public:
  /// A longer line is reported, and not read.
  static constexpr std::size_t longest_line = 1 << 16;

  /// Gets all the accesses of one line. It may throw `bad_line`, which is then reported.
  using access_handler = std::function<void(const std::vector<logged_access>&)>;
  using problem_handler = std::function<void(const log_problem&)>;

  /// Throws `usage_error` if the options do not suit the form.
  log_reader(const log_form& form, const log_options& options, access_handler on_accesses,
             problem_handler on_problem);

  /// Takes the next piece of the log, in UTF-8. Throws `bad_log`.
  void feed(std::string_view bytes);

  /// Takes a last line that has no line break. Throws `bad_log`.
  void finish();

private:
  void end_line(bool is_last);
  void read(std::string_view line);
  std::string hint_for(std::string_view line, const char* otherwise);

  std::unique_ptr<line_parser> parser_;
  std::vector<std::pair<std::string_view, std::unique_ptr<line_parser>>> tools_; ///< for hints
  access_handler on_accesses_;
  problem_handler on_problem_;
  std::string pending_;
  std::size_t first_line_ = 1; ///< the number of the line on which `pending_` starts
  std::size_t lines_ended_ = 0;
  bool after_return_ = false;
  std::vector<logged_access> accesses_;
};

}
