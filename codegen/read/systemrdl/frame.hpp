#pragma once

#include "read/expression/evaluator.hpp"
#include "read/systemrdl/design.hpp"

#include <optional>
#include <vector>

namespace codegen::systemrdl {

/// The values of one instance's parameters, linked to those of the instances around it. Expressions
/// in the instance's definition are evaluated in it.
class frame final : public expression::scope {
public:
  /// A frame with no parameters.
  explicit frame(const design& whole) : design_{whole} {}

  /// A frame for an instance of `type` inside `outer`. It has no values until they are added.
  frame(const frame& outer, const definition& type)
      : design_{outer.design_}, outer_{&outer}, type_{&type} {}

  /// Gives the type's next parameter its value. One that is never used needs none.
  void add(std::optional<expression::value> given) { values_.push_back(std::move(given)); }

  [[nodiscard]] expression::value look_up(const node& named) const override;

private:
  const design& design_;
  const frame* outer_ = nullptr;
  const definition* type_ = nullptr;
  std::vector<std::optional<expression::value>> values_;
};

}
