#pragma once

#include "bringup/log/line_parser.hpp"

#include <tilehal/description/model.hpp>

#include <span>

namespace codegen::bringup {

struct request;

/// A form of log that `decode --format` reads. To add one, give it a row in forms.cpp.
struct log_form {
  std::string_view name;
  /// The regular expression of a whole line with accesses. pattern_form.cpp lists its groups.
  std::string_view accesses{};
  /// The regular expression of the tool's other lines, such as its prompt.
  std::string_view other_output{};
  /// The direction of an access whose line states none.
  std::string_view action{};
  std::unique_ptr<line_parser> (*make_parser)(const log_form&, const log_options&) = pattern_parser;
  /// Set for a form that is not lines of text. It prints what `file` holds.
  void (*decode_binary)(const request& asked, tilehal::description::device chip,
                        const std::string& file) = nullptr;
};

/// Every form. The first is the default.
std::span<const log_form> log_forms();

}
