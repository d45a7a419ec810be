#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace codegen::xml {

/// An XML file as UTF-8.
struct decoded_file {
  std::string text;
  std::string encoding;             ///< the encoding that the file was read in
  std::string unusable_encoding;    ///< the declared encoding, if it could not be used
  std::vector<std::size_t> misfits; ///< where U+FFFD stands for bytes that are not in `encoding`
};

/// Converts `bytes` from the encoding that their byte-order mark or XML declaration gives.
decoded_file decode(std::string_view bytes);

}
