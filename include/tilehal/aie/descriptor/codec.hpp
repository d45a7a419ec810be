#pragma once

#include <tilehal/access/snapshot.hpp>
#include <tilehal/aie/array/quantity.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

// A descriptor states once, in `link_fields`, which member goes in which field. Given an encoder,
// that list packs its words, and given a decoder it unpacks them.
namespace tilehal::inline TILEHAL_ABI::aie::detail {

/// The register arrays that hold a descriptor, in the order of its words.
template <class... Registers> struct register_list {
  static constexpr std::size_t count = sizeof...(Registers);

  constexpr explicit register_list(Registers...) {}

  /// Which word holds `Field`.
  template <class Field>
  static constexpr std::size_t word_of = [] {
    std::size_t word = 0;
    static_cast<void>(
        ((std::is_same_v<place_of<Registers>, place_of<Field>> || (++word, false)) || ...));
    return word;
  }();

  /// Calls `visit(array, word)` for each word, in order.
  template <class Words, class Visit>
  TILEHAL_AIE_FOLD static constexpr void for_each(Words& words, Visit visit) {
    (visit(Registers{}, std::get<word_of<Registers>>(words)), ...);
  }
};

template <class T>
concept in_bytes = requires { T::unit; };

/// How far the field for the low half of a host address is shifted.
template <class Low> inline constexpr unsigned low_address_shift = 32 - spec_of(Low{}).bits;

/// Packs members into words. A member whose type has a wider range than its field does not
/// compile, so no value is checked here.
template <class Registers> struct encoder {
  std::array<std::uint32_t, Registers::count> words{};

  template <class Member, class Field>
  TILEHAL_AIE_FOLD constexpr void operator()(const Member& member, Field field) {
    if constexpr (in_bytes<Member>)
      add<Field>(pack(field = actual(member.units())));
    else
      add<Field>(pack(field = actual(member)));
  }

  /// An optional member: a flag that says whether it is there, then its own fields.
  template <class Quantity, class Absent, class Flag, class... Fields>
    requires(sizeof...(Fields) != 0)
  TILEHAL_AIE_FOLD constexpr void operator()(const maybe<Quantity, Absent>& member, Flag flag,
                                             Fields... fields) {
    (*this)(member.has_value(), flag);
    if (member.has_value())
      (*this)(*member, fields...);
  }

  /// Sets every bit of `field` if `condition` holds.
  template <class Field> TILEHAL_AIE_FOLD constexpr void fill_if(bool condition, Field field) {
    if (condition)
      add<Field>(pack(field = masked(UINT32_MAX)));
  }

  /// A 48-bit address, which two fields share.
  template <class Address, class Low, class High>
  TILEHAL_AIE_FOLD constexpr void host_address(const Address& address, Low low, High high) {
    add<Low>(pack(low = masked(address.value() >> low_address_shift<Low>)));
    add<High>(pack(high = masked(address.value() >> 32)));
  }

private:
  template <class Field> TILEHAL_INLINE constexpr void add(std::uint32_t bits) {
    static_assert(reset_value(Field{}).raw() == 0, "pack would add the other fields' resets");
    std::get<Registers::template word_of<Field>>(words) |= bits;
  }
};

/// Unpacks members from words.
template <class Registers> struct decoder {
  const std::array<std::uint32_t, Registers::count>& words;

  template <class Member, class Field>
  constexpr void operator()(Member& member, Field field) const {
    if constexpr (in_bytes<Member>)
      member = checked(std::uint64_t{get(field)} * Member::unit);
    else if constexpr (std::is_class_v<Member>)
      member = checked(get(field));
    else
      member = get(field);
  }

  template <class Quantity, class Absent, class Flag, class... Fields>
    requires(sizeof...(Fields) != 0)
  constexpr void operator()(maybe<Quantity, Absent>& member, Flag flag, Fields... fields) const {
    member = Absent{};
    if (get(flag)) {
      Quantity value = *member;
      (*this)(value, fields...);
      member = value;
    }
  }

  template <class Field> constexpr void fill_if(bool /*condition*/, Field /*field*/) const {}

  template <class Address, class Low, class High>
  constexpr void host_address(Address& address, Low low, High high) const {
    address =
        checked(std::uint64_t{get(high)} << 32 | std::uint64_t{get(low)} << low_address_shift<Low>);
  }

private:
  template <class Field> constexpr auto get(Field field) const {
    return unpack(field, std::get<Registers::template word_of<Field>>(words))[actual(field)];
  }
};

}
