#pragma once

#include <tilehal/ckernel/detail/binding.hpp>
#include <tilehal/core/failure.hpp>

#include <bit>
#include <cstdint>
#include <span>

// A kernel's run-time arguments: words that the host chooses for each run. In tt-metal, a core has
// its own, and the common ones are the same on all cores.
namespace ckernel::inline TILEHAL_ABI {

namespace detail {

template <class T>
T argument(const char* call, std::span<const std::uint32_t> words, std::int64_t index) {
  static_assert(sizeof(T) == 4, "a run-time argument has 4 bytes");
  tilehal::require(!words.empty(), call, "the kernel was given no such arguments");
  tilehal::require_in_range(call, index, 0, words.size() - 1);
  return std::bit_cast<T>(words[static_cast<std::size_t>(index)]);
}

}

inline namespace TILEHAL_CKERNEL_BINDING {

/// Gives the kernel its arguments. The words are borrowed, and must outlive its run.
inline void set_runtime_args(std::span<const std::uint32_t> own,
                             std::span<const std::uint32_t> common = {}) {
  detail::state().arguments = own;
  detail::state().common_arguments = common;
}

/// Run-time argument `index`, as a type of 4 bytes.
template <class T> [[nodiscard]] T get_arg_val(std::int64_t index) {
  return detail::argument<T>("get_arg_val: index", detail::state().arguments, index);
}

/// Common run-time argument `index`, as a type of 4 bytes.
template <class T> [[nodiscard]] T get_common_arg_val(std::int64_t index) {
  return detail::argument<T>("get_common_arg_val: index", detail::state().common_arguments, index);
}

}
}
