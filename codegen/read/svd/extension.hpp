#pragma once

#include "read/svd/element.hpp"
#include "read/xml/document.hpp"

#include <string>
#include <unordered_map>
#include <unordered_set>

namespace codegen::svd {

/// What tilehal's own SVD files hold in `<vendorExtensions><tilehal>`, for what SVD cannot express.
/// Each path is made of the file's own names.
///
/// - The attribute `guessed` says that the file is complete, and lists its suspects.
/// - A `<rule>` is a line of an overlay, and each `<value>` after it is an enumerator under it.
/// - `<sharedValues>` is the path of a set of values that rules give to its fields as one enum.
/// - `<sharedRegisters>` is a derived peripheral whose own registers only repeat those of its base.
/// - `<original path stride parts>` is a part's name and `as` in `.regs`, if the file has another
///   name for it. For an array, `parts` counts the file's parts that stand for its elements.
class extension {
public:
  extension() = default;
  explicit extension(const xml::document& source);

  [[nodiscard]] bool is_guessed() const { return is_guessed_; }

  /// Removes what the file repeats for other tools: shared values, and shared registers.
  void remove_copies(element_tree& tree) const;

  /// Makes `chip`, as it was read from the rest of `file`, the device that the file was written
  /// from.
  void restore(device& chip, std::string_view file, diagnostics& found) const;

  struct original {
    std::string words;
    std::uint32_t line;
    std::uint64_t stride;
    std::uint32_t parts;
  };

private:
  bool is_guessed_ = false;
  std::string overlay_;
  std::unordered_set<std::string> shared_values_, shared_registers_;
  std::unordered_map<std::string, original> originals_; ///< by path
};

}
