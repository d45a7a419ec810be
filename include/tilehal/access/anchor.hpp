#pragma once

#include <tilehal/access/bus.hpp>
#include <tilehal/access/place.hpp>

#include <cstdint>
#include <type_traits>

// What a handle holds: the way to a bus, as `bus`, and the address of its scope there, as `base`.
// Either may be static, so that a handle is only as large as it has to be.
namespace tilehal::inline TILEHAL_ABI::detail {

/// Any backend.
template <class Bus> struct bus_anchor {
  using address = std::uint64_t;
  using run_time = bus_anchor;
  static constexpr bool is_fixed = false;
  Bus* bus;
  address base;

  [[nodiscard]] TILEHAL_INLINE constexpr run_time moved_by(address distance) const {
    return {bus, base + distance};
  }
};

template <class Memory> inline constexpr Memory stateless{};

/// A backend that is reached by pointer, through the static members of `Memory`.
template <class Memory> struct pointer_anchor {
  using address = std::uintptr_t;
  using run_time = pointer_anchor;
  static constexpr bool is_fixed = false;
  static constexpr const Memory* bus = &stateless<Memory>;
  address base;

  [[nodiscard]] TILEHAL_INLINE constexpr run_time moved_by(address distance) const {
    return {base + distance};
  }
};

/// The same, at an address that the compiler knows.
template <class Memory, std::uintptr_t Base> struct fixed_anchor {
  using address = std::uintptr_t;
  using run_time = pointer_anchor<Memory>;
  static constexpr bool is_fixed = true;
  static constexpr const Memory* bus = &stateless<Memory>;
  static constexpr address base = Base;

  [[nodiscard]] TILEHAL_INLINE static constexpr run_time moved_by(address distance) {
    return {Base + distance};
  }
};

template <class Bus>
concept locating = requires(Bus& bus, std::uint64_t address) { bus.locate(address, address); };

/// A bus on which an address is itself the pointer. It names itself, so a class that derives from
/// it to watch its accesses is none.
template <class Bus>
concept identity_mapped = std::is_same_v<typename Bus::memory, std::remove_const_t<Bus>>;

template <class Bus>
concept reached_by_pointer =
    identity_mapped<Bus> || (locating<Bus> && requires { typename Bus::memory; });

template <class Bus> struct anchor_choice {
  using type = bus_anchor<Bus>;
};
template <reached_by_pointer Bus> struct anchor_choice<Bus> {
  using type = pointer_anchor<typename Bus::memory>;
};

/// Reads the register at `Place`, lowest word first.
template <class Place, class Anchor>
TILEHAL_INLINE constexpr value_word<Place> load(Anchor anchor) {
  using word = bus_word<Place>;
  using whole = value_word<Place>;
  constexpr auto offset = static_cast<typename Anchor::address>(Place::offset);
  constexpr unsigned words = Place::node.words(), bits = 8 * sizeof(word);
  if constexpr (words == 1) {
    return anchor.bus->template read<word>(anchor.base + offset);
  } else {
    whole value{};
    for (unsigned i = 0; i < words; ++i) {
      const whole part{anchor.bus->template read<word>(anchor.base + offset + i * sizeof(word))};
      value = static_cast<whole>(value | part << i * bits);
    }
    return value;
  }
}

/// Writes the register at `Place`, lowest word first.
template <class Place, class Anchor>
TILEHAL_INLINE constexpr void store(Anchor anchor, value_word<Place> value) {
  using word = bus_word<Place>;
  constexpr auto offset = static_cast<typename Anchor::address>(Place::offset);
  constexpr unsigned words = Place::node.words(), bits = 8 * sizeof(word);
  if constexpr (words == 1)
    anchor.bus->template write<word>(anchor.base + offset, value);
  else
    for (unsigned i = 0; i < words; ++i)
      anchor.bus->template write<word>(anchor.base + offset + i * sizeof(word),
                                       static_cast<word>(value >> i * bits));
}

/// Replaces the bits of `mask` in the register at `Place` with those of `value`.
template <class Place, class Anchor>
TILEHAL_INLINE constexpr void store_masked(Anchor anchor, value_word<Place> mask,
                                           value_word<Place> value) {
  if constexpr (Place::node.words() == 1)
    write_masked(*anchor.bus, anchor.base + static_cast<typename Anchor::address>(Place::offset),
                 mask, value);
  else
    store<Place>(anchor, static_cast<value_word<Place>>((load<Place>(anchor) & ~mask) | value));
}

}
