#pragma once

#include "write/regs/writer.hpp"

#include <tilehal/description/model.hpp>

#include <doctest/doctest.h>

#include <sstream>
#include <string>

// A reader's result in forms that are short to compare.
namespace outline {

/// Each diagnostic as "file:line:column level kind: message", on a line of its own.
inline std::string diagnostics(const tilehal::description::reading& read) {
  constexpr const char* levels[] = {"note", "warning", "error"};
  std::ostringstream out;
  for (const auto& each : read.found)
    out << each.where.file << ':' << each.where.line << ':' << each.where.column << ' '
        << levels[static_cast<int>(each.level)] << ' ' << each.kind << ": " << each.message.view()
        << '\n';
  return out.str();
}

/// The device as `.regs`, with one space between all words, lines included.
inline std::string device(const tilehal::description::reading& read) {
  REQUIRE_MESSAGE(read.ok(), diagnostics(read));
  std::istringstream words{codegen::write_regs(read.result)};
  std::string result;
  for (std::string word; words >> word;)
    result += word + ' ';
  return result;
}

/// Checks that `text` contains `part`.
inline void check_contains(const std::string& text, const std::string& part) {
  CHECK_MESSAGE(text.find(part) != text.npos, "no '", part, "' in: ", text.substr(0, 1500));
}

/// `piece`, `count` times over.
inline std::string repeated(const std::string& piece, int count) {
  std::string result;
  for (int i = 0; i < count; ++i)
    result += piece;
  return result;
}

}
