// Built for AArch64 and run under qemu-user.

#include "library/tile/path_comparison.hpp"

int main() {
  comparison::against_plain neon{tilehal::vector_path::neon};
  const bool chosen = tilehal::best_vector_path() == tilehal::vector_path::neon;
  return !chosen ? 1 : !neon.all_patterns() ? 2 : !neon.random_tensors() ? 3 : 0;
}
