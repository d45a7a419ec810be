#pragma once

#include "read/systemrdl/source_map.hpp"

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>

namespace codegen::systemrdl {

/// Gives the content of the file at a path, or nothing if there is no such file.
using file_opener = std::function<std::optional<std::string>(const std::string& path)>;

/// Expands includes, macros and conditions, and removes comments.
class preprocessor {
public:
  /// `macros` are "NAME" or "NAME=TEXT", and are defined at the start of each file. All arguments
  /// must outlive this object.
  preprocessor(std::span<const std::string> include_folders, std::span<const std::string> macros,
               const file_opener& open, source_map& places, tilehal::description::text_pool& texts)
      : include_folders_{include_folders}, macros_{macros}, open_{open}, places_{places},
        texts_{texts} {}

  /// Returns a file's preprocessed text, kept in `texts` and registered with `places`. Macros do
  /// not carry over from an earlier call. Throws a `description::diagnostic` at the first error.
  std::string_view run(std::string_view name, std::string_view content);

private:
  class expansion;

  struct included_file {
    std::string content;
    const source_map::file* lines = nullptr;
  };

  std::span<const std::string> include_folders_;
  std::span<const std::string> macros_;
  const file_opener& open_;
  source_map& places_;
  tilehal::description::text_pool& texts_;
  /// The result of each look-up, by the including file and the name that it gave.
  std::map<std::pair<std::string_view, std::string>, const included_file*> found_;
  std::map<std::string, included_file> by_path_;
  std::uint64_t expanded_bytes_ = 0;
};

}
