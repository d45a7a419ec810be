#pragma once

#include <tilehal/access/location.hpp>
#include <tilehal/access/refusal.hpp>
#include <tilehal/access/register_io.hpp>
#include <tilehal/access/write_plan.hpp>
#include <tilehal/core/bounded.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace tilehal::inline TILEHAL_ABI {

namespace detail {

/// A misaligned constant offset calls this. It has no definition, so the compiler stops and prints
/// its name.
template <auto name> void offset_is_not_aligned_to_the_windows_words();

/// The offset in bytes of a word in a window: a constant, `checked(offset)` or `masked(offset)`.
template <class Place> class window_offset {
  using name = subject<detail_of<Place, "offset">>;
  using any_byte = bounded<0, Place::facts.window - 1, name>;
  using number = typename any_byte::value_type;

public:
  static constexpr unsigned word_step = Place::facts.shape.word_step();

  template <integer T, class... None>
  consteval window_offset(T constant, None...)
      : bytes_{any_byte{+static_cast<number_t<T>>(constant)}.value()} {
    if (bytes_ % word_step != 0)
      offset_is_not_aligned_to_the_windows_words<spelling<Place>>();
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
    constexpr std::uint64_t size = Place::facts.window;
    require(count <= (size - bytes_) / word_step, name::name,
            "the block runs past the window's end");
  }

private:
  number bytes_;
};

/// The size of a window. It is in a base class for the reason that `number_limits` gives.
template <class Place> struct window_size {
  /// How many bytes the window has.
  static constexpr std::uint64_t size_bytes = Place::facts.window;
};

}

/// A memory window, as `handle.window` gives it. Offsets are in bytes, and accesses are words of
/// the window's access width.
template <class Place, class Location> class window_view : public detail::window_size<Place> {
  using mistake = detail::mistake;
  using outcome = typename Location::outcome;
  template <class T> using result = typename outcome::template result<T>;
  static constexpr const auto& masks = detail::masks_at<Place>;
  static constexpr detail::register_shape shape =
      Place::facts.shape.one_word().with_mode(Place::facts.shape.mode);
  template <bool Refused, mistake Kind>
  using refuse_if = detail::verdict<detail::mistake_if(Refused, Kind), Place>;

public:
  /// The unsigned type of one access.
  using word = detail::uint_t<shape.word_bits>;
  /// An offset in bytes: a constant, `checked(offset)` or `masked(offset)`.
  using offset = detail::window_offset<Place>;
  /// A word, checked as a field's value is.
  using value = bounded<0, detail::low_bits(8 * sizeof(word)), detail::subject<Place>>;

  TILEHAL_INLINE constexpr explicit window_view(Location at) : location_{at} {}

  /// Loads one word.
  [[nodiscard]] TILEHAL_CALL constexpr result<word> read(offset at) const {
    static_cast<void>(refuse_if<masks.write_only, mistake::write_only>::accepted);
    outcome errors{};
    return errors.with(detail::load<0, shape>(word_at(at, errors)));
  }

  /// Stores one word.
  TILEHAL_CALL constexpr result<void> write(offset at, value given) const {
    static_cast<void>(refuse_if<masks.read_only, mistake::read_only>::accepted);
    outcome errors{};
    detail::store<0, shape>(word_at(at, errors), static_cast<word>(given));
    return errors.done();
  }

  /// Replaces the bits of `mask` in one word with those of `given`.
  TILEHAL_CALL constexpr result<void> write_masked(offset at, value mask, value given) const {
    constexpr decltype(masks.zeros) none{};
    constexpr mistake found =
        masks.read_only ? mistake::read_only
        : (masks.zeros | masks.ones) != 0
            ? mistake::no_harmless_value
            : detail::plan_store(detail::intent::modify, masks, none, none).problem;
    static_cast<void>(detail::verdict<found, Place>::accepted);
    outcome errors{};
    detail::store_keeping<0, shape>(word_at(at, errors), static_cast<word>(~mask.value()),
                                    static_cast<word>(given & mask));
    return errors.done();
  }

  /// Loads `count` words. It fails, before any access, if they do not fit the window. If a read on
  /// a bus that can fail does so, that word and all later ones are set to 0.
  TILEHAL_CALL constexpr result<void> read_block(offset at, word* words, std::size_t count) const {
    static_cast<void>(refuse_if<masks.write_only, mistake::write_only>::accepted);
    at.require_room(count);
    outcome errors{};
    detail::load_block<shape>(word_at(at, errors), words, count);
    return errors.done();
  }

  /// Stores `count` words. It fails, before any access, if they do not fit the window.
  TILEHAL_CALL constexpr result<void> write_block(offset at, const word* words,
                                                  std::size_t count) const {
    static_cast<void>(refuse_if<masks.read_only, mistake::read_only>::accepted);
    at.require_room(count);
    outcome errors{};
    detail::store_block<shape>(word_at(at, errors), words, count);
    return errors.done();
  }

  /// Reads one word until its bits in `mask` equal `wanted`, or `bound` expires.
  template <wait_bound Bound>
  TILEHAL_CALL constexpr typename outcome::template result_of_wait<Bound>
  poll(Bound bound, offset at, value mask, value wanted) const {
    static_cast<void>(refuse_if<masks.write_only, mistake::write_only>::accepted);
    outcome errors{};
    return errors.template after_wait<Bound>(detail::poll_bits<0, shape>(
        word_at(at, errors), static_cast<word>(mask), static_cast<word>(wanted), bound));
  }

private:
  [[nodiscard]] TILEHAL_INLINE constexpr auto word_at(offset at, outcome& errors) const {
    return location_.reporting_to(errors).moved_by(
        static_cast<typename Location::address>(at.bytes()));
  }

  Location location_;
};

}
