#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace codegen {

/// Turns a text file's bytes into UTF-8, piece by piece. A file that starts with UTF-16's
/// byte-order mark is converted, and any other passes unchanged. The mark itself is dropped, as is
/// UTF-8's.
class text_decoder {
public:
  /// The text that `bytes` complete, which is valid until the next call. `is_last` says that the
  /// file ends with them. Throws `std::runtime_error` if UTF-16 text is damaged.
  std::string_view decode(std::string_view bytes, bool is_last = false);

private:
  enum class encoding : std::uint8_t { undecided, utf8, utf16_little, utf16_big };

  void read_mark(bool is_last);
  void convert_utf16(bool is_last);

  encoding encoding_ = encoding::undecided;
  std::string pending_; ///< bytes that have not become text yet
  std::string text_;
};

}
