#pragma once

#include <tilehal/description/model.hpp>

#include <deque>

// An SVD file as a tree of parts whose properties are still text.
namespace codegen::svd {

using namespace tilehal::description;

/// The XML elements that describe a part.
enum class part : std::uint8_t {
  device,
  peripheral,
  interrupt,
  cluster,
  reg,
  field,
  value_set,   ///< enumeratedValues
  index_names, ///< dimArrayIndex
  value,       ///< enumeratedValue
};

/// The XML elements that give a property of a part, in three groups, by what happens to the part
/// when the property is faulty.
enum class tag : std::uint8_t {
  // Where a part lies, or what it stands for: the part is left out.
  base_address,
  address_offset,
  size,
  dim,
  dim_increment,
  dim_index,
  bit_offset,
  bit_width,
  lsb,
  msb,
  bit_range,
  value,
  is_default,
  usage,
  // What an access does: the part is locked.
  access,
  modified_write_values,
  read_action,
  write_as_read,
  use_enumerated_values,
  minimum,
  maximum,
  // The rest.
  name,
  description,
  reset_value,
  reset_mask,
  alternate,
  alternate_group,
  header_enum_name,
  address_unit_bits,
  bus_width,
  endian,
  data_type,
};

enum class certainty : std::uint8_t {
  certain,
  contradicted,     ///< it is given again, with another value
  plain_either_way, ///< an access that is given both as read-only and as read-write
  misspelt,         ///< its tag is only nearly this property's
};

struct property {
  tag which;
  certainty state = certainty::certain;
  std::uint32_t line = 0;
  std::string_view spelling{}; ///< of the tag
  std::string_view content{};  ///< trimmed, with each run of white space made one space
};

/// Whether `given` belongs to a `<writeConstraint>`.
constexpr bool is_constraint(const property& given) {
  return given.which >= tag::write_as_read && given.which <= tag::maximum;
}

struct element {
  part kind;
  bool orphan = false;            ///< its `derivedFrom` names nothing
  bool has_shared_values = false; ///< a field whose enumerators tilehal's extension gives
  std::uint32_t generation = 0;   ///< the length of its chain of `derivedFrom`
  location where{};
  std::string_view derived_from{};
  element* parent = nullptr;
  const element* base = nullptr;
  std::vector<property> properties{}; ///< only `add` adds to them
  std::uint64_t stated = 0;           ///< a bit for the tag of each property
  std::vector<element*> children{};

  void add(const property& given) {
    properties.push_back(given);
    stated |= std::uint64_t{1} << static_cast<unsigned>(given.which);
  }

  [[nodiscard]] const property* find(tag which) const {
    if ((stated >> static_cast<unsigned>(which) & 1) == 0) // most searches are for an absent one
      return nullptr;
    for (const property& each : properties)
      if (each.which == which)
        return &each;
    return nullptr;
  }

  /// A property's text; empty if it is not given.
  [[nodiscard]] std::string_view content(tag which) const {
    const property* given = find(which);
    return given != nullptr ? given->content : std::string_view{};
  }

  [[nodiscard]] std::string_view name() const { return content(tag::name); }
};

/// Every part of a file, in the file's order. The first is the device.
using element_tree = std::deque<element>;

}
