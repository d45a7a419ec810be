#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace codegen::bringup {

/// How well a pattern fits a dotted name. A better fit is greater.
enum class fit { none, tail_in_any_case, tail, whole_in_any_case, whole };

/// How `pattern`, with `*` and `?`, fits `name` or one of the tails that follow its dots.
fit fit_of(const std::string& pattern, const std::string& name);

/// Collects the names that are nearest to a misspelt one.
class suggestions {
public:
  explicit suggestions(std::string_view misspelt);

  /// Considers the tail of `name` that has as many dotted parts as the misspelt one.
  void consider(std::string_view name);

  /// "; did you mean A or B?", or nothing if no name is near.
  [[nodiscard]] std::string text() const;

private:
  std::string misspelt_;
  std::size_t distance_;
  std::vector<std::string> nearest_;
};

}
