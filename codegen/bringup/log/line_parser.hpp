#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace codegen::bringup {

/// One access in a log.
struct logged_access {
  std::string_view action; ///< "read", "write", "poll", or empty where the line does not say
  std::uint64_t address = 0;
  std::uint64_t value = 0;
  std::uint64_t mask = UINT64_MAX; ///< the bits of `value` that the access carried
  unsigned bytes = 0;              ///< its width, if the form states that beyond doubt; else 0
  std::string_view name{}; ///< of the register, if the line is a trace's; it points into the line

  /// Sets `bytes`, and `mask` to match. Throws `bad_line` if no access is that wide.
  void set_width(std::uint64_t count);
};

/// What the user said about a log.
struct log_options {
  unsigned radix = 0;    ///< of numbers with no 0x: 10, 16, or 0 if not given
  std::string pattern{}; ///< the regular expression of the form "regex"
};

/// A line looks as if it held an access, but cannot be read in exactly one way.
struct bad_line : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A line looks as if it held an access, but in some other form.
struct foreign_line : bad_line {
  using bad_line::bad_line;
};

/// Nothing more of a log can be read in this form.
struct bad_log : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Reads the lines of one log, in order, in one form.
class line_parser {
public:
  virtual ~line_parser() = default;

  /// The accesses in `line`, which has no colour codes; none for a comment or a heading. Returns
  /// false for text that this form does not know. Throws `bad_line` or `bad_log`.
  virtual bool parse(std::string_view line, std::vector<logged_access>& accesses) = 0;

  /// Whether `text` ends inside a record, so that the next line belongs to it.
  [[nodiscard]] virtual bool continues(std::string_view /*text*/) const { return false; }
};

struct log_form;

/// An address and a value on each line, or a `tilehal::trace`.
std::unique_ptr<line_parser> plain_parser(const log_form& form, const log_options& options);

/// Rows of cells under a row of headings.
std::unique_ptr<line_parser> csv_parser(const log_form& form, const log_options& options);

/// Lines that match the form's regular expression, or the user's if the form has none.
std::unique_ptr<line_parser> pattern_parser(const log_form& form, const log_options& options);

}
