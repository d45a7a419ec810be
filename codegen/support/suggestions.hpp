#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace codegen {

/// Collects the names that are nearest to a misspelt one.
class suggestions {
public:
  explicit suggestions(std::string_view misspelt);

  /// Considers the tail of `name` that has as many dotted parts as the misspelt one.
  void consider(std::string_view name);

  /// The nearest names so far, four at most.
  [[nodiscard]] const std::vector<std::string>& nearest() const { return nearest_; }

  /// "; did you mean A or B?", or nothing if no name is near.
  [[nodiscard]] std::string text() const;

private:
  std::string misspelt_;
  std::size_t distance_;
  std::vector<std::string> nearest_;
};

}
