#include "write/comments.hpp"

#include "write/literals.hpp"

#include <tilehal/description/names.hpp>
#include <tilehal/description/regs/access_words.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace codegen {
namespace {

using namespace description;

bool is_element(std::uint32_t position) { return position != scope_name::whole; }

/// The manual's name: an element's, or an array's with its labels in braces.
std::string title(const item& named, const array_shape& array, std::uint32_t position) {
  if (array.count == 0)
    return std::string{named.name};
  if (is_element(position))
    return std::string{element_name(named.name, array, position).view()};
  const std::string labels =
      !array.dimensions.empty() ? fmt::format("{}", fmt::join(array.dimensions, "]["))
      : array.labels.empty() ? fmt::format("{{{}..{}}}", array.first, array.first + array.count - 1)
                             : fmt::format("{{{}}}", fmt::join(array.labels, ","));
  return std::string{named.name}.replace(named.name.find("%s"), 2, labels);
}

void add_access(std::string& facts, tilehal::access_kind access, evidence basis, bool locked) {
  facts.append(", ").append(access_words(access).view());
  facts += access.single_pulse ? " singlepulse" : "";
  facts += basis == evidence::inferred  ? " (inferred)"
           : basis == evidence::unknown ? " (unknown)"
                                        : "";
  if (access.on_write == tilehal::write_effect::suspect)
    facts += " (it may be a flag, so a store must name it)";
  facts += locked ? ", locked" : "";
}

/// The reset value of `bits` bits of `reg`, from `lsb` up.
void add_reset(std::string& facts, const member& reg, unsigned lsb, unsigned bits) {
  const auto mask = tilehal::register_bits::mask(0, bits);
  const auto reset = reg.reset >> lsb & mask, unknown = reg.reset_unknown >> lsb & mask;
  if ((reg.reset_varies >> lsb & mask) != 0) {
    facts += ", reset differs among the members";
  } else if (unknown == mask) {
    facts += ", reset unknown";
  } else if (((reset | unknown) >> 64) == tilehal::register_bits{}) {
    facts.append(", reset ").append(number_literal(reset.words[0]));
    if (unknown.words[0] != 0)
      facts.append(" but unknown in ").append(number_literal(unknown.words[0]));
  }
}

std::string with_summary(std::string facts, std::string_view summary) {
  return comment_text(facts.append(". ").append(summary));
}

}

std::string comment_on(const module& module) {
  const tilehal::placement& where = module.place;
  std::string facts =
      fmt::format("{}: at {}{:#x}", module.name, where.relative ? "base+" : "", where.address);
  if (where.tiled)
    facts +=
        fmt::format(", columns {}..{}{}, rows {}..{}{}", where.columns.first, where.columns.last,
                    where.columns.gaps != 0 ? " with gaps" : "", where.rows.first, where.rows.last,
                    where.rows.gaps != 0 ? " with gaps" : "");
  return with_summary(std::move(facts), module.summary);
}

std::string comment_on(const family& family) {
  return with_summary(
      fmt::format("{}: what these modules share: {}", family.name, fmt::join(family.modules, ", ")),
      family.summary);
}

std::string comment_on(const member& member, std::uint32_t position) {
  const std::uint64_t offset =
      member.offset + (is_element(position) ? position * member.array.stride : 0);
  std::string facts =
      title(member, member.array, position).append(": offset ").append(number_literal(offset));
  if (member.array.count != 0 && !is_element(position))
    facts.append(", stride ").append(number_literal(member.array.stride));
  if (member.window != 0) {
    facts.append(", a window of ").append(number_literal(member.window)).append(" bytes");
  } else if (!member.is_cluster) {
    facts.append(", ").append(fmt::format_int{member.width}.c_str()).append(" bits");
    if (member.fields.empty())
      add_access(facts, member.access, member.access_evidence, member.locked);
    facts += member.is_signed ? ", signed" : "";
    facts += member.counter ? ", a counter" : "";
    facts += member.big_endian ? ", big-endian" : "";
    facts += member.shadowed ? ", shadowed" : "";
    if (member.acts_as != tilehal::alias_kind::none)
      facts += fmt::format(", {} {}", acts_words[static_cast<std::size_t>(member.acts_as)],
                           without_index(member.acts_on).view());
    add_reset(facts, member, 0, member.width);
  }
  return with_summary(std::move(facts), member.summary);
}

std::string comment_on(const field& field, const member& reg, std::uint32_t position) {
  const auto lsb =
      static_cast<unsigned>(field.lsb + (is_element(position) ? position * field.array.stride : 0));
  std::string facts =
      title(field, field.array, position).append(field.bits == 1 ? ": bit " : ": bits ");
  if (field.bits != 1)
    facts.append(fmt::format_int{lsb + field.bits - 1}.c_str()) += ':';
  facts += fmt::format_int{lsb}.c_str();
  const bool whole_array = field.array.count != 0 && !is_element(position);
  if (whole_array)
    facts += fmt::format(" and up, stride {}", field.array.stride);
  add_access(facts, field.access, field.access_evidence, field.locked || reg.locked);
  facts += field.minus_one   ? ", stores its actual value less one"
           : field.is_signed ? ", signed"
                             : "";
  facts += field.msb0 ? ", msb0" : "";
  if (field.limit == tilehal::write_limit::range)
    facts += fmt::format(", from {} to {}", field.minimum, field.maximum);
  if (field.limit == tilehal::write_limit::always)
    facts.append(", always written as ").append(number_literal(field.minimum));
  if (whole_array && field.run_length != 0)
    facts += fmt::format(", {} in all the registers", field.run_length);
  if (!whole_array)
    add_reset(facts, reg, lsb, field.bits);
  return with_summary(std::move(facts), field.summary);
}

}
