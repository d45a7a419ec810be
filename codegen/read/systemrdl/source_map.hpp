#pragma once

#include <tilehal/description/diagnostic.hpp>

#include <cstdint>
#include <deque>
#include <map>
#include <string_view>
#include <vector>

namespace codegen::systemrdl {

/// Maps a character of preprocessed text back to the place at which the user wrote it.
class source_map {
public:
  /// A file as it was written.
  struct file {
    std::string_view name;
    std::vector<std::uint32_t> line_starts;
  };

  /// A place in a file.
  struct position {
    const file* in = nullptr;
    std::uint32_t offset = 0;
  };

  /// A stretch of preprocessed text, which runs to the next one.
  struct segment {
    position origin;
    std::uint32_t start; ///< its offset in the preprocessed text
    bool from_macro;     ///< all of it belongs to the use of the macro, at `origin`
  };

  /// `name` must outlive every location.
  const file& add_file(std::string_view name, std::string_view content);

  /// Registers preprocessed text, with at least one segment.
  void add_text(std::string_view text, std::vector<segment> segments);

  [[nodiscard]] static tilehal::description::location locate(position place);

  /// The place of a character in any text that was added; no place for any other pointer.
  [[nodiscard]] tilehal::description::location locate(const char* character) const;

private:
  struct mapped_text {
    std::string_view text;
    std::vector<segment> segments;
  };

  std::deque<file> files_;
  std::map<const char*, mapped_text> texts_; ///< by the end of the text
};

}
