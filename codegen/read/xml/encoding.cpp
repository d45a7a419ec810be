#include "read/xml/encoding.hpp"

#include "support/lower_case.hpp"

#include <pugixml.hpp>
#include <utf8.h>

#include <cstdint>
#include <cstring>
#include <iterator>

namespace codegen::xml {
namespace {

/// Most files are ASCII, which this finds many times faster than validation would.
bool is_ascii(std::string_view bytes) {
  std::uint64_t seen = 0, word = 0;
  for (; bytes.size() >= sizeof word; bytes.remove_prefix(sizeof word)) {
    std::memcpy(&word, bytes.data(), sizeof word);
    seen |= word;
  }
  for (const char each : bytes)
    seen |= static_cast<unsigned char>(each);
  return (seen & 0x8080'8080'8080'8080) == 0;
}

bool declares_western_encoding(std::string_view bytes) {
  // Parsing the first bytes fails where they are cut off, but what came before is kept.
  const std::string_view start = bytes.substr(0, 512);
  pugi::xml_document head;
  head.load_buffer(start.data(), start.size(), pugi::parse_declaration, pugi::encoding_utf8);
  const std::string name = keyword_letters(head.first_child().attribute("encoding").value());
  return name == "iso88591" || name == "latin1" || name == "windows1252" || name == "cp1252";
}

/// A byte of windows-1252. That is ISO-8859-1, with letters in place of the controls from 0x80.
char32_t western_character(unsigned char byte) {
  constexpr std::u32string_view from_0x80 =
      U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  static_assert(from_0x80.size() == 32);
  return byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80u] : byte;
}

}

decoded_file decode(std::string_view bytes) {
  if (is_ascii(bytes) || utf8::is_valid(bytes.begin(), bytes.end()))
    return {std::string{bytes}, {}};
  decoded_file result;
  if (declares_western_encoding(bytes)) {
    for (const char each : bytes)
      utf8::append(western_character(static_cast<unsigned char>(each)),
                   std::back_inserter(result.text));
    return result;
  }
  for (auto next = bytes.begin();; ++next) {
    const auto misfit = utf8::find_invalid(next, bytes.end());
    result.text.append(next, misfit);
    if (misfit == bytes.end())
      return result;
    result.misfits.push_back(result.text.size());
    result.text += "\xEF\xBF\xBD";
    next = misfit;
  }
}

}
