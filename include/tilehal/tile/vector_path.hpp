#pragma once

#include <tilehal/core/config.hpp>

#include <cstdint>
#include <initializer_list>

namespace tilehal::inline TILEHAL_ABI {

/// The instructions that host tilize may use. Every path gives the same bytes.
enum class vector_path : std::uint8_t { plain, avx2, avx512, neon };

/// The name of a path: "plain", "avx2", "avx512" or "neon".
constexpr const char* path_name(vector_path path) {
  switch (path) {
    case vector_path::plain: return "plain";
    case vector_path::avx2: return "avx2";
    case vector_path::avx512: return "avx512";
    case vector_path::neon: return "neon";
  }
  return "unknown";
}

/// Whether this processor, and its operating system, can run `path`.
inline bool is_available(vector_path path) {
#if defined(__x86_64__)
  __builtin_cpu_init();
  if (path == vector_path::avx2)
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("f16c");
  if (path == vector_path::avx512)
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw");
#elif defined(__aarch64__) && defined(__ARM_NEON)
  if (path == vector_path::neon)
    return true;
#endif
  return path == vector_path::plain;
}

/// The widest path that is available.
inline vector_path best_vector_path() {
  for (const vector_path path : {vector_path::avx512, vector_path::avx2, vector_path::neon})
    if (is_available(path))
      return path;
  return vector_path::plain;
}

/// Whether output goes through the cache. Streaming stores bypass it, which is quicker when the
/// data is larger than the cache. They are used only on x86-64, and only if the output's rows and
/// tiles are aligned to 16 bytes. Block tiles must also be 32 by 32. `by_size` streams when the
/// matrix is large.
enum class store_policy : std::uint8_t { by_size, cached, streaming };

}
