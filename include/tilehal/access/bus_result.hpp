#pragma once

#include <tilehal/core/failure.hpp>

#include <type_traits>

// What an access gives on a bus that can fail. `Error` is the backend's own type, such as an enum.
namespace tilehal::inline TILEHAL_ABI {

/// What a backend returns when an access failed: `return tilehal::bus_error{status::no_ack};`.
template <class Error> struct bus_error {
  Error error;
};
template <class Error> bus_error(Error) -> bus_error<Error>;

/// A type that can describe a failed access.
template <class T>
concept bus_error_type = std::is_trivially_copyable_v<T> && std::is_default_constructible_v<T>;

template <class T, bus_error_type Error> class bus_result;

/// The result of a write: success, or the bus's error. `{}` means success.
template <bus_error_type Error> class [[nodiscard]] bus_result<void, Error> {
public:
  /// The backend's type for an error.
  using error_type = Error;

  constexpr bus_result() = default;
  constexpr bus_result(bus_error<Error> failed) : error_{failed.error}, ok_{false} {}

  /// Whether every access succeeded.
  [[nodiscard]] constexpr bool ok() const { return ok_; }
  constexpr explicit operator bool() const { return ok_; }

  /// The bus's error; `Error{}` if there was none.
  [[nodiscard]] constexpr Error error() const { return error_; }

  /// Fails if there was an error.
  constexpr void value() const { require(ok_, "bus", "an access failed"); }

private:
  Error error_{};
  bool ok_ = true;
};

/// A value, or the bus's error.
template <class T, bus_error_type Error> class [[nodiscard]] bus_result {
public:
  /// The backend's type for an error.
  using error_type = Error;

  constexpr bus_result(T given) : value_{given} {}
  constexpr bus_result(bus_error<Error> failed) : nothing_{}, status_{failed} {}

  /// Whether every access succeeded.
  [[nodiscard]] constexpr bool ok() const { return status_.ok(); }

  /// Whether there is a value. A result that holds a `bool` has no such conversion, since
  /// `if (sensor.read(ready))` would look like a test of the bit.
  constexpr explicit operator bool() const
    requires(!std::is_same_v<T, bool>)
  {
    return ok();
  }

  /// The bus's error; `Error{}` if there was none.
  [[nodiscard]] constexpr Error error() const { return status_.error(); }

  /// The value. Fails if there was an error.
  [[nodiscard]] constexpr T value() const {
    status_.value();
    return value_;
  }
  [[nodiscard]] constexpr T operator*() const { return value(); }

  /// The value, or `otherwise` if there was an error.
  [[nodiscard]] constexpr T value_or(T otherwise) const { return ok() ? value_ : otherwise; }

private:
  union {
    T value_;
    char nothing_;
  };
  bus_result<void, Error> status_;
};

/// How a wait ended on a bus that can fail. It is true only if the condition was seen.
template <bus_error_type Error> struct [[nodiscard]] bus_wait_result {
  bool met;                       ///< whether the condition was seen
  bus_result<void, Error> status; ///< the error that ended the wait, if any

  constexpr explicit operator bool() const { return met; }
  /// Whether every read succeeded.
  [[nodiscard]] constexpr bool ok() const { return status.ok(); }

  /// Whether the bound expired, with every read a success.
  [[nodiscard]] constexpr bool timed_out() const { return !met && ok(); }

  /// The bus's error; `Error{}` if there was none.
  [[nodiscard]] constexpr Error error() const { return status.error(); }
};

}
