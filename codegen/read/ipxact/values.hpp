#pragma once

#include "read/expression/evaluator.hpp"
#include "read/ipxact/element.hpp"

#include <span>

namespace codegen::ipxact {

/// Works out the expressions of one component, with its parameters. Each call throws a `defect` for
/// an expression with no value, and a `description::diagnostic` past a limit.
class values final : private expression::scope {
public:
  /// Gathers the parameters below `component`.
  values(pugi::xml_node component, const source_file& file, description::text_pool& texts);

  /// Applies "NAME=VALUE", which has the name or the ID of a parameter. Returns false if there is
  /// none. It must be called before any value is asked for.
  bool set_parameter(std::string_view setting);

  /// The value of an element's text, from 0 to `largest`.
  std::uint64_t number(pugi::xml_node holder, std::uint64_t largest = UINT64_MAX);

  /// The value of an element's text as bits. A negative number is cut to `width`.
  tilehal::register_bits bits(pugi::xml_node holder, std::uint32_t width);

  /// Whether an element's text is false in the present configuration.
  bool is_false(pugi::xml_node holder);

private:
  /// An element's text or its `dependency`, parsed.
  struct formula {
    pugi::xml_node holder;
    std::string_view text;
    const expression::node* root;
    bool is_dependency;
  };

  struct parameter {
    pugi::xml_node declaration; ///< it has the name, and from 2014 on the type
    pugi::xml_node holder;      ///< it has the value
    std::optional<std::string> override_text{};
    bool changed = false;                 ///< it is overridden, or in 2009 depends on one that is
    std::vector<parameter*> dependants{}; ///< in 2009
    std::optional<expression::value> known{};
    std::optional<defect> failure{}; ///< why it has no value
  };

  [[nodiscard]] expression::value look_up(const expression::node& named) const override;
  parameter* find(std::string_view id);
  [[nodiscard]] std::string spelling_in(pugi::xml_node holder) const;
  formula parse(pugi::xml_node holder, const parameter* owner);
  void list_used(const expression::node& part, std::vector<parameter*>& used);
  void settle(std::vector<parameter*> wanted);
  expression::value evaluate(const formula& given);
  expression::value with_declared_width(std::span<const formula> formulas, const parameter& owner);
  [[noreturn]] void refuse(const formula& given, const expression::fault& found) const;
  tilehal::register_bits any_number(pugi::xml_node holder);

  const source_file& file_;
  bool is_2009_;
  std::unordered_map<std::string_view, parameter> parameters_; ///< by ID
  /// The parameter that each name in a parsed expression stands for.
  std::unordered_map<const expression::node*, parameter*> meanings_;
  expression::evaluator evaluator_;
  expression::node_store nodes_;
  std::deque<std::string> texts_;
};

}
