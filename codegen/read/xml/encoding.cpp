#include "read/xml/encoding.hpp"

#include <iconv.h>
#include <pugixml.hpp>

#include <cerrno>
#include <cstdint>
#include <functional>
#include <memory>
#include <numeric>

namespace codegen::xml {
namespace {

struct encoding {
  std::string name = "UTF-8";
  std::size_t unit_bytes = 1;
};

encoding encoding_of(std::string_view bytes) {
  // Parsing the first bytes fails where they are cut off, but what came before is kept.
  const std::string_view start = bytes.substr(0, 512);
  pugi::xml_document head;
  switch (head.load_buffer(start.data(), start.size(), pugi::parse_declaration).encoding) {
    case pugi::encoding_utf16_le: return {"UTF-16LE", 2};
    case pugi::encoding_utf16_be: return {"UTF-16BE", 2};
    case pugi::encoding_utf32_le: return {"UTF-32LE", 4};
    case pugi::encoding_utf32_be: return {"UTF-32BE", 4};
    default: break;
  }
  if (start.starts_with("\xEF\xBB\xBF") || head.first_child().type() != pugi::node_declaration)
    return {};
  return {head.first_child().attribute("encoding").as_string("UTF-8")};
}

/// Converts with iconv. The text is empty if iconv does not know the encoding.
decoded_file convert(std::string_view bytes, const encoding& from) {
  decoded_file result;
  result.encoding = from.name;
  const iconv_t opened = iconv_open("UTF-8", from.name.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1)
    return result;
  const std::unique_ptr<void, int (*)(iconv_t)> converter{opened, iconv_close};

  result.text.reserve(bytes.size() / from.unit_bytes);
  char* in = const_cast<char*>(bytes.data()); // iconv does not write to it
  for (std::size_t in_left = bytes.size(); in_left != 0;) {
    char block[1 << 16], *out = block;
    std::size_t out_left = sizeof block;
    const bool misfit = iconv(opened, &in, &in_left, &out, &out_left) == SIZE_MAX && errno != E2BIG;
    result.text.append(block, out);
    if (misfit) {
      result.misfits.push_back(result.text.size());
      result.text += "\xEF\xBF\xBD";
      const std::size_t skipped = std::min(in_left, from.unit_bytes);
      in += skipped;
      in_left -= skipped;
    }
  }
  return result;
}

}

decoded_file decode(std::string_view bytes) {
  const encoding declared = encoding_of(bytes);
  if (declared.unit_bytes != 1)
    return convert(bytes, declared);
  // Most files are ASCII, and converting them would take as long as parsing them.
  if ((std::reduce(bytes.begin(), bytes.end(), char{}, std::bit_or<char>{}) & 0x80) == 0)
    return {std::string{bytes}, declared.name, {}, {}};
  // An editor that saves a UTF-16 file as UTF-8 leaves its declaration as it was.
  if (!declared.name.empty() && convert("<?xml", declared).text == "<?xml")
    return convert(bytes, declared);
  decoded_file result = convert(bytes, {});
  result.unusable_encoding = declared.name;
  return result;
}

}
