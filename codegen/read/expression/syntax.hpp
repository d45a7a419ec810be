#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>

// The tree that a parser makes of an expression, or of a SystemRDL file with its expressions.
namespace codegen::expression {

/// What a node is. The comments list its children, with `?` for one that may be absent.
enum class syntax : std::uint8_t {
  // Tokens
  name,
  keyword,
  number,
  string,
  symbol,

  // Expressions
  unary,          ///< symbol, operand
  binary,         ///< operand, symbol, operand
  conditional,    ///< condition, operand, operand
  concatenation,  ///< operands
  replication,    ///< count, concatenation
  cast,           ///< a width or the name of a type, operand
  call,           ///< name, arguments
  reference,      ///< name, then any names and indices, then property?
  index,          ///< expression
  property,       ///< name
  enum_literal,   ///< name of the enum, name of the enumerator
  array_literal,  ///< elements
  struct_literal, ///< name, named values
  named_value,    ///< name, expression

  // SystemRDL
  body,                ///< statements
  component,           ///< storage?, keyword, name?, parameters?, body, storage?, instances?
  instantiation,       ///< storage?, alias?, name of the type, instances
  storage,             ///< `external` or `internal`
  alias,               ///< name
  parameters,          ///< typed names
  typed_name,          ///< name of the type, name, brackets?, initial_value?
  brackets,            ///< `[]`
  instances,           ///< named values (parameter overrides), then each instance
  instance,            ///< name, indices, initial_value?, address?, stride?, alignment?
  initial_value,       ///< expression
  address,             ///< expression
  stride,              ///< expression
  alignment,           ///< expression
  bit_range,           ///< expression, expression; it stands in place of an instance's index
  assignment,          ///< name, initial_value?
  default_assignment,  ///< assignment
  dynamic_assignment,  ///< reference, initial_value?
  enum_definition,     ///< name, enumerators
  enumerator,          ///< name, initial_value?, assignments
  struct_definition,   ///< keyword? (abstract), name, base?, typed names
  base,                ///< name
  property_definition, ///< name; its attributes have no bearing on software
};

/// One node. Its text points into what was parsed, which is how an error finds its line.
struct node {
  const char* begin = nullptr;
  std::uint32_t size = 0;
  std::uint16_t height = 0; ///< 0 for a token
  syntax kind{};
  const node* first = nullptr; ///< its first child
  const node* next = nullptr;  ///< its next sibling

  [[nodiscard]] std::string_view text() const { return {begin, size}; }

  /// The first child of this kind, or null.
  [[nodiscard]] const node* find(syntax wanted) const {
    const node* child = first;
    while (child != nullptr && child->kind != wanted)
      child = child->next;
    return child;
  }

  /// The expression inside the first child of this kind, or null.
  [[nodiscard]] const node* inside(syntax wanted) const {
    const node* child = find(wanted);
    return child != nullptr ? child->first : nullptr;
  }

  // A node is a range of its children.
  struct iterator {
    const node* at;
    const node& operator*() const { return *at; }
    void operator++() { at = at->next; }
    bool operator==(const iterator&) const = default;
  };
  struct child_range {
    const node* first;
    [[nodiscard]] iterator begin() const { return {first}; }
    [[nodiscard]] static iterator end() { return {nullptr}; }
  };
  [[nodiscard]] child_range children() const { return {first}; }
};

/// Owns the nodes of any number of trees.
using node_store = std::deque<node>;

/// Thrown for text that cannot be parsed or has no meaning.
struct fault {
  std::string_view kind; ///< as a diagnostic's
  const char* at;        ///< the place in the parsed text, or null
  std::string message;
};

}
