#include "read/svd/data_type.hpp"

#include <tilehal/description/names.hpp>

#include <algorithm>

namespace codegen::svd {
namespace {

void note(const part_reader& reader, const text& message) {
  const property& given = *reader.source.find(tag::data_type);
  reader.log.add(severity::note, "data-type", reader.source, given.line,
                 text{describe(given), message});
}

/// The bits of the part's `<dataType>` if it is a signed number, and otherwise 0.
std::uint32_t signed_bits(const part_reader& reader) {
  std::string_view type = reader.source.content(tag::data_type);
  if (type.empty() || type.ends_with('*'))
    return 0;
  const bool is_signed = !type.starts_with('u');
  type.remove_prefix(is_signed ? 0 : 1);
  for (const std::uint32_t bits : {8U, 16U, 32U, 64U})
    if (type == text{"int", bits, "_t"}.view())
      return is_signed ? bits : 0;
  note(reader, text{"is no type of SVD; the value is read as unsigned"});
  return 0;
}

void make_signed(const part_reader& reader, field& target) {
  const std::uint64_t all = tilehal::detail::low_bits(target.bits);
  if (target.limit == tilehal::write_limit::range && target.minimum == 0 && target.maximum == all) {
    target.limit = tilehal::write_limit::none;
    target.maximum = 0;
  }
  target.is_signed = target.bits > 1 && target.bits <= 64 &&
                     (target.limit != tilehal::write_limit::range || target.maximum <= all / 2);
  if (!target.is_signed)
    note(reader, text{"does not suit the width or the write constraint of ", target.name,
                      ", which is read as unsigned"});
}

}

void read_data_type(part_reader& reader, member& reg) {
  const std::uint32_t bits = signed_bits(reader);
  if (bits == 0)
    return;
  const auto named = std::ranges::count_if(reg.fields, detail::has_cpp_name<field>);
  std::uint32_t value_bits = reg.width;
  if (reg.fields.empty() && reg.width > 1 && reg.width <= 64) {
    reg.is_signed = true;
  } else if (named == 1) {
    field& only = *std::ranges::find_if(reg.fields, detail::has_cpp_name<field>);
    make_signed(reader, only);
    value_bits = only.bits;
  } else {
    return note(reader, text{"is used only where a register is one number of up to 64 bits; an "
                             "overlay marks a field as signed: set ",
                             reader.overlay_path(), ".FIELD signed"});
  }
  if (value_bits > bits)
    note(reader, text{"is narrower than the value's ", value_bits,
                      " bits; the highest of those is taken for the sign"});
}

void read_data_type(part_reader& reader, field& target) {
  if (signed_bits(reader) != 0)
    make_signed(reader, target);
}

}
