#include "write/cpp/bit_fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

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
                       const std::vector<bit_field>& fields) {
  const unsigned width = type_bits(reg.words() * reg.word_bits);
  if (width > 64 || fields.empty())
    return;
  const std::string word = fmt::format("::std::uint{}_t", width);
  const std::string signed_word = fmt::format("::std::int{}_t", width);
  const auto declare = [&](std::string_view type, std::string_view name, unsigned bits) {
    out.append(" ").append(type).append(name.empty() ? "" : " ").append(name);
    out.append(" : ").append(fmt::format_int{bits}.c_str()) += ';';
  };
  out.append("struct Bits_").append(fmt::format_int{node}.c_str()) += " {";
  unsigned next = 0;
  for (unsigned lsb = 0; lsb < width; lsb = std::max(lsb + 1, next)) {
    // Of the fields that start at one bit, the first in the description is kept.
    const auto found = std::ranges::find(fields, lsb, &bit_field::lsb);
    if (found == fields.end())
      continue;
    const bit_field& each = *found;
    if (each.lsb > next)
      declare(word, "", each.lsb - next);
    declare(!each.enum_type.empty() ? each.enum_type
            : each.is_signed        ? signed_word
                                    : word,
            each.name, each.bits);
    next = each.lsb + each.bits;
  }
  out += fmt::format(" }};\nBits_{0} Bit_fields(const void*, tilehal::detail::table_row<{0}>);\n",
                     node);
}

}
