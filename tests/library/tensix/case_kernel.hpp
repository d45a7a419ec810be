#pragma once

#include "kernel_case.hpp"

#include <tilehal/ckernel/ckernel.hpp>
#include <tilehal/tensix/port.hpp>

#include <cstdint>

// The one kernel that runs every case, on the model and as firmware.
namespace {

using namespace ckernel;
using tilehal::masked;
using tilehal::tensix::port;

constexpr std::uint32_t input_cb = 0;
constexpr std::uint32_t operand_cb = 1;
constexpr std::uint32_t output_cb = 16;
constexpr std::uint32_t tiles_cb = 24;

inline std::uint32_t init_block(const kernel_case& c) {
  return c.init_block != 0 ? c.init_block : c.block;
}

inline void tilize_to(const kernel_case& c, std::uint32_t cb) {
  tilize_init(input_cb, init_block(c), cb);
  tilize_block(input_cb, c.block, cb);
  cb_push_back(cb, 1);
  cb_pop_front(input_cb, 1);
}

/// The tiles keep the input's format until the copy, which converts them.
inline void tilize_then_copy(const kernel_case& c) {
  cb_configure(tiles_cb, {0x100000, c.input.page_bytes, 1, c.input.format});
  tilize_to(c, tiles_cb);
  tilize_uninit_with_dt(input_cb, tiles_cb, output_cb);
  tile_regs_acquire();
  for (std::uint32_t tile = 0; tile < c.block; ++tile)
    copy_tile(tiles_cb, tile, c.block - 1 - tile);
  tile_regs_commit();
  tile_regs_wait();
  for (std::uint32_t tile = 0; tile < c.block; ++tile)
    pack_tile(c.block - 1 - tile, output_cb);
  tile_regs_release();
}

/// Packs the first `block` tiles of Dst as rows.
template <std::uint32_t Most = 16>
void pack_rows(std::uint32_t block, std::uint32_t rows, std::uint32_t faces) {
  if (block == Most) {
    pack_untilize_dest_init<Most>(output_cb, rows, faces);
    pack_untilize_dest<Most>(output_cb, 1, 0, rows, faces);
  } else if constexpr (Most > 1) {
    pack_rows<Most - 1>(block, rows, faces);
  }
}

inline void untilize(const kernel_case& c) {
  compute_kernel_hw_startup(input_cb, output_cb);
  tile_regs_acquire();
  for (std::uint32_t tile = 0; tile < c.block; ++tile)
    copy_tile(input_cb, tile, tile);
  pack_rows(c.block, c.rows, c.faces);
  tile_regs_release();
}

template <bool NegInf, bool Zero> void unpack_filled(const kernel_case& c) {
  const bool whole = c.kind == case_kind::whole_tiles;
  const auto call = [&]<bool Reload, bool Whole> {
    if (c.reload == Reload && whole == Whole)
      unpack_tilizeA_B_block<NegInf, Reload, Whole, Zero>(input_cb, operand_cb, c.block, 0, c.faces,
                                                          c.rows);
  };
  call.template operator()<false, false>();
  call.template operator()<false, true>();
  call.template operator()<true, false>();
  call.template operator()<true, true>();
}

/// Pops its input before the pack, and waits before it commits, as the vendor's pooling does.
template <bool NegInf, bool Zero> void reduce(const kernel_case& c) {
  tile_regs_acquire();
  for (std::uint32_t chunk = 0; chunk < c.input.pages; ++chunk) {
    unpack_filled<NegInf, Zero>(c);
    for (std::uint32_t tile = 0; tile < c.block; ++tile)
      if (c.kind == case_kind::reduce_max)
        reduce_tile_math<PoolType::MAX>(tile, c.faces);
      else
        reduce_tile_math<PoolType::SUM>(tile, c.faces);
    cb_pop_front(input_cb, 1);
  }
  tile_regs_wait();
  tile_regs_commit();
  if (c.pack_as_tiles)
    for (std::uint32_t tile = 0; tile < c.block; ++tile)
      pack_tile(tile, output_cb);
  else
    pack_rows(c.block, 1, c.faces == 1 ? 1 : 2);
  tile_regs_release();
}

template <class Bus, class Chip> void release_banks(const port<Bus, Chip>& core) {
  constexpr auto op = Chip::op;
  core.thread.write(op.setrwc.release_srca = true, op.setrwc.release_srcb = true,
                    op.setrwc.zero_srca = true, op.setrwc.zero_srcb = true);
}

template <class Bus, class Chip> void copy_faces(const port<Bus, Chip>& core, std::uint32_t faces) {
  constexpr auto op = Chip::op;
  for (std::uint32_t face = 0; face < faces; ++face) {
    unpack_next();
    for (std::uint32_t row = 0; row < 16; row += 8)
      core.thread.write(op.mova2d.eight_rows = true, op.mova2d.srca_row = masked(row),
                        op.mova2d.dst_row = masked(16 * face + row));
    release_banks(core);
  }
}

template <class Bus, class Chip> void add_faces(const port<Bus, Chip>& core, std::uint32_t faces) {
  constexpr auto op = Chip::op;
  unpack_next();
  for (std::uint32_t row = 0; row < 16 * faces; row += 8) {
    core.thread.write(op.elwadd.dst_row = masked(row));
    core.thread.write(op.incrwc.srca_step = 8, op.incrwc.srcb_step = 8);
  }
  release_banks(core);
}

template <bool NegInf, bool Zero> void two_operands(const auto& core, const kernel_case& c) {
  cb_configure(operand_cb, c.operand);
  cb_push_back(operand_cb, 1);
  tilizeA_B_reduce_init<NegInf, Zero>(input_cb, operand_cb, init_block(c), output_cb, c.faces,
                                      c.rows);
  if (c.kind == case_kind::reduce_max || c.kind == case_kind::reduce_sum)
    return reduce<NegInf, Zero>(c);

  unpack_filled<NegInf, Zero>(c);
  for (std::uint32_t tile = 0; tile < c.block; ++tile) {
    tile_regs_acquire();
    if (c.kind == case_kind::faces)
      copy_faces(core, c.faces);
    else
      add_faces(core, c.faces);
    pack_tile(0, output_cb);
    tile_regs_release();
  }
}

/// Runs `c`, whose input is in L1, on the engine that the calls are bound to.
void run_case(auto& engine, const kernel_case& c) {
  engine.set_options(c.options);
  cb_configure(input_cb, c.input);
  cb_configure(output_cb, c.output);
  cb_push_back(input_cb, c.input.pages);
  if (c.kind == case_kind::tilize)
    tilize_to(c, output_cb);
  else if (c.kind == case_kind::tilize_then_copy)
    tilize_then_copy(c);
  else if (c.kind == case_kind::untilize)
    untilize(c);
  else if (c.fill == face_fill::most_negative)
    two_operands<true, false>(engine.core(), c);
  else if (c.fill == face_fill::zero)
    two_operands<false, true>(engine.core(), c);
  else
    two_operands<false, false>(engine.core(), c);
}

}
