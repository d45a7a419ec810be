#pragma once

#include "read/expression/evaluator.hpp"
#include "read/systemrdl/design.hpp"

namespace codegen::systemrdl {

struct structure {
  bool is_abstract = false;
  const structure* base = nullptr;
  /// Its own members, without those of its base. Each maps to the value that it takes when a
  /// literal leaves it out, if its type has a default.
  std::map<std::string_view, std::optional<expression::value>> members{};
  std::uint32_t depth = 0; ///< how many bases it has above it
};

/// What the name of a type stands for.
using named_type = std::variant<const definition*, const enumeration*, const structure*>;

/// The fault of a second type with one name.
struct repeated_type : fault {
  const char* first; ///< where the first has its name
};

/// The names that are visible at one point of the text, as it is read from top to bottom. Each
/// call throws a `fault` for a name that is unknown, repeated or of the wrong kind.
class scopes {
public:
  scopes(design& whole, expression::evaluator& values);

  /// Opens and closes the body of a component.
  void enter(definition& body) { open_.push_back({&body}); }
  void leave() { open_.pop_back(); }

  /// The innermost open component: the design's root, outside any other.
  [[nodiscard]] definition& current() const { return *open_.back().body; }
  [[nodiscard]] bool at_root() const { return open_.size() == 1; }

  /// The name that a token declares. It must not be a keyword.
  static std::string_view declared_name(const node& token);

  void add_type(const node& name, named_type type);
  void add_enumeration(const node& enum_definition);
  void add_structure(const node& struct_definition);

  /// Adds a `typed_name` to the current component's parameters.
  void add_parameter(const node& typed_name);

  [[nodiscard]] const definition& component(const node& name) const;
  [[nodiscard]] const enumeration& enumeration_named(const node& name) const;

  /// Records what the names in an expression stand for.
  void resolve(const node& expression);

  /// The descendant of the current component that a `reference` names, or nothing if its first
  /// name is no child of it.
  [[nodiscard]] std::optional<child_path> descendant(const node& reference) const;

private:
  struct level {
    definition* body;
    std::unordered_map<std::string_view, named_type> types{};
  };

  [[nodiscard]] const named_type& type_named(const node& name) const;
  template <class Type> const Type& type_as(const node& name, std::string_view what) const;
  [[nodiscard]] expression::value_kind kind_of(const node& type_name) const;
  void resolve_reference(const node& reference);
  void resolve_struct_literal(const node& literal);
  void add_enumerator(enumeration& owner, const node& enumerator);

  design& design_;
  expression::evaluator& values_;
  std::vector<level> open_;
  std::deque<structure> structures_;
};

}
