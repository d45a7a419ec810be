// A kernel for tt-metal 0.59 that makes each of its calls that rearrange data.

#include "jobs.hpp"

#include "compute_kernel_api/eltwise_unary/eltwise_unary.h"
#include "compute_kernel_api/pack_untilize.h"
#include "compute_kernel_api/reconfig_data_format.h"
#include "compute_kernel_api/transpose_wh.h"
#include "compute_kernel_api/untilize.h"
#include "debug/dprint.h"
#include "tt_metal/hw/inc/circular_buffer.h"

namespace NAMESPACE {

constexpr uint32_t width = get_compile_time_arg_val(0);
constexpr uint32_t in = 0, other_in = 1, out = 16, other_out = 17;

/// Waits for `tiles` tiles and for room for `pages` pages, calls `work`, and passes both on.
FORCE_INLINE void step(uint32_t from, uint32_t tiles, uint32_t to, uint32_t pages, auto work) {
  cb_wait_front(from, tiles);
  cb_reserve_back(to, pages);
  work();
  cb_push_back(to, pages);
  cb_pop_front(from, tiles);
}

/// Two strips, each `count` tiles wide, are pushed together.
void untilize(uint32_t count) {
  unary_op_init_common(in, out);
  untilize_init_short(in);
  cb_reserve_back(out, 2 * count);
  for (int strip = 0; strip < 2; ++strip) {
    cb_wait_front(in, count);
    untilize_block(in, count, out);
    cb_pop_front(in, count);
  }
  cb_push_back(out, 2 * count);
  untilize_uninit(in);
}

void pack_untilize(uint32_t strips) {
  pack_untilize_init<width>(in, out);
  for (; strips != 0; --strips)
    step(in, width, out, width, [] { pack_untilize_block<width>(in, 1, out); });
  pack_untilize_uninit(out);
}

void each_tile(uint32_t tiles, bool transposes) {
  for (uint32_t tile = 0; tile < tiles; ++tile)
    step(in, 1, out, 1, [&] {
      acquire_dst();
      if (transposes)
        transpose_wh_tile(in, 0, tile);
      else
        copy_tile(in, 0, tile);
      pack_tile(tile, out);
      release_dst();
    });
}

/// Transposes a tile, and keeps the first `Datums` of each row.
template <uint32_t Datums> void narrow_rows() {
  pack_untilize_dst_init_short<1, 1, false, true, Datums>(out);
  transpose_wh_init_short(in);
  step(in, 1, out, Datums / 8, [] {
    tile_regs_acquire();
    transpose_wh_tile(in, 0, 0);
    tile_regs_commit();
    tile_regs_wait();
    pack_untilize_dst<1, 1, false, true, Datums>(out);
    tile_regs_release();
  });
}

/// A tile of each input goes to each output. Then the rest of `in` is tilized to `other_out`.
void change_formats() {
  unary_op_init_common(in, out);
  cb_wait_front(in, 1);
  cb_wait_front(other_in, 1);
  tile_regs_acquire();
  copy_tile(in, 0, 0);
  reconfig_data_format(in, other_in, in, in);
  copy_tile(other_in, 0, 1);
  tile_regs_commit();
  tile_regs_wait();
  for (const uint32_t to : {out, other_out}) {
    pack_reconfig_data_format(out, to);
    cb_reserve_back(to, 2);
    pack_tile(0, to);
    pack_tile(1, to);
    cb_push_back(to, 2);
  }
  tile_regs_release();
  cb_pop_front(in, 1);

  tilize_init_short_with_dt(other_in, in, 1, out);
  pack_reconfig_data_format(other_out);
  step(in, 1, other_out, 1, [] { tilize_block(in, 1, other_out); });
}

/// Each window of 4 rows gives one row of a single output page. The last is one tile narrower.
void pool_to_rows(uint32_t windows) {
  tilizeA_B_reduce_init(in, other_in, 2, out, 2, 4);
  pack_untilize_dst_init_short<2>(out, 1, 2);
  cb_wait_front(other_in, 1);
  cb_reserve_back(out, 1);
  for (uint32_t row = 0; row < windows; ++row) {
    const uint32_t tiles = row + 1 == windows ? 1 : 2;
    UNPACK((llk_unpack_tilizeA_B_init<true, true, false, false>(in, other_in, tiles, 2, 4, 1)));
    cb_wait_front(in, 1);
    tile_regs_acquire();
    unpack_tilizeA_B_block(in, other_in, tiles, 0, 2, 4);
    for (uint32_t tile = 0; tile < tiles; ++tile)
      reduce_tile_math(tile, 2);
    cb_pop_front(in, 1);
    tile_regs_commit();
    tile_regs_wait();
    pack_untilize_dst<2>(out, 1, row, 1, 2);
    tile_regs_release();
  }
  cb_push_back(out, 1);
}

/// All the tiles are waited for and pushed at once.
void copy_together(uint32_t tiles) {
  unary_op_init_common(in, out);
  step(in, tiles, out, tiles, [&] {
    acquire_dst();
    for (uint32_t tile = 0; tile < tiles; ++tile) {
      copy_tile(in, tile, tile);
      pack_tile(tile, out);
    }
    release_dst();
  });
}

/// Each page of `in` becomes a tile, and all are pushed at once.
void tilize_singly(uint32_t tiles) {
  tilize_init(in, 1, out);
  cb_reserve_back(out, tiles);
  for (uint32_t tile = 0; tile < tiles; ++tile) {
    cb_wait_front(in, 1);
    tilize_block(in, 1, out);
    cb_pop_front(in, 1);
  }
  cb_push_back(out, tiles);
}

void MAIN {
  const auto count = get_arg_val<uint32_t>(1);
  switch (get_arg_val<job>(0)) {
    case job::untilize: return untilize(count);
    case job::pack_untilize: return pack_untilize(count);
    case job::transpose: transpose_wh_init(in, out); return each_tile(count, true);
    case job::swap_faces:
      unary_op_init_common(out, out);
      copy_tile_to_dst_init_short_with_dt(out, in, 1);
      return each_tile(count, false);
    case job::narrow_rows:
      unary_op_init_common(in, out);
      narrow_rows<8>();
      narrow_rows<16>();
      return narrow_rows<24>();
    case job::change_formats: return change_formats();
    case job::pool_to_rows: return pool_to_rows(count);
    case job::short_strip:
      tilize_init(in, width, out);
      return step(in, count, out, width, [] { tilize_block(in, width, out); });
    case job::copy_together: return copy_together(count);
    case job::tilize_singly: return tilize_singly(count);
    case job::print:
      DPRINT << "count " << count << ' ' << -3 << ' ' << BF16(0x3FC0) << ENDL();
      DPRINT_PACK(DPRINT << HEX() << SETW(4) << U32(255) << ' ' << -1 << DEC() << ' ' << FIXED()
                         << SETPRECISION(2) << F32(0.5F) << DEFAULTFLOAT() << ENDL());
      return;
    default: ASSERT(false);
  }
}

}
