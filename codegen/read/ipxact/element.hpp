#pragma once

#include "read/xml/document.hpp"

#include <optional>
#include <string>
#include <vector>

namespace codegen::ipxact {

namespace description = tilehal::description;

/// A node's or an attribute's name, without its prefix.
std::string_view local_name(std::string_view name);

/// The namespace of an element; empty if it has none.
std::string_view namespace_of(pugi::xml_node node);

/// The value of the attribute with this local name; empty if there is none.
std::string_view attribute_of(pugi::xml_node node, std::string_view name);

/// The first child of a node with this local name, in any namespace; a null node if there is none.
pugi::xml_node child_of(pugi::xml_node node, std::string_view name);

/// Thrown when a part cannot be read. Whoever reads the part around it leaves it out, and warns.
struct defect {
  std::string_view kind;
  pugi::xml_node culprit;
  std::string message;
};

/// The file that is being read, and what has been found wrong with it.
struct source_file {
  const xml::document& document;
  std::string_view name;
  description::diagnostics& found;

  [[nodiscard]] description::location locate(pugi::xml_node node) const {
    return {name, document.line(node)};
  }
  void report(description::severity level, std::string_view kind, pugi::xml_node culprit,
              std::string_view message) const {
    found.push_back({level, kind, locate(culprit), description::text{message}});
  }
  void warn(std::string_view kind, pugi::xml_node culprit, std::string_view message) const {
    report(description::severity::warning, kind, culprit, message);
  }
};

/// An element whose children are accounted for: each is taken, or is known to have no bearing on
/// access, or draws a warning from `finish`. Editors leave blank elements behind, which count as
/// absent.
class element {
public:
  /// `node` may be null, and then has no children.
  element(pugi::xml_node node, const source_file& file);

  [[nodiscard]] pugi::xml_node node() const { return node_; }

  /// The text of its `name`, for messages.
  [[nodiscard]] std::string name() const;

  /// Takes the first child of this name; a null node if there is none.
  pugi::xml_node take(std::string_view name);

  /// Takes the first child of this name, and throws a `defect` if there is none.
  pugi::xml_node require(std::string_view name);

  /// Takes every child with one of these names, in the file's order.
  std::vector<pugi::xml_node> take_all(std::initializer_list<std::string_view> names);

  /// Treats the children of `inner` as this element's own. The 2022 edition moves some children
  /// into an `<accessPolicy>` or an `<array>`.
  void adopt(pugi::xml_node inner);

  /// Throws a `defect` if it takes its contents from a type definition in another file.
  void refuse_definition_reference() const;

  /// Warns of each child that is left. Throws a `defect` for one that may bear on access.
  void finish() const;

private:
  struct child {
    std::string_view name; ///< with its prefix, if it is of another namespace
    pugi::xml_node node;
    bool taken = false;
  };

  [[nodiscard]] bool is_decisive(const child& unused) const;

  pugi::xml_node node_;
  const source_file& file_;
  std::vector<child> children_;
};

}
