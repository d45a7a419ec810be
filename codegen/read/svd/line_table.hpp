#pragma once

#include <pugixml.hpp>

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

namespace codegen::svd {

/// Turns pugixml's offsets, which count the bytes of the file once it is UTF-8, into lines.
class line_table {
public:
  line_table(std::string_view file, pugi::xml_encoding encoding) {
    if (encoding != pugi::encoding_utf8) {
      add_converted(file, encoding);
      return;
    }
    for (std::size_t end = 0; (end = file.find('\n', end)) != file.npos;)
      starts_.push_back(++end);
  }

  /// The line of `offset`, from 1. It is quickest when offsets rise.
  std::uint32_t line(std::ptrdiff_t offset) {
    const auto wanted = static_cast<std::size_t>(std::max<std::ptrdiff_t>(offset, 0));
    while (starts_[cursor_] > wanted)
      --cursor_;
    while (cursor_ + 1 < starts_.size() && starts_[cursor_ + 1] <= wanted)
      ++cursor_;
    return static_cast<std::uint32_t>(cursor_ + 1);
  }

private:
  void add_converted(std::string_view file, pugi::xml_encoding encoding) {
    const bool big = encoding == pugi::encoding_utf16_be || encoding == pugi::encoding_utf32_be;
    const std::size_t unit = encoding == pugi::encoding_latin1  ? 1
                             : encoding <= pugi::encoding_utf16 ? 2
                                                                : 4;
    std::size_t offset = 0;
    for (std::size_t at = 0; at + unit <= file.size(); at += unit) {
      std::uint32_t code = 0;
      for (std::size_t i = 0; i < unit; ++i)
        code = code << 8 | static_cast<unsigned char>(file[at + (big ? i : unit - 1 - i)]);
      const bool half_of_pair = code >= 0xd800 && code < 0xe000;
      offset += code < 0x80 ? 1u : code < 0x800 || half_of_pair ? 2u : code < 0x10000 ? 3u : 4u;
      if (code == '\n')
        starts_.push_back(offset);
    }
  }

  std::vector<std::size_t> starts_{0};
  std::size_t cursor_ = 0;
};

}
