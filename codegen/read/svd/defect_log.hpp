#pragma once

#include "read/svd/element.hpp"

#include <set>
#include <string>

namespace codegen::svd {

/// Thrown for a file that cannot be read at all.
struct refusal {
  diagnostic cause;
};

[[noreturn]] void refuse(std::string_view kind, location where, text message);

/// Refuses a file for having more of `what` than `limit`.
[[noreturn]] void refuse_past_limit(const element& culprit, std::uint64_t limit,
                                    std::string_view what);

/// The dotted names from the peripheral down to `named`.
text path_of(const element& named);

/// How a message starts that is about `given`: "<size> '3x' ".
text describe(const property& given);

/// Whether a part is left out when this property of it is in doubt.
constexpr bool doubt_omits(tag which) { return which < tag::access; }

/// Whether a part is locked when this property of it is in doubt.
constexpr bool doubt_locks(tag which) { return which >= tag::access && which < tag::name; }

/// Collects warnings and notes. Each is given once, however often `derivedFrom` copies its part.
class defect_log {
public:
  explicit defect_log(diagnostics& found) : found_{found} {}

  /// Warns with the path of `culprit`, and then `message`.
  void warn(std::string_view kind, const element& culprit, const text& message);

  /// Adds a note with the path of `culprit`, for something that was read as the file intends.
  void note(std::string_view kind, const element& culprit, const text& message);

  /// Warns that `given` has `fault`, and says whether its part is left out or locked. If it is
  /// neither, the message ends with `otherwise`.
  void doubt(std::string_view kind, const element& culprit, const property& given,
             const text& fault, std::string_view otherwise = "it is ignored");

  /// Warns about `given`, on its own line.
  void warn(std::string_view kind, const element& culprit, const property& given,
            const text& message);

  /// Reports at any level and line, with the path of `culprit` and then `message`.
  void add(severity level, std::string_view kind, const element& culprit, std::uint32_t line,
           const text& message);

private:
  diagnostics& found_;
  std::set<std::pair<const element*, std::string>> said_;
};

}
