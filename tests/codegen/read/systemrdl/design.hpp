#pragma once

#include "codegen/read/outline.hpp"
#include "read/systemrdl/reader.hpp"

#include <map>

/// SystemRDL files that exist only in memory.
struct design {
  std::vector<std::string> inputs;               ///< called a.rdl, b.rdl and so on
  std::map<std::string, std::string> included{}; ///< by path
  codegen::input_options options{};

  [[nodiscard]] tilehal::description::reading read() const {
    constexpr std::string_view names[] = {"a.rdl", "b.rdl", "c.rdl"};
    std::vector<codegen::source_text> files;
    files.reserve(inputs.size());
    for (const std::string& each : inputs)
      files.push_back({names[files.size()], each});
    return codegen::read_systemrdl_from(files, options, [&](const std::string& path) {
      return included.contains(path) ? std::optional{included.at(path)} : std::nullopt;
    });
  }

  [[nodiscard]] std::string device() const { return outline::device(read()); }
  [[nodiscard]] std::string diagnostics() const { return outline::diagnostics(read()); }
};

/// A design whose top addrmap, `top`, has this body. The body starts on line 2.
inline design in_top(const std::string& body) {
  return {{"reg r32 { field {} f[32] = 0; }; addrmap top {\n" + body + "\n};"}};
}
