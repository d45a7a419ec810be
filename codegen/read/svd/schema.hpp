#pragma once

#include "read/svd/element.hpp"

#include <optional>
#include <unordered_map>

namespace codegen::svd {

/// What an XML element's name means. If none of the members is set, the element has no bearing on
/// register access, and is not used.
struct meaning {
  std::optional<part> begins{};
  std::optional<tag> gives{};
  bool wraps = false; ///< it only groups its children, as `<fields>` does
};

struct schema_entry {
  std::string_view name;
  meaning means;
};

inline constexpr meaning wrapper{.wraps = true}, unused{};

/// Every element of CMSIS-SVD 1.3, except those that stand only within an unused one.
inline constexpr schema_entry schema_entries[] = {
    {"peripheral", {part::peripheral}},
    {"interrupt", {part::interrupt}},
    {"cluster", {part::cluster}},
    {"register", {part::reg}},
    {"field", {part::field}},
    {"enumeratedValues", {part::value_set}},
    {"dimArrayIndex", {part::index_names}},
    {"enumeratedValue", {part::value}},
    {"peripherals", wrapper},
    {"registers", wrapper},
    {"fields", wrapper},
    {"writeConstraint", wrapper},
    {"range", wrapper},
    {"baseAddress", {.gives = tag::base_address}},
    {"addressOffset", {.gives = tag::address_offset}},
    {"size", {.gives = tag::size}},
    {"dim", {.gives = tag::dim}},
    {"dimIncrement", {.gives = tag::dim_increment}},
    {"dimIndex", {.gives = tag::dim_index}},
    {"bitOffset", {.gives = tag::bit_offset}},
    {"bitWidth", {.gives = tag::bit_width}},
    {"lsb", {.gives = tag::lsb}},
    {"msb", {.gives = tag::msb}},
    {"bitRange", {.gives = tag::bit_range}},
    {"value", {.gives = tag::value}},
    {"isDefault", {.gives = tag::is_default}},
    {"usage", {.gives = tag::usage}},
    {"access", {.gives = tag::access}},
    {"modifiedWriteValues", {.gives = tag::modified_write_values}},
    {"readAction", {.gives = tag::read_action}},
    {"writeAsRead", {.gives = tag::write_as_read}},
    {"useEnumeratedValues", {.gives = tag::use_enumerated_values}},
    {"minimum", {.gives = tag::minimum}},
    {"maximum", {.gives = tag::maximum}},
    {"name", {.gives = tag::name}},
    {"description", {.gives = tag::description}},
    {"resetValue", {.gives = tag::reset_value}},
    {"resetMask", {.gives = tag::reset_mask}},
    {"alternatePeripheral", {.gives = tag::alternate}},
    {"alternateCluster", {.gives = tag::alternate}},
    {"alternateRegister", {.gives = tag::alternate}},
    {"alternateGroup", {.gives = tag::alternate_group}},
    {"headerEnumName", {.gives = tag::header_enum_name}},
    {"addressUnitBits", {.gives = tag::address_unit_bits}},
    {"width", {.gives = tag::bus_width}},
    {"endian", {.gives = tag::endian}},
    {"dataType", {.gives = tag::data_type}},
    {"addressBlock", unused},
    {"appendToName", unused},
    {"cpu", unused},
    {"dimName", unused},
    {"disableCondition", unused},
    {"displayName", unused},
    {"groupName", unused},
    {"headerDefinitionsPrefix", unused},
    {"headerStructName", unused},
    {"headerSystemFilename", unused},
    {"licenseText", unused},
    {"prependToName", unused},
    {"protection", unused},
    {"series", unused},
    {"vendor", unused},
    {"vendorExtensions", unused},
    {"vendorID", unused},
    {"version", unused},
};

/// Every element of a file is looked up, and its length and its end letters nearly tell it apart.
struct tag_hash {
  std::size_t operator()(std::string_view name) const {
    const auto code = [](char letter) { return std::size_t{static_cast<unsigned char>(letter)}; };
    return name.empty() ? 0 : name.size() << 16 | code(name.front()) << 8 | code(name.back());
  }
};

using schema_index = std::unordered_map<std::string_view, meaning, tag_hash>;

/// `schema_entries`, by name.
inline const schema_index& schema() {
  static const auto by_name = [] {
    schema_index all;
    for (const auto& [name, means] : schema_entries)
      all.emplace(name, means);
    return all;
  }();
  return by_name;
}

/// Whether an attribute only says which schema or namespace a file has.
constexpr bool is_xml_bookkeeping(std::string_view attribute) {
  return attribute == "schemaVersion" || attribute.starts_with("xml") ||
         attribute.ends_with("chemaLocation");
}

/// Whether the schema lets `inner` stand directly in `outer`.
constexpr bool may_hold(part outer, part inner) {
  switch (inner) {
    case part::peripheral: return outer == part::device;
    case part::interrupt: return outer == part::peripheral;
    case part::cluster:
    case part::reg: return outer == part::peripheral || outer == part::cluster;
    case part::field: return outer == part::reg;
    case part::value_set: return outer == part::field;
    case part::index_names:
      return outer == part::peripheral || (outer >= part::cluster && outer <= part::field);
    case part::value: return outer == part::value_set || outer == part::index_names;
    default: return false;
  }
}

/// Whether a property has any effect on a part of that kind, or on those inside it.
constexpr bool may_state(part owner, tag which) {
  const bool is_member = owner == part::cluster || owner == part::reg;
  const bool has_registers = owner == part::device || owner == part::peripheral || is_member;
  const bool is_placed = owner == part::peripheral || is_member || owner == part::field;
  switch (which) {
    case tag::address_unit_bits:
    case tag::endian:
    case tag::bus_width: return owner == part::device;
    case tag::base_address: return owner == part::peripheral;
    case tag::address_offset:
    case tag::alternate_group: return is_member;
    case tag::alternate: return is_member || owner == part::peripheral;
    case tag::size:
    case tag::reset_mask: return has_registers;
    case tag::dim:
    case tag::dim_increment:
    case tag::dim_index: return is_placed;
    case tag::bit_offset:
    case tag::bit_width:
    case tag::lsb:
    case tag::msb:
    case tag::bit_range: return owner == part::field;
    case tag::reset_value:
    case tag::access:
    case tag::modified_write_values:
    case tag::read_action: return has_registers || owner == part::field;
    case tag::data_type:
    case tag::write_as_read:
    case tag::use_enumerated_values:
    case tag::minimum:
    case tag::maximum: return owner == part::reg || owner == part::field;
    case tag::value: return owner == part::value || owner == part::interrupt;
    case tag::is_default: return owner == part::value;
    case tag::usage: return owner == part::value_set;
    case tag::name:
    case tag::description:
    case tag::header_enum_name: break;
  }
  return true;
}

}
