#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace codegen::xml {

/// An XML file as UTF-8.
struct decoded_file {
  std::string text;
  std::vector<std::size_t> misfits; ///< where U+FFFD stands for a byte that could not be read
};

/// Takes text that is UTF-8 as it is, whatever it declares, since an editor that saves a file in
/// another encoding leaves its declaration alone. Other text is converted if it declares ISO-8859-1
/// or windows-1252.
decoded_file decode(std::string_view bytes);

}
