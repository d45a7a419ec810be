#pragma once

#include <tilehal/description/diagnostic.hpp>

#include <stdexcept>
#include <string>

namespace support {

/// `text` with each `from` replaced. Throws if it has none, as the test would then prove nothing.
inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  std::size_t at = text.find(from);
  if (at == text.npos)
    throw std::logic_error{"the text has no " + from};
  for (; at != text.npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

/// The first error as "LINE KIND: MESSAGE", or "no error".
inline std::string error_of(const tilehal::description::diagnostics& found) {
  const auto* error = tilehal::description::first_error(found);
  if (error == nullptr)
    return "no error";
  return std::string{
      tilehal::description::text{error->where.line, ' ', error->kind, ": ", error->message}.view()};
}

}
