#pragma once

#include <tilehal/core/bounded.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

/// Forces a function inline in an optimised build, so that constant arguments fold away. In a debug
/// build it stays an ordinary function, which keeps the code small.
#if defined(__OPTIMIZE__)
#define TILEHAL_AIE_FOLD TILEHAL_INLINE
#else
#define TILEHAL_AIE_FOLD inline
#endif

// The types of descriptors' members and of operations' arguments. Each takes a constant, which the
// compiler checks, or `checked(x)` or `masked(x)`, and then always fits.
namespace tilehal::inline TILEHAL_ABI::aie {

namespace detail {

using namespace tilehal::detail;

/// A string literal as a template argument.
template <std::size_t Size> struct label {
  char text[Size]{};

  consteval label(const char (&literal)[Size]) {
    for (std::size_t i = 0; i < Size; ++i)
      text[i] = literal[i];
  }
};

template <label Name> struct called {
  static constexpr const char* name = Name.text;
};

/// Has no definition, so the compiler stops at a constant that calls it, and prints the name.
void constant_is_misaligned();

}

/// An integer in `Minimum..Maximum`. A failed check reports it under `Name`.
template <std::int64_t Minimum, std::uint64_t Maximum, detail::label Name>
using number = bounded<Minimum, Maximum, detail::called<Name>>;

/// An address or a length in bytes: a multiple of `Unit` in `Minimum..Maximum`.
template <std::int64_t Minimum, std::uint64_t Maximum, detail::label Name, unsigned Unit = 4>
  requires(Minimum >= 0 && Minimum % Unit == 0 && Maximum % Unit == 0 && (Unit == 4 || Unit == 16))
class bytes {
  using range = number<Minimum, Maximum, Name>;

public:
  /// The fewest bytes that it takes.
  static constexpr std::int64_t minimum = Minimum;
  /// The most bytes that it takes.
  static constexpr std::uint64_t maximum = Maximum;
  /// The size in bytes of which every value is a multiple.
  static constexpr unsigned unit = Unit;
  /// The integer type that holds a number of bytes.
  using value_type = typename range::value_type;
  /// A number of whole units.
  using unit_count = number<Minimum / Unit, Maximum / Unit, Name>;

  template <integer T>
  consteval bytes(const T& constant) : units_{masked(range{constant}.value() / Unit)} {
    if (range{constant}.value() % Unit != 0)
      detail::constant_is_misaligned();
  }

  template <class T>
    requires std::is_constructible_v<range, checked_value<T>>
  TILEHAL_INLINE constexpr bytes(checked_value<T> given) : units_{whole_units(given)} {}

  /// Takes `masked(x)`, and rounds it down to a whole unit.
  template <integer T>
  TILEHAL_INLINE constexpr bytes(masked_value<T> given)
      : units_{masked(static_cast<value_type>(given.value) / Unit)} {}

  /// The size in units of `Unit` bytes.
  [[nodiscard]] TILEHAL_INLINE constexpr unit_count units() const { return units_; }

  /// The size in bytes.
  [[nodiscard]] TILEHAL_INLINE constexpr value_type value() const {
    return value_type{units_.value()} * Unit;
  }
  TILEHAL_INLINE constexpr operator value_type() const { return value(); }

private:
  TILEHAL_INLINE static constexpr unit_count whole_units(range size) {
    require(size.value() % Unit == 0, Name.text,
            Unit == 4 ? "it is not a multiple of 4 bytes" : "it is not a multiple of 16 bytes");
    return masked(size.value() / Unit);
  }

  unit_count units_;
};

/// The type of `none`.
struct none_t {};

/// Leaves out an optional member: no next descriptor, no packet, no lock.
inline constexpr none_t none{};

/// An optional `Quantity`. It is made from whatever makes a `Quantity`, or from an `Absent` object,
/// such as `none`, to leave it empty.
template <class Quantity, class Absent = none_t>
  requires std::is_empty_v<Absent>
class maybe {
public:
  /// The least value that it takes.
  static constexpr std::int64_t minimum = Quantity::minimum;
  /// The greatest value that it takes.
  static constexpr std::uint64_t maximum = Quantity::maximum;
  /// The type that it holds when it is not empty.
  using quantity = Quantity;

  TILEHAL_INLINE constexpr maybe(Absent = {}) : value_{masked(minimum)}, present_{false} {}

  template <integer T>
    requires(!detail::always_in_range<T>(minimum, maximum))
  consteval maybe(const T& constant) : value_{constant} {}

  template <integer T>
    requires(detail::always_in_range<T>(minimum, maximum))
  TILEHAL_INLINE constexpr maybe(T value) : value_{value} {}

  template <class T>
    requires(std::is_class_v<T> && !std::is_same_v<T, maybe> && std::is_convertible_v<T, Quantity>)
  TILEHAL_INLINE constexpr maybe(T given) : value_(given) {}

  /// Whether it holds a quantity.
  [[nodiscard]] TILEHAL_INLINE constexpr bool has_value() const { return present_; }

  /// The quantity, or its minimum if this is empty.
  TILEHAL_INLINE constexpr Quantity operator*() const { return value_; }

  friend constexpr bool operator==(const maybe& a, const maybe& b) {
    return a.present_ == b.present_ && a.value_ == b.value_;
  }

private:
  Quantity value_;
  bool present_ = true;
};

}
