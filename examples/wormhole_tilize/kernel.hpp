#pragma once

#include "job.hpp"

#include <tilehal/ckernel/ckernel.hpp>

/// Tilizes the strips of a matrix that is already in the engine's memory.
static void tilize_kernel(const job& work) {
  using namespace ckernel;
  constexpr std::uint32_t in = 0;
  constexpr std::uint32_t out = 16;

  cb_configure(in, work.input);
  cb_configure(out, work.output);
  cb_push_back(in, work.input.pages);

  tilize_init(in, work.block, out);
  for (std::uint32_t strip = 0; strip < work.strips; ++strip) {
    cb_wait_front(in, work.block);
    cb_reserve_back(out, work.block);
    tilize_block(in, work.block, out);
    cb_push_back(out, work.block);
    cb_pop_front(in, work.block);
  }
  tilize_uninit(in, out);
}
