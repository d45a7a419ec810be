#pragma once

#include "read/expression/evaluator.hpp"
#include "read/ipxact/element.hpp"

#include <span>

namespace codegen::ipxact {

/// Works out the expressions of one component, with its parameters. Each call throws a `defect` for
/// an expression with no value, and a `description::diagnostic` past a limit.
class values final : private expression::scope {
public:
  /// Gathers the parameters below `component`. Each of `overrides` is "NAME=VALUE", with the name
  /// or the ID of a parameter.
  values(pugi::xml_node component, std::span<const std::string> overrides, const source_file& file,
         description::text_pool& texts);

  /// The value of an element's text, from 0 to `largest`.
  std::uint64_t number(pugi::xml_node holder, std::uint64_t largest = UINT64_MAX);

  /// The same, as bits: a negative number is cut to `width`.
  tilehal::register_bits bits(pugi::xml_node holder, std::uint32_t width);

private:
  struct parameter {
    pugi::xml_node holder;
    std::optional<std::string> override_text{};
    std::optional<expression::value> known{};
    std::optional<defect> failure{}; ///< why it has no value
  };

  [[nodiscard]] expression::value look_up(const expression::node& named) const override;
  expression::value evaluate(pugi::xml_node holder, std::string text) const;
  tilehal::register_bits any_number(pugi::xml_node holder);

  const source_file& file_;
  // Parameters are evaluated when they are first looked up.
  mutable std::unordered_map<std::string_view, parameter> parameters_; ///< by ID
  mutable expression::evaluator evaluator_;
  mutable expression::node_store nodes_;
  mutable std::deque<std::string> texts_;
};

}
