#pragma once

#include <tilehal/core/spec.hpp>
#include <tilehal/description/names.hpp>

#include <cstdint>
#include <string>
#include <vector>

// A register's fields as C bit-fields, which any debugger can print. A snapshot lays them over its
// word if TILEHAL_DEBUG_FIELDS is defined. No code ever reads them.
namespace codegen {

/// One field, or one element of a field array.
struct bit_field {
  std::string name;
  std::string enum_type; ///< empty if it is shown as a number
  unsigned lsb;
  unsigned bits;
  bool is_signed;
};

/// The bit-field for `source` under `name`. `enum_class` holds its enumerators, or is empty.
bit_field bit_field_for(const tilehal::description::field& source,
                        const tilehal::description::scope_name& name,
                        const std::string& enum_class);

/// Appends the struct for row `node` of the tables, and the declaration by which a snapshot finds
/// it. Of fields that overlap, the lowest is shown. A register of more than 64 bits gets nothing.
void append_bit_fields(std::string& out, std::uint32_t node, const tilehal::node_spec& reg,
                       const std::vector<bit_field>& fields);

}
