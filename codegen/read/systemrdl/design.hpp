#pragma once

#include "read/expression/syntax.hpp"
#include "read/expression/value.hpp"
#include "read/systemrdl/properties.hpp"

#include <deque>
#include <map>
#include <optional>
#include <unordered_map>
#include <variant>
#include <vector>

// The definitions of a design, with every name resolved and no expression evaluated yet.
namespace codegen::systemrdl {

using expression::fault;
using expression::node;
using expression::syntax;

/// The name that a token spells, without the backslash that escapes a keyword.
inline std::string_view name_of(const node& token) {
  return token.text().substr(token.text().starts_with('\\') ? 1 : 0);
}

struct enumeration {
  struct entry {
    const node* name;
    std::string_view summary;
    tilehal::register_bits value;
  };

  const node* name;
  std::vector<entry> entries{};
  std::unordered_map<std::string_view, std::size_t> index{};
  unsigned bits = 0; ///< the bits that its largest value needs
};

/// A built-in property, given a value.
struct assignment {
  const property* rule;
  const node* name;
  const node* value;                     ///< null stands for `true`
  const enumeration* encoding = nullptr; ///< what `encode` names
};

/// A path from a component to one of its descendants: the child's position at each level.
using child_path = std::vector<std::uint32_t>;

struct dynamic_assignment : assignment {
  child_path target;
  const node* reference; ///< what spells the target: a name for each level, each with any indices
  /// The descendant that the assigned value refers to, if it names one or a property of one.
  std::optional<child_path> source;
};

struct parameter {
  const node* name;
  expression::value_kind kind;
  bool is_boolean;
  const node* default_value; ///< null if it has none
};

struct definition;

/// The expressions that override parameters, by the position of the parameter.
using argument_list = std::map<std::uint32_t, const node*>;

/// An instance, as the body of its parent states it.
struct declaration {
  const definition* type;
  const node* instance;
  const argument_list* arguments;       ///< null if it overrides no parameter
  std::optional<std::uint32_t> primary; ///< the sibling of which it is an alias
};

struct definition {
  component_kind kind;
  std::string_view name; ///< empty if it is anonymous
  const node* keyword;
  std::vector<parameter> parameters{};
  std::vector<assignment> assignments{}; ///< weakest first: the defaults, then its own
  std::vector<declaration> children{};
  std::unordered_map<std::string_view, std::uint32_t> child_index{};
  std::unordered_map<std::string_view, std::uint32_t> parameter_index{};
  std::vector<dynamic_assignment> dynamic_assignments{};
  std::uint64_t instances = 1; ///< itself and all below it; it stops growing past the limit
  std::uint32_t depth = 0;     ///< levels of instances below it
};

/// A use of the parameter at `index` in `owner`.
struct parameter_use {
  const definition* owner;
  std::uint32_t index;
};

struct design {
  std::deque<definition> definitions;
  std::deque<enumeration> enumerations;
  std::deque<argument_list> argument_lists;
  /// The root of all files. Its children are the signals that they declare there.
  definition root{component_kind::addrmap, {}, nullptr};
  /// The addrmaps that are defined at the root, in order.
  std::vector<const definition*> addrmaps;
  /// What each `reference` to a parameter, and each `enum_literal`, stands for, and the members
  /// that each `struct_literal` leaves to their defaults. Any other reference is a keyword or names
  /// an instance.
  std::unordered_map<const node*, std::variant<parameter_use, expression::value>> meanings;
  std::vector<fault> warnings;
  /// The first use of each user-defined property whose meaning is not known.
  std::vector<const node*> dropped_properties;
  /// The expression after `@`, for each addrmap that is given an address at the root.
  std::unordered_map<const definition*, const node*> root_addresses;
};

}
