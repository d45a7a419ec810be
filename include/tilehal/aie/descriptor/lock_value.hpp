#pragma once

#include <tilehal/aie/array/quantity.hpp>

namespace tilehal::inline TILEHAL_ABI::aie {

/// The type of `any_value`.
struct any_value_t {};

/// Acquires an AIE1 lock whatever its value, or releases it with the value that it has.
inline constexpr any_value_t any_value{};

/// What an AIE1 lock is acquired or released with: 0, 1 or `any_value`.
using lock_value = maybe<number<0, 1, "lock value">, any_value_t>;

/// What an AIE-ML or AIE2P semaphore is acquired or released with. An acquire with -n waits for a
/// count of at least n, and takes n; with n >= 0 it waits until the count is n. A release adds.
using semaphore_value = number<-64, 63, "lock value">;

}
