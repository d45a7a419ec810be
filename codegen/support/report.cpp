#include "support/report.hpp"

#include "support/failure.hpp"
#include "support/printable.hpp"

#include <fmt/format.h>

#include <map>

namespace codegen {
namespace {

using description::severity;

severity level_of(const description::diagnostic& each, const input_options& options) {
  return options.strict && each.level == severity::warning ? severity::error : each.level;
}

std::string_view name_of(severity level) {
  return level == severity::error ? "error" : level == severity::warning ? "warning" : "note";
}

std::string place(const description::location& where) {
  std::string result = where.file.empty() ? "tilehal" : printable(where.file);
  if (where.line != 0)
    result += fmt::format(":{}", where.line);
  if (where.line != 0 && where.column != 0)
    result += fmt::format(":{}", where.column);
  return result;
}

/// How many diagnostics of one kind are printed in full.
std::size_t shown_in_full(severity level) { return level == severity::error ? 10 : 3; }

}

std::string format_diagnostics(const description::diagnostics& found,
                               const input_options& options) {
  std::string lines;
  std::map<std::pair<severity, std::string_view>, std::size_t> counts;
  for (const description::diagnostic& each : found) {
    const severity level = level_of(each, options);
    if (options.all_warnings || ++counts[{level, each.kind}] <= shown_in_full(level))
      lines += fmt::format("{}: {}: {} [{}]\n", place(each.where), name_of(level),
                           printable(each.message), each.kind);
  }
  for (const auto& [group, count] : counts) {
    const auto& [level, kind] = group;
    if (count > shown_in_full(level))
      lines += fmt::format("tilehal: {}: {} more of this kind; --all-warnings shows each [{}]\n",
                           name_of(level), count - shown_in_full(level), kind);
  }
  return lines;
}

void report(const description::diagnostics& found, const input_options& options) {
  if (!options.quiet)
    std::fputs(format_diagnostics(found, options).c_str(), stderr);
  for (const description::diagnostic& each : found)
    if (level_of(each, options) == severity::error)
      throw early_exit{1};
}

}
