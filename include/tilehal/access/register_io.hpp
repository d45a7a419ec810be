#pragma once

#include <tilehal/access/bus.hpp>
#include <tilehal/access/location.hpp>
#include <tilehal/core/facts.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

// Moves a register's whole value to and from a bus: in one word or several, in either byte order,
// and by the bus's optional members where it has them. The register lies `Offset` above a location.
// Nothing here knows of fields, so registers of one offset and shape share these functions.
namespace tilehal::inline TILEHAL_ABI::detail {

/// The type of the whole value of a register of this shape.
template <register_shape Shape> using whole_of = bits_t<unsigned{Shape.words} * Shape.word_bits>;

/// `word` with its bytes reversed if `Swap` is set. It converts to and from the bus's byte order.
template <bool Swap, class T> TILEHAL_INLINE constexpr T in_bus_order(T word) {
  if constexpr (!Swap)
    return word;
  else if constexpr (sizeof(T) == 2)
    return __builtin_bswap16(word);
  else if constexpr (sizeof(T) == 4)
    return __builtin_bswap32(word);
  else
    return __builtin_bswap64(word);
}

/// A location whose backend takes the base and a constant offset separately, as `direct` does.
template <class Location>
concept takes_offsets = identity_mapped<typename Location::backend> &&
                        std::is_same_v<typename Location::address, std::uintptr_t> &&
                        requires { Location::backend::template read_at<std::uint8_t, 0>(0); };

/// A location whose backend has quicker members for a base that is not null.
template <class Location>
concept takes_plain_pointers = is_not_null<Location> && takes_offsets<Location> && requires {
  Location::backend::template read_member<std::uint8_t, 0>(0);
};

/// Tells a bus, for as long as this lives, which of the registers at one address is meant.
template <class Bus> struct mode_in_use {
  constexpr mode_in_use(Bus& told, std::uint32_t mode) : bus{told} { bus.use_mode(mode); }
  constexpr ~mode_in_use() { bus.use_mode(0); }
  mode_in_use(const mode_in_use&) = delete;
  mode_in_use& operator=(const mode_in_use&) = delete;
  Bus& bus;
};

/// Reads a counter of several words. If its upper words are the same before and after the lowest is
/// read, no carry came between, so the counter did hold that value. Otherwise it reads again.
template <class Words>
  requires requires(Words& words) { words.joined(words.upper(), words.lowest()); }
TILEHAL_INLINE constexpr auto read_counter(Words words) {
  for (auto upper = words.upper();;) {
    const auto lowest = words.lowest();
    const auto upper_again = words.upper();
    if (upper_again == upper)
      return words.joined(upper, lowest);
    upper = upper_again;
  }
}

template <std::uint64_t Offset, register_shape Shape, class Location>
TILEHAL_INLINE constexpr auto load(Location at);

/// Reads words `First` to `Last`, upwards or downwards, into a `Whole` that starts at word
/// `Lowest`.
template <std::uint64_t Offset, register_shape Shape, class Whole, unsigned First, unsigned Last,
          unsigned Lowest = 0, class Location>
TILEHAL_INLINE constexpr Whole load_words(Location at) {
  const auto part =
      static_cast<Whole>(Whole{load<Offset + Shape.word_offset(First), Shape.one_word()>(at)}
                         << (First - Lowest) * Shape.word_bits);
  if constexpr (First == Last)
    return part;
  else
    return static_cast<Whole>(
        part |
        load_words<Offset, Shape, Whole, (First < Last ? First + 1 : First - 1), Last, Lowest>(at));
}

/// The words of a counter, for `read_counter`.
template <std::uint64_t Offset, register_shape Shape, class Location> struct counter_words {
  using whole = whole_of<Shape>;
  using above = bits_t<(Shape.words - 1u) * Shape.word_bits>;
  Location at;

  TILEHAL_INLINE constexpr above upper() const {
    return load_words<Offset, Shape, above, Shape.words - 1u, 1, 1>(at);
  }
  TILEHAL_INLINE constexpr whole lowest() const {
    return load_words<Offset, Shape, whole, 0, 0>(at);
  }
  TILEHAL_INLINE static constexpr whole joined(above high, whole low) {
    return static_cast<whole>(whole{high} << Shape.word_bits | low);
  }
};

/// Reads a register.
template <std::uint64_t Offset, register_shape Shape, class Location>
TILEHAL_INLINE constexpr auto load(Location at) {
  using whole = whole_of<Shape>;
  constexpr auto offset = static_cast<typename Location::address>(Offset);
  if constexpr (Shape.mode != 0 && modal_bus<typename Location::backend>) {
    const mode_in_use scope{*at.bus, Shape.mode};
    return load<Offset, Shape.with_mode(0)>(at);
  } else if constexpr (Shape.counter) {
    return read_counter(counter_words<Offset, Shape, Location>{at});
  } else if constexpr (Shape.words != 1) {
    return load_words<Offset, Shape, whole, Shape.word_at_step(0),
                      Shape.word_at_step(Shape.words - 1u)>(at);
  } else if constexpr (Shape.swaps_bytes()) {
    return in_bus_order<true>(load<Offset, register_shape{Shape.word_bits}>(at));
  } else if constexpr (takes_plain_pointers<Location>) {
    return Location::backend::template read_member<whole, offset>(at.base);
  } else if constexpr (takes_offsets<Location>) {
    return Location::backend::template read_at<whole, offset>(at.base);
  } else {
    return static_cast<whole>(at.bus->template read<whole>(at.base + offset));
  }
}

/// Writes a register, with its words in the order that `load` reads them. `Done` counts the words
/// that are already written.
template <std::uint64_t Offset, register_shape Shape, unsigned Done = 0, class Location,
          class Whole>
TILEHAL_INLINE constexpr void store(Location at, Whole value) {
  constexpr auto offset = static_cast<typename Location::address>(Offset);
  if constexpr (Shape.mode != 0 && modal_bus<typename Location::backend>) {
    const mode_in_use scope{*at.bus, Shape.mode};
    store<Offset, Shape.with_mode(0)>(at, value);
  } else if constexpr (Shape.words != 1) {
    constexpr unsigned index = Shape.word_at_step(Done);
    store<Offset + Shape.word_offset(index), Shape.one_word()>(
        at, static_cast<uint_t<Shape.word_bits>>(value >> index * Shape.word_bits));
    if constexpr (Done + 1 < Shape.words)
      store<Offset, Shape, Done + 1>(at, value);
  } else if constexpr (Shape.shadowed || Shape.swaps_bytes()) {
    store<Offset, register_shape{Shape.word_bits}>(at, in_bus_order<Shape.swaps_bytes()>(value));
    if constexpr (Shape.shadowed)
      store<Offset, register_shape{Shape.word_bits}>(at, in_bus_order<Shape.swaps_bytes()>(value));
  } else if constexpr (takes_plain_pointers<Location>) {
    Location::backend::template write_member<Whole, offset>(at.base, value);
  } else if constexpr (takes_offsets<Location>) {
    Location::backend::template write_at<Whole, offset>(at.base, value);
  } else {
    at.bus->template write<Whole>(at.base + offset, value);
  }
}

/// Stores `(value held & keep) | bits`: by the bus's `write_masked`, or by a read and a write.
template <std::uint64_t Offset, register_shape Shape, class Location, class Whole>
TILEHAL_INLINE constexpr void store_keeping(Location at, Whole keep, Whole bits) {
  if constexpr (Shape.mode != 0 && modal_bus<typename Location::backend>) {
    const mode_in_use scope{*at.bus, Shape.mode};
    store_keeping<Offset, Shape.with_mode(0)>(at, keep, bits);
  } else if constexpr (Shape.words == 1 && !Shape.shadowed &&
                       masking_bus<typename Location::backend, Whole>) {
    at.bus->template write_masked<Whole>(
        at.base + static_cast<typename Location::address>(Offset),
        in_bus_order<Shape.swaps_bytes()>(static_cast<Whole>(~keep)),
        in_bus_order<Shape.swaps_bytes()>(bits));
  } else {
#if (defined(__riscv) || defined(__thumb__)) && !defined(__clang__)
    // If every changed bit is being set, none needs clearing first, which GCC does not see here.
    if constexpr (std::is_integral_v<Whole>)
      if (__builtin_constant_p(keep | bits) && static_cast<Whole>(~(keep | bits)) == 0)
        keep |= bits;
#endif
    store<Offset, Shape>(at, static_cast<Whole>((load<Offset, Shape>(at) & keep) | bits));
  }
}

/// Whether the bits of `seen` in `mask` equal `wanted`. With `OneBit`, the mask is known to be one
/// bit even if its position is not, so waiting for a 1 needs no comparison.
template <bool OneBit, class Word>
TILEHAL_INLINE constexpr bool matches(Word seen, Word mask, Word wanted) {
  if constexpr (OneBit && std::is_integral_v<Word>)
    if (__builtin_constant_p(wanted == mask) && wanted == mask)
      return (seen & mask) != 0;
  return (seen & mask) == wanted;
}

/// Whether a location keeps the first error of a bus that can fail. A wait ends at that error.
template <class Location> inline constexpr bool keeps_errors = false;
template <class Bus> inline constexpr bool keeps_errors<bus_location<first_error<Bus>>> = true;

/// Reads a register until its bits in `mask` equal `wanted`, or `bound` expires.
template <std::uint64_t Offset, register_shape Shape, bool OneBit = false, class Location,
          class Whole, wait_bound Bound>
TILEHAL_INLINE constexpr bool poll_bits(Location at, Whole mask, Whole wanted, const Bound& bound) {
  if constexpr (Shape.mode != 0 && modal_bus<typename Location::backend>) {
    const mode_in_use scope{*at.bus, Shape.mode};
    return poll_bits<Offset, Shape.with_mode(0), OneBit>(at, mask, wanted, bound);
  } else if constexpr (Shape.words == 1 && polling_bus<typename Location::backend, Whole, Bound>) {
    return at.bus->template poll_masked<Whole>(
        at.base + static_cast<typename Location::address>(Offset),
        in_bus_order<Shape.swaps_bytes()>(mask), in_bus_order<Shape.swaps_bytes()>(wanted),
        bound.count);
  } else if constexpr (keeps_errors<Location>) {
    return wait_until(
               bound,
               [&] { return (load<Offset, Shape>(at) & mask) == wanted || at.bus->failed(); })
        .met;
  } else if constexpr (std::is_same_v<Bound, attempts>) {
    // This is `attempts::expired`, in the form that compiles to one decrement and one branch.
    for (std::uint32_t left = bound.count == 0 ? 1 : bound.count;
         !matches<OneBit>(load<Offset, Shape>(at), mask, wanted);)
      if (--left == 0)
        return false;
    return true;
  } else {
    for (Bound left = bound; !matches<OneBit>(load<Offset, Shape>(at), mask, wanted);)
      if (left.expired())
        return false;
    return true;
  }
}

/// Reads `count` words from `at` up: by the bus's `read_block`, or one by one.
template <register_shape Shape, class Location, class Word>
TILEHAL_INLINE constexpr void load_block(Location at, Word* words, std::size_t count) {
  if constexpr (!Shape.swaps_bytes() && Shape.mode == 0 &&
                block_reading_bus<typename Location::backend, Word>)
    at.bus->read_block(at.base, words, count);
  else
    for (std::size_t i = 0; i < count; ++i)
      words[i] = load<0, Shape>(at.moved_by(i * sizeof(Word)));
}

/// Writes `count` words from `at` up: by the bus's `write_block`, or one by one.
template <register_shape Shape, class Location, class Word>
TILEHAL_INLINE constexpr void store_block(Location at, const Word* words, std::size_t count) {
  if constexpr (!Shape.swaps_bytes() && Shape.mode == 0 && !Shape.shadowed &&
                block_writing_bus<typename Location::backend, Word>)
    at.bus->write_block(at.base, words, count);
  else
    for (std::size_t i = 0; i < count; ++i)
      store<0, Shape>(at.moved_by(i * sizeof(Word)), words[i]);
}

// These four do what a backend's optional members do, on any bus and at a raw address.

template <class T> inline constexpr register_shape one_word_of{8 * sizeof(T)};

template <class T, class Bus>
TILEHAL_INLINE constexpr void write_masked(Bus& bus, std::uint64_t address, T mask, T value) {
  store_keeping<0, one_word_of<T>>(bus_location<Bus>{&bus, address}, static_cast<T>(~mask), value);
}

template <class T, class Bus>
TILEHAL_INLINE constexpr void read_block(Bus& bus, std::uint64_t address, T* words,
                                         std::size_t count) {
  load_block<one_word_of<T>>(bus_location<Bus>{&bus, address}, words, count);
}

template <class T, class Bus>
TILEHAL_INLINE constexpr void write_block(Bus& bus, std::uint64_t address, const T* words,
                                          std::size_t count) {
  store_block<one_word_of<T>>(bus_location<Bus>{&bus, address}, words, count);
}

template <class T, class Bus, wait_bound Bound>
TILEHAL_INLINE constexpr wait_result poll_masked(Bus& bus, std::uint64_t address, T mask, T value,
                                                 Bound bound) {
  return {poll_bits<0, one_word_of<T>>(bus_location<Bus>{&bus, address}, mask, value, bound)};
}

}
