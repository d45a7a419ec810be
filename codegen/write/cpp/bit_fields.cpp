#include "write/cpp/bit_fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>

namespace codegen {
namespace {

namespace description = tilehal::description;

/// The width of the smallest integer type that holds `bits` bits.
unsigned type_bits(unsigned bits) { return std::bit_ceil(std::max(bits, 8u)); }

}

bit_field bit_field_for(const description::field& source, const description::scope_name& name,
                        const std::string& enum_class) {
  const std::uint32_t position =
      name.position == description::scope_name::whole ? 0 : name.position;
  const auto lsb = static_cast<unsigned>(source.lsb + position * source.array.stride);
  const bool has_read_values =
      std::any_of(source.enumerators.begin(), source.enumerators.end(), [](const auto& each) {
        return !each.omitted && each.usage != tilehal::enum_usage::write;
      });
  // A compiler moves a bit-field that would cross a boundary of its own type.
  const unsigned unit = type_bits(source.bits);
  const bool as_enum = !enum_class.empty() && has_read_values && lsb % unit + source.bits <= unit;
  return {std::string{name.spelling.view()}, as_enum ? enum_class + "::Value" : "", lsb,
          source.bits, source.is_signed};
}

void append_bit_fields(std::string& out, std::uint32_t node, const tilehal::node_spec& reg,
                       std::vector<bit_field> fields) {
  const unsigned width = type_bits(reg.words() * reg.word_bits);
  if (width > 64 || fields.empty())
    return;
  // Of the fields that start at one bit, the first in the description is kept.
  std::map<unsigned, bit_field> by_lsb;
  for (bit_field& each : fields) {
    const unsigned lsb = each.lsb;
    by_lsb.emplace(lsb, std::move(each));
  }
  const std::string word = fmt::format("::std::uint{}_t", width);
  const std::string signed_word = fmt::format("::std::int{}_t", width);
  out += fmt::format("struct Bits_{} {{", node);
  unsigned next = 0;
  for (const auto& [lsb, each] : by_lsb) {
    if (lsb < next)
      continue;
    if (each.lsb > next)
      out += fmt::format(" {} : {};", word, each.lsb - next);
    const std::string& number = each.is_signed ? signed_word : word;
    out += fmt::format(" {} {} : {};", each.enum_type.empty() ? number : each.enum_type, each.name,
                       each.bits);
    next = each.lsb + each.bits;
  }
  out += fmt::format(" }};\nBits_{0} Bit_fields(const void*, tilehal::detail::table_row<{0}>);\n",
                     node);
}

}
