#pragma once

#include <cstdint>

/// What a test kernel does. It is the first run-time argument, and a count is the second.
enum class job : std::uint32_t {
  // earlier_kernel.cpp
  untilize,
  pack_untilize,
  transpose,
  swap_faces,
  narrow_rows,
  change_formats,
  pool_to_rows,
  short_strip,
  copy_together,
  tilize_singly,
  print,
  // later_kernel.cpp
  helper_tilize,
  helper_short_strip,
  helper_float32,
  helper_untilize,
  tile_indices,
  second_dst_tile,
  pool_by_buffer,
  transpose_three,
};
