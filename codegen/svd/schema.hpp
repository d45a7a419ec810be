#pragma once

#include "svd/element.hpp"

#include <optional>
#include <unordered_map>

namespace codegen::svd {

/// What an XML element's name means. With neither a part nor a property, and not as a wrapper, it
/// is one that has no bearing on register access.
struct meaning {
  std::optional<part> begins{};
  std::optional<tag> gives{};
  bool wraps = false; ///< it only groups its children, as `<fields>` does
};

/// Every element of CMSIS-SVD 1.3, by name.
inline const std::unordered_map<std::string_view, meaning>& schema() {
  constexpr meaning wrapper{.wraps = true}, unused{};
  static const std::unordered_map<std::string_view, meaning> elements{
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
      {"addressBlock", unused},
      {"appendToName", unused},
      {"cpu", unused},
      {"dataType", unused},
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
  return elements;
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

}
