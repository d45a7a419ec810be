#pragma once

#include "write/svd/extension.hpp"

#include <map>
#include <unordered_map>

namespace codegen::svd_out {

/// Writes fields' enumerators, as the bits that a debugger finds in the field. A small shared enum
/// is copied into each field, since some viewers do not follow `derivedFrom`. A large one is spelt
/// out once, so that the file stays in proportion to the description.
class value_set_writer {
public:
  value_set_writer(const device& chip, extension& beyond);

  /// Whether `part` has an enumerator that is not defective.
  [[nodiscard]] bool has_values(const field& part) const;

  /// Appends the `<enumeratedValues>` of `part`, whose element is `node` and whose path is `path`.
  void add_to(pugi::xml_node node, const field& part, const std::string& path);

private:
  [[nodiscard]] const std::vector<enumerator>& values_of(const field& part) const;

  extension& beyond_;
  std::unordered_map<std::string_view, const enumeration*> enums_;
  /// The paths of the sets that spell out a large enum, by its name and the bits that are reversed.
  std::map<std::pair<std::string_view, std::uint32_t>, std::vector<std::string>> spelt_out_;
};

}
