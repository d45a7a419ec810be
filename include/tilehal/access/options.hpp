#pragma once

#include <tilehal/core/config.hpp>

#include <type_traits>

// What may come before the fields in `write`, `write_from_zero`, `modify`, `set_bits`,
// `clear_bits`, `toggle_bits` and `acknowledge`.
namespace tilehal::inline TILEHAL_ABI {

/// The type of `one_store`.
struct one_store_option {};

/// Demands that the call is exactly one store, which no interrupt can split. A call that would
/// read, or store twice, does not compile.
inline constexpr one_store_option one_store{};

/// The type of `guarded<Guard>`.
template <class Guard> struct guard_option {
  /// The type that the call constructs around its accesses.
  using guard = Guard;
};

/// Constructs a `Guard` before the call's first bus access, and destroys it after the last. Values
/// are checked before it is constructed. A call that is a single store needs no guard, so none is
/// constructed.
template <class Guard>
  requires std::is_default_constructible_v<Guard>
inline constexpr guard_option<Guard> guarded{};

namespace detail {

struct no_option {};

template <class T> inline constexpr bool is_option = __is_same(T, one_store_option);
template <class Guard> inline constexpr bool is_option<guard_option<Guard>> = true;

}

}
