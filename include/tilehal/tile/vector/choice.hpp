#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tile/vector/avx2.hpp>
#include <tilehal/tile/vector/avx512.hpp>
#include <tilehal/tile/vector/kernel.hpp>
#include <tilehal/tile/vector/neon.hpp>
#include <tilehal/tile/vector_path.hpp>

#include <cstddef>

// Picks an instruction set's code for a job. These are templates so that a source which never calls
// them does not compile that code.
namespace tilehal::inline TILEHAL_ABI::detail {

/// Returns the kernel for a conversion on a vector path that this processor has.
template <direction Way>
kernel kernel_for([[maybe_unused]] vector_path path, [[maybe_unused]] data_format from,
                  [[maybe_unused]] data_format to, [[maybe_unused]] number_rule rule) {
#if defined(__x86_64__)
  const kernel widest =
      path == vector_path::avx512 ? avx512::find_kernel<Way>(from, to, rule) : nullptr;
  return widest != nullptr ? widest : avx2::find_kernel<Way>(from, to, rule);
#elif defined(__aarch64__) && defined(__ARM_NEON)
  return neon::find_kernel<Way>(from, to, rule);
#else
  return nullptr;
#endif
}

/// Returns what transposes a face of `size`-byte datums, on any of this processor's vector paths.
template <direction Way> face_transposer transposer_for([[maybe_unused]] std::size_t size) {
#if defined(__x86_64__)
  return avx2::find_transposer<Way>(size);
#elif defined(__aarch64__) && defined(__ARM_NEON)
  return neon::find_transposer<Way>(size);
#else
  return nullptr;
#endif
}

}
