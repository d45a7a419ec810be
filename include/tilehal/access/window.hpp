#pragma once

#include <tilehal/access/location.hpp>
#include <tilehal/access/mistake.hpp>
#include <tilehal/access/register_io.hpp>
#include <tilehal/core/bounded.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace tilehal::inline TILEHAL_ABI {

namespace detail {

/// A misaligned constant offset calls this. It has no definition, so the compiler stops and prints
/// its name.
template <auto name> void offset_is_not_aligned_to_the_windows_words();

template <class Place> struct window_offset_name {
  static constexpr void append(text_sink auto& out) {
    place_name<Place>::append(out);
    append_text(out, ": offset");
  }
};

/// The offset in bytes of a word in a window: a constant, `checked(offset)` or `masked(offset)`.
template <class Place> class window_offset {
  using name = subject<window_offset_name<Place>>;
  using any_byte = bounded<0, Place::node.window - 1, name>;
  using number = typename any_byte::value_type;

public:
  static constexpr unsigned word_step = Place::node.word_step();

  template <integer T, class... None>
  consteval window_offset(T constant, None...)
      : bytes_{any_byte{+static_cast<number_t<T>>(constant)}.value()} {
    if (bytes_ % word_step != 0)
      offset_is_not_aligned_to_the_windows_words<spelling<place_name<Place>>>();
  }
  template <variable T>
    requires integer<T>
  consteval window_offset(T& given)
      : window_offset{a_run_time_value_must_say_checked_or_masked(given)} {}
  template <class T>
  TILEHAL_INLINE constexpr window_offset(checked_value<T> given) : bytes_{any_byte{given}.value()} {
    require(bytes_ % word_step == 0, name::name, "it is not aligned to the window's words");
  }
  template <integer T>
  TILEHAL_INLINE constexpr window_offset(masked_value<T> given)
      : bytes_{any_byte{given}.value() / word_step * word_step} {}

  [[nodiscard]] TILEHAL_INLINE constexpr number bytes() const { return bytes_; }

  /// Fails unless `count` words from here on lie in the window.
  TILEHAL_INLINE constexpr void require_room(std::size_t count) const {
    constexpr std::uint64_t size = Place::node.window;
    require(count <= (size - bytes_) / word_step, name::name,
            "the block runs past the window's end");
  }

private:
  number bytes_;
};

/// What the tables say about a window. They are in a base class for the reason that
/// `number_limits` gives.
template <class Place> struct window_facts {
  static constexpr std::uint64_t size_bytes = Place::node.window;
  static constexpr bit_classes bits = classify_bits(Place::tables::layout, Place::node);
  static constexpr bool has_flags = (bits.zeros | bits.ones) != register_bits{};
  static constexpr register_shape shape{.word_bits = Place::node.word_bits,
                                        .big_endian = Place::node.big_endian};
};

}

/// A memory window, as `handle.window` gives it. Offsets are in bytes, and accesses are words of
/// the window's access width.
template <class Place, class Location> class window_view : public detail::window_facts<Place> {
  using mistake = detail::mistake;
  using facts = detail::window_facts<Place>;
  template <bool Allowed, mistake Otherwise>
  using needs = detail::refusal<detail::mistake_if(!Allowed, Otherwise), detail::place_name<Place>>;

public:
  using word = detail::bus_word<Place>;
  using offset = detail::window_offset<Place>;
  /// A word, checked as a field's value is.
  using value =
      bounded<0, detail::low_bits(8 * sizeof(word)), detail::subject<detail::place_name<Place>>>;

  TILEHAL_INLINE constexpr explicit window_view(Location at) : location_{at} {}

  [[nodiscard]] TILEHAL_CALL constexpr word read(offset at) const {
    static_cast<void>(needs<facts::bits.readable, mistake::write_only>::accepted);
    return detail::load<facts::shape>(word_at(at));
  }

  TILEHAL_CALL constexpr void write(offset at, value given) const {
    if constexpr (needs<facts::bits.writable, mistake::read_only>::accepted)
      detail::store<facts::shape>(word_at(at), static_cast<word>(given));
  }

  /// Replaces the bits of `mask` in one word with those of `given`.
  TILEHAL_CALL constexpr void write_masked(offset at, value mask, value given) const {
    constexpr mistake found = detail::first_mistake(
        detail::mistake_if(!facts::bits.writable, mistake::read_only),
        detail::mistake_if(!facts::bits.readable, mistake::kept_bit_unreadable),
        detail::mistake_if(!facts::bits.harmless() || facts::has_flags, mistake::no_harmless_value),
        detail::mistake_if(facts::bits.has_read_effect(), mistake::read_has_effect));
    if constexpr (needs<(found == mistake::none), found>::accepted)
      detail::store_keeping<facts::shape>(word_at(at), static_cast<word>(~mask.value()),
                                          static_cast<word>(given & mask));
  }

  /// Fails, before any access, if the block does not fit.
  TILEHAL_CALL constexpr void read_block(offset at, word* words, std::size_t count) const {
    at.require_room(count);
    if constexpr (!needs<facts::bits.readable, mistake::write_only>::accepted)
      return;
    else if constexpr (is_plain_memory)
      detail::read_block(*location_.bus, word_at(at).base, words, count);
    else
      for (std::size_t i = 0; i < count; ++i)
        words[i] = detail::load<facts::shape>(word_at(at).moved_by(i * offset::word_step));
  }

  /// Fails, before any access, if the block does not fit.
  TILEHAL_CALL constexpr void write_block(offset at, const word* words, std::size_t count) const {
    at.require_room(count);
    if constexpr (!needs<facts::bits.writable, mistake::read_only>::accepted)
      return;
    else if constexpr (is_plain_memory)
      detail::write_block(*location_.bus, word_at(at).base, words, count);
    else
      for (std::size_t i = 0; i < count; ++i)
        detail::store<facts::shape>(word_at(at).moved_by(i * offset::word_step), words[i]);
  }

  /// Reads one word until its bits in `mask` equal `wanted`, or `bound` expires.
  template <wait_bound Bound>
  TILEHAL_CALL constexpr wait_result poll(Bound bound, offset at, value mask, value wanted) const {
    static_cast<void>(needs<facts::bits.readable, mistake::write_only>::accepted);
    return {detail::poll_bits<facts::shape>(word_at(at), static_cast<word>(mask),
                                            static_cast<word>(wanted), bound)};
  }

private:
  /// Whether the bus's block transfer can be used: the words need no byte swap, and are spaced as
  /// in a C array.
  static constexpr bool is_plain_memory =
      !facts::shape.swaps_bytes() && offset::word_step == sizeof(word);

  [[nodiscard]] TILEHAL_INLINE constexpr Location word_at(offset at) const {
    return location_.moved_by(static_cast<typename Location::address>(at.bytes()));
  }

  Location location_;
};

}
