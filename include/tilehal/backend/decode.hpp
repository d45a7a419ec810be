#pragma once

#include <tilehal/backend/address_map.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace tilehal::inline TILEHAL_ABI {

/// `value` as "0x" and the digits of `bits` bits, or more if it needs them.
inline std::string hex(const register_bits& value, unsigned bits) {
  const unsigned digits = (bits + 3) / 4;
  unsigned top = register_bits::word_count - 1;
  while (top > 0 && value.words[top] == 0 && digits <= 16 * top)
    --top;
  std::string text = hex(value.words[top], digits > 16 * top ? digits - 16 * top : 1);
  while (top-- > 0)
    text += hex(value.words[top], 16).substr(2);
  return text;
}

/// One field, or one element of an array of fields, with its part of a register's value.
struct decoded_field {
  const field_spec* spec;
  std::string name; ///< empty for the one field of a register that states none
  unsigned lsb;
  register_bits value;
  const char* enumerator; ///< null if none names the value

  /// The field's bits within its register.
  [[nodiscard]] register_bits mask() const { return register_bits::mask(lsb, spec->bits); }

  /// The value alone: decimal up to 16 bits or with a sign, and otherwise hexadecimal.
  [[nodiscard]] std::string number() const {
    const std::uint64_t low = value.words[0];
    if (spec->is_signed && spec->bits <= 64 && (low >> (spec->bits - 1)) != 0)
      return '-' + std::to_string((0 - low) & detail::low_bits(spec->bits));
    if (spec->bits <= 16 || (spec->is_signed && spec->bits <= 64))
      return std::to_string(low);
    return hex(value, 1);
  }

  /// The value with its meaning: "1 (ONCE)", "15 (actual 16)", "-2".
  [[nodiscard]] std::string text() const {
    if (enumerator != nullptr)
      return number() + " (" + enumerator + ')';
    if (spec->minus_one && spec->bits < 64)
      return number() + " (actual " + std::to_string(value.words[0] + 1) + ')';
    return number();
  }
};

namespace detail {

inline const char* enumerator_for(const layout_spec& layout, const field_spec& field,
                                  std::uint64_t value, bool writing) {
  const char* fallback = nullptr;
  for (std::uint32_t i = 0; i < field.enumerators; ++i) {
    const enumerator_spec& each = layout.enumerators[field.first_enumerator + i];
    if (each.usage == (writing ? enum_usage::read : enum_usage::write))
      continue;
    if (((each.value ^ value) & ~each.dont_care) == 0)
      return each.name;
    if (each.is_default)
      fallback = each.name;
  }
  return fallback;
}

}

/// Splits `value` into every field of a register, in the description's order. `writing` chooses
/// between enumerators that name only values read or only values written.
inline std::vector<decoded_field> decode_fields(const register_site& site,
                                                const register_bits& value, bool writing) {
  const layout_spec& layout = site.module->layout;
  std::vector<decoded_field> fields;
  for (std::uint32_t i = 0; i < site.node->fields; ++i) {
    const field_spec& field = layout.fields[site.node->first_field + i];
    for (std::uint32_t position = 0; position < field.array.instances(); ++position) {
      const auto lsb = static_cast<unsigned>(field.lsb + position * field.array.stride);
      const register_bits part = (value >> lsb) & register_bits::mask(0, field.bits);
      fields.push_back({&field, detail::spelled(field.name, field.array, position), lsb, part,
                        detail::enumerator_for(layout, field, part.words[0], writing)});
    }
  }
  return fields;
}

/// One word on the bus.
struct bus_word {
  std::uint64_t address = 0;
  unsigned bits = 0;
  bool writing = false;
  std::uint64_t value = 0;
  std::uint64_t mask = ~std::uint64_t{0}; ///< the bits of `value` that count
};

/// What a word on the bus means.
struct decoded_word {
  register_site site;
  std::string name; ///< the site's, with "+0x10" after it for a later word of it
  /// The fields that lie wholly in the word and suit its direction. Reserved ones appear only if
  /// they are not 0, and a window has none.
  std::vector<decoded_field> fields;

  /// "uart0.CONFIG HWFC=1 PARITY=7 (Included)"
  [[nodiscard]] std::string text() const {
    std::string line = name;
    for (const decoded_field& each : fields)
      if (!each.name.empty() || each.text() != each.number())
        line += ' ' + each.name + '=' + each.text();
    return line;
  }
};

/// Decodes `word`; nothing if `map` has no register at its address.
inline std::optional<decoded_word> decode_word(const address_map& map, const bus_word& word) {
  const std::optional<register_site> site = map.find(word.address, word.bits, word.writing);
  if (!site)
    return std::nullopt;
  const std::uint64_t offset = word.address - site->address;
  decoded_word result{*site, site->name(), {}};
  if (offset != 0 || site->node->window != 0)
    result.name += '+' + hex(offset);
  if (site->node->window != 0)
    return result;
  const auto shift = static_cast<unsigned>(8 * offset);
  const register_bits known = register_bits{word.mask & detail::low_bits(word.bits)} << shift;
  for (const decoded_field& each :
       decode_fields(*site, register_bits{word.value} << shift, word.writing)) {
    const bool suits = word.writing ? each.spec->access.writable : each.spec->access.readable;
    const bool telling = each.spec->reserved ? each.value != register_bits{} : suits;
    if (telling && (each.mask() & known) == each.mask())
      result.fields.push_back(each);
  }
  return result;
}

}
