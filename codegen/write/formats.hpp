#pragma once

#include <tilehal/description/model.hpp>

#include <span>
#include <string>
#include <string_view>

namespace codegen {

/// What a writer is asked to write.
struct write_request {
  const tilehal::description::device& chip; ///< it has passed the checks
  /// A C identifier for the device: `--name`, or else one made from its own or its file's name.
  std::string_view name;
  /// The writer adds a note for each thing that its format cannot express.
  tilehal::description::diagnostics& found;
  /// The device as it would be without the overlays, if there are any and the format shows that.
  const tilehal::description::device* before_overlays = nullptr;
};

/// A format that `convert` writes. To add one, give it a row in formats.cpp.
struct output_format {
  std::string_view name; ///< for `--format`; after a dot, it is the extension that chooses it
  /// How every file of this format starts. An existing file that starts otherwise is not replaced.
  /// It is empty for a format that users edit, whose files are replaced only with `--force`.
  std::string_view mark{};
  std::string (*write)(const write_request&);
  bool shows_overlays = false; ///< whether it needs `before_overlays`
};

/// Every format. The first is for standard output, and for files with no extension.
std::span<const output_format> output_formats();

}
