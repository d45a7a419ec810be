#pragma once

#include <tilehal/backend/lookup/address_map.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace tilehal::inline TILEHAL_ABI {

/// One field, or one element of an array of fields, with its part of a register's value.
struct decoded_field {
  const field_spec* spec;
  std::string name; ///< empty if this stands for a whole register that has no fields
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
    return to_hex(value, 1);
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

/// A function that finds an enumerator: `enumerator_of`, or an indexed look-up with the same
/// answers.
template <class Find>
concept enumerator_finder =
    std::is_invocable_r_v<const enumerator_spec*, const Find&, const layout_spec&,
                          const field_spec&, std::uint64_t, enum_usage>;

/// Splits `value` into every field of a register, in the description's order. `writing` says
/// whether the value was written or read, since some enumerators apply in only one direction.
template <enumerator_finder Find = decltype(&enumerator_of)>
std::vector<decoded_field> decode_fields(const register_site& site, const register_bits& value,
                                         bool writing, const Find& find = &enumerator_of) {
  const layout_spec& layout = site.module->layout;
  std::vector<decoded_field> fields;
  for (std::uint32_t i = 0; i < site.node->fields; ++i) {
    const field_spec& field = layout.fields[site.node->first_field + i];
    for (std::uint32_t position = 0; position < field.array.instances(); ++position) {
      const auto lsb = static_cast<unsigned>(field.lsb + position * field.array.stride);
      const register_bits part = (value >> lsb) & register_bits::mask(0, field.bits);
      const enumerator_spec* named =
          find(layout, field, part.words[0], writing ? enum_usage::write : enum_usage::read);
      fields.push_back({&field, {}, lsb, part, named != nullptr ? named->name : nullptr});
      append_element_name(fields.back().name, field.name, field.array, position);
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

/// The fields of `site` that lie wholly within `word`, which is one of its words. A window has
/// none.
template <enumerator_finder Find = decltype(&enumerator_of)>
std::vector<decoded_field> fields_in_word(const register_site& site, const bus_word& word,
                                          const Find& find = &enumerator_of) {
  if (site.node->window != 0)
    return {};
  // An access that is narrower than the register's words may start inside one.
  const std::uint64_t inside = (word.address - site.address) % site.node->word_step();
  const auto in_register = [&](std::uint64_t bits) {
    return site.from_bus(bits << 8 * inside, word.address);
  };
  const register_bits known = in_register(word.mask & detail::low_bits(word.bits));
  std::vector<decoded_field> fields =
      decode_fields(site, in_register(word.value), word.writing, find);
  std::erase_if(fields,
                [&](const decoded_field& each) { return (each.mask() & known) != each.mask(); });
  return fields;
}

/// Whether a line about an access should show `field`. It does if the field allows that direction.
/// A reserved field is shown only when it is not 0.
inline bool tells_something(const decoded_field& field, bool writing) {
  if (field.spec->reserved)
    return field.value != register_bits{};
  return writing ? field.spec->access.writable : field.spec->access.readable;
}

/// The same for a field of `site`. A store to an alias leaves the fields that it gives 0 unchanged,
/// so those are not shown.
inline bool tells_something(const register_site& site, const decoded_field& field, bool writing) {
  return (site.alias == alias_kind::none || field.value != register_bits{}) &&
         tells_something(field, writing);
}

/// The name of `site`, with "+0x10" after it for a word of a window or a later word of a register,
/// and " (clear alias)" or the like for an alias.
inline std::string word_name(const register_site& site, std::uint64_t address) {
  const std::uint64_t offset = address - site.address;
  std::string name = site.name();
  if (offset != 0 || site.node->window != 0)
    name += '+' + to_hex(offset);
  if (site.alias != alias_kind::none)
    name += std::string{" ("} + alias_name(site.alias) + " alias)";
  return name;
}

/// What a word on the bus means.
struct decoded_word {
  register_site site;
  std::string name;                  ///< as `word_name` gives it
  std::vector<decoded_field> fields; ///< those in the word that are worth showing

  /// "uart0.CONFIG HWFC=1 PARITY=7 (Included)"
  [[nodiscard]] std::string text() const {
    std::string line = name;
    for (const decoded_field& each : fields)
      if (!each.name.empty() || each.text() != each.number())
        line += ' ' + each.name + '=' + each.text();
    return line;
  }
};

/// Decodes `word`. Returns nothing if `map` has no register at its address.
inline std::optional<decoded_word> decode_word(const address_map& map, const bus_word& word) {
  const std::optional<register_site> site =
      map.find(word.address, word.bits, word.writing, word.value);
  if (!site)
    return std::nullopt;
  decoded_word result{*site, word_name(*site, word.address), {}};
  for (const decoded_field& each : fields_in_word(*site, word))
    if (tells_something(*site, each, word.writing))
      result.fields.push_back(each);
  return result;
}

}
