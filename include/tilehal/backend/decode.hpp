#pragma once

#include <tilehal/backend/lookup/address_map.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tilehal::inline TILEHAL_ABI {

namespace detail {

/// A function that finds an enumerator: `enumerator_of`, or an indexed look-up with the same
/// answers.
template <class Find>
concept enumerator_finder =
    std::is_invocable_r_v<const enumerator_spec*, const Find&, const layout_spec&,
                          const field_spec&, std::uint64_t, enum_usage>;

/// Turns a value of `field` into the bits that lie in the register, or back. They differ only for
/// an `msb0` field.
constexpr register_bits in_stored_order(const field_spec& field, const register_bits& value) {
  return field.msb0 ? reversed_bits(value, field.bits) : value;
}

}

/// One field, or one element of an array of fields, with its part of a register's value.
struct decoded_field {
  const field_spec* spec; ///< the field's table entry
  std::string name;       ///< empty if this stands for a whole register that has no fields
  unsigned lsb;           ///< the position of its lowest bit in the register
  register_bits value;    ///< for an `msb0` field, with its bits turned the right way round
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

/// Splits `value` into every field of a register, in the description's order. `writing` says
/// whether the value was written or read, since some enumerators apply in only one direction.
template <detail::enumerator_finder Find = decltype(&enumerator_of)>
std::vector<decoded_field> decode_fields(const register_site& site, const register_bits& value,
                                         bool writing, const Find& find = &enumerator_of) {
  const layout_spec& layout = site.module->layout;
  std::vector<decoded_field> fields;
  for (std::uint32_t i = 0; i < site.node->fields; ++i) {
    const field_spec& field = layout.fields[site.node->first_field + i];
    for (std::uint32_t position = 0; position < field.array.instances(); ++position) {
      const auto lsb = static_cast<unsigned>(field.lsb + position * field.array.stride);
      const register_bits part =
          detail::in_stored_order(field, (value >> lsb) & register_bits::mask(0, field.bits));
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
  unsigned bits = 0; ///< 0 if the width is not known, as in many logs
  bool writing = false;
  std::uint64_t value = 0;
  std::uint64_t mask = ~std::uint64_t{0}; ///< the bits of `value` that count
  std::uint32_t mode = 0;      ///< of the register that the access named, if it shares its address
  bool direction_known = true; ///< false for a value in a dump, which was neither read nor written
};

/// The fields of `site` that lie wholly within `word`, which is one of its words. A window has
/// none.
template <detail::enumerator_finder Find = decltype(&enumerator_of)>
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

/// Whether a line about an access to `site` should show `field`. A store to an alias, or to a set,
/// clear or toggle register, does nothing to the fields that it gives 0, so those are left out too.
inline bool tells_something(const register_site& site, const decoded_field& field, bool writing) {
  const bool zero_does_nothing =
      site.alias != alias_kind::none || (writing && site.served() != nullptr);
  return (!zero_does_nothing || field.value != register_bits{}) && tells_something(field, writing);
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
  unsigned bits = 0; ///< the word's width; 0 if it was not known, and no word starts at the address

  /// The name and the fields as one line: "uart0.CONFIG HWFC=1 PARITY=7 (Included)".
  [[nodiscard]] std::string text() const {
    std::string line = name;
    for (const decoded_field& each : fields)
      if (!each.name.empty() || each.text() != each.number())
        line += ' ' + each.name + '=' + each.text();
    return line;
  }
};

namespace detail {

/// The width of a word of which only the address and the value are known. A register whose word
/// starts there decides: the one with the word's mode, or else the first that can hold the value,
/// or else the widest. It is 0 if there is none.
inline unsigned likely_width(const address_map& map, const tilehal::bus_word& word) {
  unsigned bits = 0;
  for (const register_site& each : map.views_at(word.address)) {
    if ((word.address - each.address) % each.node->word_step() != 0)
      continue;
    if (word.mode != 0 && each.node->mode == word.mode)
      return each.node->word_bits;
    if (each.node->word_bits > bits && (bits == 0 || word.value > low_bits(bits)))
      bits = each.node->word_bits;
  }
  return bits;
}

}

/// Decodes `word`. Returns nothing if `map` has no register at its address.
template <detail::enumerator_finder Find = decltype(&enumerator_of)>
std::optional<decoded_word> decode_word(const address_map& map, bus_word word,
                                        const Find& find = &enumerator_of) {
  word.bits = word.bits != 0 ? word.bits : detail::likely_width(map, word);
  const std::optional<register_site> site =
      map.find(word.address, word.bits, word.writing, word.value, word.mode);
  if (!site)
    return std::nullopt;
  decoded_word result{*site, word_name(*site, word.address), {}, word.bits};
  for (const decoded_field& each : fields_in_word(*site, word, find))
    if (tells_something(*site, each,
                        word.direction_known ? word.writing : !each.spec->access.readable))
      result.fields.push_back(each);
  return result;
}

}
