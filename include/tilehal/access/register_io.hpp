#pragma once

#include <tilehal/access/bus.hpp>
#include <tilehal/access/location.hpp>
#include <tilehal/access/place.hpp>

#include <cstdint>
#include <type_traits>

// Moves a register's whole value to and from a bus: in one word or several, in either byte order.
// Nothing here knows of fields, so registers of one shape share these functions. `Whole` is always
// `whole_of<Shape>`. It is a separate parameter because `whole_of<Shape>` in a signature would
// double the length of linker names in debug files.
namespace tilehal::inline TILEHAL_ABI::detail {

/// How a register lies on the bus.
struct register_shape {
  std::uint64_t offset = 0; ///< from the location's base
  std::uint8_t word_bits = 32;
  std::uint8_t words = 1;
  std::uint8_t word_step = 0; ///< how many addresses one word takes
  bool high_first = false;
  bool big_endian = false;
  bool counter = false;

  /// The shape of word `index` alone. Word 0 is the least significant.
  [[nodiscard]] constexpr register_shape word(unsigned index) const {
    return {.offset = offset + (high_first ? words - 1u - index : index) * std::uint64_t{word_step},
            .word_bits = word_bits,
            .big_endian = big_endian};
  }

  /// The shape of all words but the least significant.
  [[nodiscard]] constexpr register_shape upper_words() const {
    return {high_first ? offset : offset + word_step,
            word_bits,
            static_cast<std::uint8_t>(words - 1),
            word_step,
            high_first,
            big_endian};
  }

  /// Whether the bytes of a word are in the opposite order to this processor's.
  [[nodiscard]] constexpr bool swaps_bytes() const {
    return big_endian && word_bits > 8 && __BYTE_ORDER__ != __ORDER_BIG_ENDIAN__;
  }
};

constexpr register_shape shape_of(const node_spec& reg, std::uint64_t offset) {
  const register_shape all{offset,
                           static_cast<std::uint8_t>(reg.word_bits),
                           static_cast<std::uint8_t>(reg.words()),
                           static_cast<std::uint8_t>(reg.word_step()),
                           reg.high_first,
                           reg.big_endian,
                           reg.counter};
  return all.words == 1 ? all.word(0) : all;
}

template <class Place>
inline constexpr register_shape shape_at = shape_of(Place::node, Place::offset);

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

template <register_shape Shape, class Location> TILEHAL_INLINE constexpr auto load(Location at);

/// Reads words `First` to `Last`, upwards or downwards, each into its place in the whole value.
template <register_shape Shape, unsigned First, unsigned Last, class Location>
TILEHAL_INLINE constexpr auto load_words(Location at) {
  using whole = whole_of<Shape>;
  const auto part =
      static_cast<whole>(whole{load<Shape.word(First)>(at)} << First * Shape.word_bits);
  if constexpr (First == Last)
    return part;
  else
    return static_cast<whole>(part |
                              load_words<Shape, (First < Last ? First + 1 : First - 1), Last>(at));
}

/// Reads a counter. If its upper words are the same before and after the lowest is read, no carry
/// came between, so the counter did hold that value. Otherwise it reads again.
template <register_shape Shape, class Location>
TILEHAL_INLINE constexpr auto load_counter(Location at) {
  using whole = whole_of<Shape>;
  for (auto upper = load_words<Shape.upper_words(), Shape.words - 2u, 0>(at);;) {
    const whole lowest{load<Shape.word(0)>(at)};
    const auto upper_again = load_words<Shape.upper_words(), Shape.words - 2u, 0>(at);
    if (upper_again == upper)
      return static_cast<whole>(whole{upper} << Shape.word_bits | lowest);
    upper = upper_again;
  }
}

/// Reads a register. If it has several words, the least significant is read first, but a big-endian
/// register is read in order of address.
template <register_shape Shape, class Location> TILEHAL_INLINE constexpr auto load(Location at) {
  constexpr auto offset = static_cast<typename Location::address>(Shape.offset);
  if constexpr (Shape.counter)
    return load_counter<Shape>(at);
  else if constexpr (Shape.words != 1 && Shape.big_endian)
    return load_words<Shape, Shape.words - 1u, 0>(at);
  else if constexpr (Shape.words != 1)
    return load_words<Shape, 0, Shape.words - 1u>(at);
  else if constexpr (Shape.swaps_bytes())
    return in_bus_order<true>(load<register_shape{Shape.offset, Shape.word_bits}>(at));
  else if constexpr (takes_offsets<Location>)
    return Location::backend::template read_at<whole_of<Shape>, offset>(at.base);
  else
    return static_cast<whole_of<Shape>>(at.bus->template read<whole_of<Shape>>(at.base + offset));
}

/// Writes a register, with its words in the order that `load` reads them. `Done` counts the words
/// that are already written.
template <register_shape Shape, unsigned Done = 0, class Location, class Whole>
TILEHAL_INLINE constexpr void store(Location at, Whole value) {
  constexpr auto offset = static_cast<typename Location::address>(Shape.offset);
  if constexpr (Shape.words != 1) {
    constexpr unsigned index = Shape.big_endian ? Shape.words - 1u - Done : Done;
    store<Shape.word(index)>(
        at, static_cast<uint_t<Shape.word_bits>>(value >> index * Shape.word_bits));
    if constexpr (Done + 1 < Shape.words)
      store<Shape, Done + 1>(at, value);
  } else if constexpr (Shape.swaps_bytes()) {
    store<register_shape{Shape.offset, Shape.word_bits}>(at, in_bus_order<true>(value));
  } else if constexpr (takes_offsets<Location>) {
    Location::backend::template write_at<Whole, offset>(at.base, value);
  } else {
    at.bus->template write<Whole>(at.base + offset, value);
  }
}

/// Stores `(value held & keep) | bits`: by the bus's `write_masked`, or by a read and a write.
template <register_shape Shape, class Location, class Whole>
TILEHAL_INLINE constexpr void store_keeping(Location at, Whole keep, Whole bits) {
  if constexpr (Shape.words == 1 && masking_bus<typename Location::backend, Whole>)
    at.bus->template write_masked<Whole>(
        at.base + static_cast<typename Location::address>(Shape.offset),
        in_bus_order<Shape.swaps_bytes()>(static_cast<Whole>(~keep)),
        in_bus_order<Shape.swaps_bytes()>(bits));
  else if constexpr (std::is_integral_v<Whole>)
    // If every changed bit is being set, none needs clearing first. GCC for RISC-V does not see
    // that, so the mask is widened here.
    store<Shape>(
        at, static_cast<Whole>((load<Shape>(at) & (__builtin_constant_p(keep | bits) &&
                                                           static_cast<Whole>(~(keep | bits)) == 0
                                                       ? keep | bits
                                                       : keep)) |
                               bits));
  else
    store<Shape>(at, (load<Shape>(at) & keep) | bits);
}

/// Whether the bits of `seen` in `mask` equal `wanted`. With `OneBit`, the mask is known to be one
/// bit even if its place is not, so waiting for a 1 needs no comparison.
template <bool OneBit, class Word>
TILEHAL_INLINE constexpr bool matches(Word seen, Word mask, Word wanted) {
  if constexpr (OneBit && std::is_integral_v<Word>)
    if (__builtin_constant_p(wanted == mask) && wanted == mask)
      return (seen & mask) != 0;
  return (seen & mask) == wanted;
}

/// Reads a register until its bits in `mask` equal `wanted`, or `bound` expires.
template <register_shape Shape, bool OneBit = false, class Location, class Whole, wait_bound Bound>
TILEHAL_INLINE constexpr bool poll_bits(Location at, Whole mask, Whole wanted, const Bound& bound) {
  if constexpr (Shape.words == 1 && polling_bus<typename Location::backend, Whole, Bound>) {
    return at.bus->template poll_masked<Whole>(
        at.base + static_cast<typename Location::address>(Shape.offset),
        in_bus_order<Shape.swaps_bytes()>(mask), in_bus_order<Shape.swaps_bytes()>(wanted),
        bound.count);
  } else if constexpr (std::is_same_v<Bound, attempts>) {
    // This is `attempts::expired`, in the form that compiles to one decrement and one branch.
    for (std::uint32_t left = bound.count == 0 ? 1 : bound.count;
         !matches<OneBit>(load<Shape>(at), mask, wanted);)
      if (--left == 0)
        return false;
    return true;
  } else {
    for (Bound left = bound; !matches<OneBit>(load<Shape>(at), mask, wanted);)
      if (left.expired())
        return false;
    return true;
  }
}

}
