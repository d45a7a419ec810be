#pragma once

#include <string>
#include <string_view>

namespace codegen {

/// `text` with each control character spelt `\xNN`, so that a name from a file can neither split a
/// row nor steer a terminal.
inline std::string printable(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string result;
  result.reserve(text.size());
  for (const char each : text) {
    const auto code = static_cast<unsigned char>(each);
    if (code < 0x20 || code == 0x7f)
      result.append({'\\', 'x', digits[code / 16], digits[code % 16]});
    else
      result += each;
  }
  return result;
}

}
