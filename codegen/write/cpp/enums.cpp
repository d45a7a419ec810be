#include "write/cpp/enums.hpp"

#include "write/literals.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace codegen {

using namespace description;

bool has_enumerators(const std::vector<enumerator>& enumerators) {
  return std::ranges::any_of(enumerators, [](const enumerator& each) { return !each.omitted; });
}

void emit_enum(std::string& out, std::string_view name, const std::vector<enumerator>& enumerators,
               std::uint32_t bits, diagnostics& found) {
  const std::vector<scope_name> names = identifiers_of(enumerators, found);
  out.append("struct ").append(name).append(" {\n");
  for (const bool only_written : {false, true}) {
    const char* type = only_written ? "Written" : "Value";
    std::string body;
    for (const scope_name& each : names) {
      const enumerator& named = enumerators[each.index];
      if ((named.usage == tilehal::enum_usage::write) != only_written)
        continue;
      append_comment(body, "    ", comment_text(named.summary));
      body.append("    ")
          .append(each.spelling.view())
          .append(" = ")
          .append(number_literal(named.value))
          .append(",\n");
    }
    if (!body.empty())
      out +=
          fmt::format("  enum class {0} : ::std::uint{1}_t {{\n{2}  }};\n  using enum {0};\n", type,
                      bits <= 8    ? 8
                      : bits <= 16 ? 16
                      : bits <= 32 ? 32
                                   : 64,
                      body);
  }
  out += "};\n";
}

}
