#pragma once

#include "read/expression/syntax.hpp"

#include <vector>

namespace codegen::expression {

/// Collects nodes as the grammar matches them. Finished nodes wait on a stack until the rule
/// around them ends and takes them as its children. Each call throws a `fault` past a limit.
class tree_builder {
public:
  tree_builder(node_store& nodes, const char* end) : nodes_{nodes}, end_{end} {}

  /// The place on the stack at which the children of the next rule will begin.
  [[nodiscard]] std::size_t mark() const { return stack_.size(); }

  /// Makes a node of the text from `begin` to `end`, with the nodes above `from` as its children.
  void finish(syntax kind, std::size_t from, const char* begin, const char* end);

  /// Makes a node of the last `count` nodes. This is for a rule whose kind is known only after its
  /// first child has been parsed.
  void wrap(syntax kind, std::size_t count, const char* end);

  /// Folds the operands and operators above `from` into one tree, by precedence.
  void fold_operators(std::size_t from);

  /// Counts a level of recursion in the grammar.
  void enter(const char* at);
  void leave() { --depth_; }

  /// Throws the syntax error that `what` was expected at `at`.
  [[noreturn]] void expected(std::string_view what, const char* at) const;

  /// The node that was finished last.
  [[nodiscard]] const node& result() const { return *stack_.back(); }

private:
  node_store& nodes_;
  const char* end_;
  std::vector<node*> stack_;
  std::uint32_t depth_ = 0;
};

}
