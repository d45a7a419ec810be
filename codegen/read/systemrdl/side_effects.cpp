#include "read/systemrdl/side_effects.hpp"

namespace codegen::systemrdl {
namespace {

/// Whether a read of `reg` may give something other than what was last written, because one of its
/// buffers waits for a trigger elsewhere. A register that is its own trigger needs no care: its
/// first word is read first, and its last word is written last.
bool has_outside_trigger(const instance& reg) {
  return (reg.has(setting::buffer_writes) && reg.has(setting::write_trigger)) ||
         (reg.has(setting::buffer_reads) && reg.has(setting::read_trigger));
}

bool has_either(const instance& field, const instance& reg, setting which) {
  return field.has(which) || reg.has(which);
}

bool only_stores(tilehal::access_kind access) {
  return access.writable && access.on_write == tilehal::write_effect::stores &&
         !access.single_pulse;
}

}

tilehal::access_kind access_with_side_effects(const instance& field, const instance& reg) {
  tilehal::access_kind access = field.access;
  if (access.readable && access.on_read == tilehal::read_effect::none &&
      (field.has(setting::sw_access) || has_either(field, reg, setting::read_strobe)))
    access.on_read = tilehal::read_effect::external;
  if (only_stores(access) && has_outside_trigger(reg))
    access.on_write = tilehal::write_effect::acts;
  return access;
}

bool is_strobed_by_neighbours(const instance& field, const instance& reg) {
  return only_stores(field.access) &&
         (field.has(setting::sw_modified) || has_either(field, reg, setting::write_strobe)) &&
         std::ranges::any_of(reg.children, [&](const instance& each) {
           return &each != &field && each.is_visible() && each.access.writable;
         });
}

bool needs_rereading(const instance& source, const tilehal::description::member& reg) {
  const std::uint32_t word = std::min(word_bits(reg), 32U);
  const auto can_tear = [&](const instance& each) {
    return each.is_visible() && each.has(setting::counter) && each.access.readable &&
           each.offset / word != (each.offset + each.width - 1) / word;
  };
  const auto has_read_effect = [](const tilehal::description::field& each) {
    return each.access.on_read != tilehal::read_effect::none;
  };
  return std::ranges::any_of(source.children, can_tear) && !source.has(setting::buffer_reads) &&
         std::ranges::none_of(reg.fields, has_read_effect);
}

}
