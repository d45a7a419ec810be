#pragma once

#include "demo.hpp"

#include <tilehal/ckernel/ckernel.hpp>

inline constexpr std::uint32_t input = 0, output = 16;

/// What a host program does first: it sets up two circular buffers, and hands over the rows.
inline void set_up_buffers() {
  constexpr auto format = tilehal::data_format::Float16_b;
  ckernel::cb_configure(input, {rows_at, tilehal::tile_bytes(format), block, format});
  ckernel::cb_configure(output, {tiles_at, tilehal::tile_bytes(format), block, format});
  ckernel::cb_push_back(input, block);
}

/// The kernel. Nothing in it names a chip.
inline void kernel() {
  using namespace ckernel;
  tilize_init(input, block, output);
  cb_wait_front(input, block);
  cb_reserve_back(output, block);
  tilize_block(input, block, output);
  cb_push_back(output, block);
  cb_pop_front(input, block);
  tilize_uninit(input, output);
}
