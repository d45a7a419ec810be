#pragma once

#include "read/systemrdl/scopes.hpp"

#include <set>

namespace codegen::systemrdl {

/// Turns the syntax of files into a design. Types carry over from one file to the next, and
/// defaults do not.
class binder {
public:
  binder(design& whole, expression::evaluator& values) : design_{whole}, scopes_{whole, values} {}

  /// Adds a file's `body`. Throws a `fault` at the first error.
  void add_file(const node& body);

  /// Resolves the names in an expression that is in no file, as if it stood at the root.
  void resolve(const node& expression) { scopes_.resolve(expression); }

private:
  /// What one body has assigned so far.
  struct body_state {
    std::vector<assignment> defaults;                    ///< at most one for each setting
    std::set<std::pair<child_path, setting>> assigned{}; ///< with an empty path for its own
    std::set<setting> own_defaults{};
  };

  void bind_body(const node& body, body_state state);
  void bind_component(const node& component, const body_state& outer);
  void bind_root_addrmap(definition& defined, const node& component);
  void bind_instantiation(const node& statement);
  void bind_instances(const definition& type, const node& instances,
                      std::optional<std::uint32_t> primary);
  const argument_list* bind_arguments(const definition& type, const node& instances);
  void bind_instance(declaration declared);
  void bind_default(const node& statement, body_state& state);
  void bind_own(const node& statement, body_state& state);
  void bind_dynamic(const node& statement, body_state& state);
  void drop_property(const node& name);
  std::optional<assignment> bind_property(const node& name, const node* value,
                                          std::optional<component_kind> target);

  design& design_;
  scopes scopes_;
  std::set<std::string_view> user_properties_;
  std::set<std::string_view> dropped_properties_;
};

}
