#pragma once

#include <tilehal/access/anchor.hpp>
#include <tilehal/access/mistake.hpp>
#include <tilehal/core/bounded.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace tilehal::inline TILEHAL_ABI {

namespace detail {

void offset_is_not_aligned_to_the_windows_words();

template <class Place> struct window_offset_name {
  static constexpr void append(text_sink auto& out) {
    place_name<Place>::append(out);
    append_text(out, ": offset");
  }
};

/// The offset in bytes of a word in a window: a constant, `checked(offset)` or `masked(offset)`.
template <class Place> class window_offset {
  static constexpr unsigned word_bytes = sizeof(bus_word<Place>);
  using name = subject<window_offset_name<Place>>;
  using any_byte = bounded<0, Place::node.window - 1, name>;
  using number = typename any_byte::value_type;

public:
  template <integer T, class... None>
  consteval window_offset(T constant, None...)
      : bytes_{any_byte{+static_cast<number_t<T>>(constant)}.value()} {
    if (bytes_ % word_bytes != 0)
      offset_is_not_aligned_to_the_windows_words();
  }
  template <variable T>
    requires integer<T>
  consteval window_offset(T& given)
      : window_offset{a_run_time_value_must_say_checked_or_masked(given)} {}
  template <class T>
  TILEHAL_INLINE constexpr window_offset(checked_value<T> given) : bytes_{any_byte{given}.value()} {
    require(bytes_ % word_bytes == 0, name::name, "it is not aligned to the window's words");
  }
  template <integer T>
  TILEHAL_INLINE constexpr window_offset(masked_value<T> given)
      : bytes_{any_byte{given}.value() / word_bytes * word_bytes} {}

  [[nodiscard]] TILEHAL_INLINE constexpr number bytes() const { return bytes_; }

  /// Fails unless `count` words from here on lie in the window.
  TILEHAL_INLINE constexpr void require_room(std::size_t count) const {
    constexpr std::uint64_t size = Place::node.window;
    require(count <= (size - bytes_) / word_bytes, name::name,
            "the block runs past the window's end");
  }

private:
  number bytes_;
};

}

/// A memory window, as `handle.window` gives it. Offsets are in bytes, and accesses are words of
/// the window's access width.
template <class Place, class Anchor> class window_view {
  using mistake = detail::mistake;
  static constexpr const bit_classes& bits = detail::classes_of<Place>;
  template <bool Allowed, mistake Otherwise>
  using needs = detail::verdict<detail::mistake_if(!Allowed, Otherwise)>;

public:
  using word = detail::bus_word<Place>;
  using offset = detail::window_offset<Place>;
  /// A word, checked as a field's value is.
  using value =
      bounded<0, detail::low_bits(8 * sizeof(word)), detail::subject<detail::place_name<Place>>>;
  static constexpr std::uint64_t size_bytes = Place::node.window;

  TILEHAL_INLINE constexpr explicit window_view(Anchor anchor) : anchor_{anchor} {}

  [[nodiscard]] TILEHAL_INLINE constexpr word read(offset at) const {
    static_cast<void>(needs<bits.readable, mistake::write_only>::accepted);
    return anchor_.bus->template read<word>(address(at));
  }

  TILEHAL_INLINE constexpr void write(offset at, value given) const {
    if constexpr (needs<bits.writable, mistake::read_only>::accepted)
      anchor_.bus->template write<word>(address(at), static_cast<word>(given));
  }

  /// Replaces the bits of `mask` in one word with those of `given`.
  TILEHAL_INLINE constexpr void write_masked(offset at, value mask, value given) const {
    if constexpr (needs<bits.writable, mistake::read_only>::accepted &&
                      needs<bits.readable, mistake::kept_bit_unreadable>::accepted &&
                      needs < bits.harmless && (bits.zeros | bits.ones) == register_bits{},
                  mistake::no_harmless_value > ::accepted &&
                      needs<!bits.has_read_effect, mistake::read_has_effect>::accepted)
      detail::write_masked(*anchor_.bus, address(at), static_cast<word>(mask),
                           static_cast<word>(given & mask));
  }

  /// Fails, before any access, if the block does not fit.
  TILEHAL_INLINE constexpr void read_block(offset at, word* words, std::size_t count) const {
    at.require_room(count);
    if constexpr (needs<bits.readable, mistake::write_only>::accepted)
      detail::read_block(*anchor_.bus, address(at), words, count);
  }

  /// Fails, before any access, if the block does not fit.
  TILEHAL_INLINE constexpr void write_block(offset at, const word* words, std::size_t count) const {
    at.require_room(count);
    if constexpr (needs<bits.writable, mistake::read_only>::accepted)
      detail::write_block(*anchor_.bus, address(at), words, count);
  }

  /// Reads one word until its bits in `mask` equal `wanted`, or `bound` expires.
  template <wait_bound Bound>
  TILEHAL_INLINE constexpr wait_result poll(Bound bound, offset at, value mask,
                                            value wanted) const {
    static_cast<void>(needs<bits.readable, mistake::write_only>::accepted);
    return detail::poll_masked(*anchor_.bus, address(at), static_cast<word>(mask),
                               static_cast<word>(wanted), bound);
  }

private:
  [[nodiscard]] TILEHAL_INLINE constexpr typename Anchor::address address(offset at) const {
    return anchor_.base + static_cast<typename Anchor::address>(at.bytes());
  }

  Anchor anchor_;
};

}
