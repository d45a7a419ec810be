#pragma once

#include <cstdio>
#include <cstdlib>

/// Aborts unless `holds`, so that the fuzzer keeps the input.
inline void require(bool holds, const char* what) {
  if (holds)
    return;
  std::fprintf(stderr, "does not hold: %s\n", what);
  std::abort();
}
