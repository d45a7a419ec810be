#pragma once

#include <tilehal/core/name_text.hpp>
#include <tilehal/core/spec.hpp>

#include <cstddef>
#include <cstdint>

// Which flags of one register have their enable at the same bit of another. No description says so,
// but a vendor names such pairs in one way: UIF and UIE, CC1IF and CC1IE. The field that merely
// lies at a flag's bit, as TE does at that of ORE in a USART of ST, has a name that does not fit.
namespace tilehal::inline TILEHAL_ABI::detail {

using field_name = fixed_text<127>;

/// How two names compare.
struct name_difference {
  std::size_t shared;   ///< the characters in their common start and their common end
  std::uint64_t digest; ///< of what lies between, "F" and "E" for UIF and UIE; 0 for equal names
};

constexpr name_difference difference_of(const field_name& a, const field_name& b) {
  std::size_t start = 0, a_end = a.length, b_end = b.length;
  while (start < a_end && start < b_end && a.characters[start] == b.characters[start])
    ++start;
  while (start < a_end && start < b_end && a.characters[a_end - 1] == b.characters[b_end - 1])
    --a_end, --b_end;
  std::uint64_t digest = a_end - start;
  for (std::size_t i = start; i < a_end; ++i)
    digest = digest * 257 + static_cast<unsigned char>(a.characters[i]);
  for (std::size_t i = start; i < b_end; ++i)
    digest = digest * 257 + static_cast<unsigned char>(b.characters[i]);
  return {start + a.length - a_end, digest};
}

/// One field of a register, or one element of an array of fields.
struct field_instance {
  const field_spec* field = nullptr;
  std::uint32_t position = 0;

  [[nodiscard]] constexpr field_name name() const {
    field_name out;
    append_element_name(out, field->name, field->array, position);
    return out;
  }
};

/// The named fields of a register of up to 64 bits, each at the index of its lowest bit.
struct fields_by_bit {
  field_instance at[64];
  unsigned count = 0;
  std::uint64_t bits = 0;

  constexpr fields_by_bit(const layout_spec& layout, const node_spec& reg) {
    for (std::uint32_t i = reg.first_field; i < reg.first_field + reg.fields; ++i) {
      const field_spec& field = layout.fields[i];
      for (std::uint32_t position = 0; !field.reserved && position < field.array.instances();
           ++position, ++count)
        at[field.lsb + position * field.array.stride] = {&field, position};
      bits |= field.reserved ? 0 : mask_of(field).words[0];
    }
  }
};

/// The bits of `flags` that `enables` is seen to enable. A lone field of several bits enables them
/// all. Otherwise the two fields at a bit must have one name, or have a stem in common and differ
/// as most such pairs do.
constexpr std::uint64_t enabled_bits(const fields_by_bit& flags, const fields_by_bit& enables) {
  if (enables.count == 1 && (enables.bits & (enables.bits - 1)) != 0)
    return enables.bits;
  std::uint64_t masks[64]{}, digests[64]{}, namesakes = 0;
  unsigned pairs = 0;
  for (unsigned bit = 0; bit < 64; ++bit) {
    const field_instance flag = flags.at[bit], enable = enables.at[bit];
    if (flag.field == nullptr || enable.field == nullptr || flag.field->bits != enable.field->bits)
      continue;
    const auto [shared, digest] = difference_of(flag.name(), enable.name());
    const std::uint64_t mask = low_bits(flag.field->bits) << bit;
    if (digest == 0)
      namesakes |= mask;
    else if (shared >= 2)
      masks[pairs] = mask, digests[pairs++] = digest;
  }
  std::uint64_t usual = 0;
  unsigned most = pairs == 1 ? 0 : 1;
  for (unsigned i = 0; i < pairs; ++i) {
    std::uint64_t alike = 0;
    unsigned count = 0;
    for (unsigned j = i; j < pairs; ++j)
      if (digests[j] == digests[i])
        alike |= masks[j], ++count;
    if (count > most)
      most = count, usual = alike;
  }
  return namesakes | usual;
}

}
