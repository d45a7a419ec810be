#pragma once

#include "support/input_options.hpp"

#include <tilehal/description/model.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace codegen {

/// One file, as a reader gets it.
struct source_text {
  std::string_view name;    ///< for diagnostics; it lives as long as the device
  std::string_view content; ///< lives until the reader returns
};

/// What a reader is asked to read.
struct read_request {
  std::span<const source_text> files; ///< one, unless the format has `reads_all_at_once`
  const input_options& options;
  /// The reader adds each further file that it opens, spelt as its diagnostics spell it.
  std::vector<std::string>& included;
};

/// A format that the command reads. To add one, give it a row in formats.cpp.
struct input_format {
  std::string_view extension; ///< in lower case, with its dot
  /// A `.xml` file has this format if its root element has this name, after any prefix.
  std::string_view xml_root{};
  /// Whether defects are repaired with a warning, as a vendor's must be, or are errors.
  bool repaired = true;
  /// Whether the reader gets all inputs of this format in one call, in the order given.
  bool reads_all_at_once = false;
  bool has_top = false;        ///< whether it obeys `--top` and `--top-address`
  bool has_parameters = false; ///< whether it obeys `--parameter`
  tilehal::description::reading (*read)(const read_request&);
};

/// The format that a file's extension names, in any case, or null. For `.xml`, the file's root
/// element chooses among the formats, and it is the first of them if none has that root.
const input_format* input_format_of(const std::string& file);

/// The extensions that are read, for messages: ".regs, .txt or .svd".
std::string input_extensions();

}
