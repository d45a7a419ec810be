#pragma once

#include <tilehal/core/config.hpp>

#include <type_traits>

namespace tilehal::inline TILEHAL_ABI::detail {

/// A member of the aggregate `Owner` that has the value of another member until it is set. It is
/// set and read as a `T`.
///
/// One that was never set asks `Owner::leader_of(*this)` for its value, so it must lie in an
/// `Owner`. Hence only `Owner` can make or copy one in that state. Any other copy takes the value.
template <class T, class Owner> class follower {
public:
  constexpr follower(T value) : value_(value), is_set_(true) {}

  template <class Same>
    requires std::is_same_v<Same, follower>
  constexpr follower(const Same& other) : follower(static_cast<T>(other)) {}

  constexpr follower& operator=(T value) {
    value_ = value;
    is_set_ = true;
    return *this;
  }

  constexpr operator T() const { return is_set_ ? value_ : Owner::leader_of(*this); }

private:
  friend Owner;

  constexpr follower() = default;
  explicit constexpr follower(const follower&) = default;
  constexpr follower& operator=(const follower&) = default;

  /// Unlike the conversion, this is a constant expression even if the member was never set.
  [[nodiscard]] constexpr T value_or(T leader) const { return is_set_ ? value_ : leader; }

  T value_{};
  bool is_set_ = false;
};

}
