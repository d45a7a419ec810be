#pragma once

#include "read/ipxact/values.hpp"

#include <tilehal/description/model.hpp>

#include <functional>

namespace codegen::ipxact {

/// Reads what maps, blocks, registers and fields state alike, in the form of any edition.
struct part_reader {
  const source_file& file;
  values& numbers;
  description::text_pool& texts;

  /// Calls `read` with an element for `node`, unless its `isPresent` is false. Afterwards warns of
  /// the children that `read` did not take. A `defect` becomes a warning that the part is left out,
  /// and the result is then false.
  bool read_part(pugi::xml_node node, const std::function<void(element&)>& read) const;

  /// Whether `isPresent` is absent or true.
  [[nodiscard]] bool is_present(element& source) const;

  /// Sets the name, the summary and the place.
  void describe(description::item& part, element& source) const;

  /// The part's own `access`, or else `inherited`. For the 2022 edition it first adds the children
  /// of the part's access policy to `source`. Throws a `defect` for a word that it does not know.
  [[nodiscard]] tilehal::access_kind access(element& source, tilehal::access_kind inherited) const;

  /// Whether a field's access policies, which are for different modes, disagree on element `name`.
  static bool varies_by_mode(pugi::xml_node field, std::string_view name);

  struct array {
    std::vector<std::uint32_t> dimensions;
    std::optional<std::uint64_t> stride; ///< in address units, or for a field in bits
  };

  /// No dimensions if the part is not an array.
  [[nodiscard]] array read_array(element& source) const;

  /// Whether Vivado says that the present configuration does not have this part. Adds a note if so.
  [[nodiscard]] bool is_disabled(element& source) const;

  /// The position of an element's text among `words`, as `same_keyword` compares them.
  /// Throws a `defect` if it is not among them.
  static std::size_t choice(pugi::xml_node holder, std::initializer_list<std::string_view> words);
};

}
