// Runs with no operating system on Bochs, which emulates AVX-512 where QEMU does not. boot.S starts
// it and supplies the C library functions that it needs. Bochs is slow, so the passes are few.

#include "library/tile/path_comparison.hpp"

/// Gives the line that boot.S prints.
extern "C" const char* run_comparison() {
  comparison::against_plain avx512{tilehal::vector_path::avx512};
  // In Bochs 2.7, `vcvtps2ph` rounds some ties to odd. The test `tile` covers it on real
  // processors.
  avx512.without_ieee_float16 = true;
  if (tilehal::best_vector_path() != tilehal::vector_path::avx512)
    return "AVX-512 was not chosen\n";
  if (!avx512.all_patterns(1))
    return "AVX-512 differs on a 16-bit pattern\n";
  if (!avx512.random_tensors(3))
    return "AVX-512 differs on a random tensor\n";
  return "AVX-512 equals the plain code\n";
}
