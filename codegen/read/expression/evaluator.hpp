#pragma once

#include "read/expression/syntax.hpp"
#include "read/expression/value.hpp"

#include <tilehal/description/text.hpp>

#include <unordered_map>

namespace codegen::expression {

/// The names that an expression may use.
class scope {
public:
  /// The value of a `reference` or an `enum_literal`. For a reference it is the value of the first
  /// name, to which the evaluator applies any indices and members. For a `struct_literal` it is a
  /// struct of the members that the literal leaves out. Throws a `fault` if there is no value.
  [[nodiscard]] virtual value look_up(const node& named) const = 0;

protected:
  ~scope() = default;
};

/// Works out expressions by SystemVerilog's rules for widths. One evaluator serves a whole input,
/// and holds it to the limits on nesting and on work. Each call throws a `fault` for an expression
/// that has no value of the kind asked for.
class evaluator {
public:
  /// Strings that it builds are kept in `texts`.
  evaluator(dialect language, tilehal::description::text_pool& texts)
      : language_{language}, texts_{texts} {}

  value evaluate(const node& expression, const scope& names);

  /// Evaluates `expression`, and requires a value of this kind.
  value evaluate(const node& expression, const scope& names, value_kind kind);

  /// A number from 0 to `largest`.
  std::uint64_t number(const node& expression, const scope& names,
                       std::uint64_t largest = UINT64_MAX);

  /// Whether a number is other than 0.
  bool truth(const node& expression, const scope& names);

  /// Whether a number is below zero, which none is in SystemRDL.
  [[nodiscard]] bool is_negative(const tilehal::register_bits& number) const;

  /// Chooses whether a division with a remainder is a fault. That suits an expression from XPath,
  /// whose division gives a fraction.
  void require_exact_division(bool exact) { exact_division_ = exact; }

  /// Allows `steps` more steps of work. A reader calls this for each part that it reads, so that
  /// the limit grows with the input.
  void allow(std::uint64_t steps) { allowed_ += steps; }

  /// Counts work that the reader does on behalf of `cause` against the same limit.
  void spend(std::uint64_t steps, const node& cause);

private:
  class walk;

  dialect language_;
  tilehal::description::text_pool& texts_;
  std::unordered_map<const node*, std::string_view> escaped_strings_;
  std::uint64_t steps_ = 0;
  std::uint64_t allowed_ = 0;
  std::uint32_t depth_ = 0;
  bool exact_division_ = false;
};

}
