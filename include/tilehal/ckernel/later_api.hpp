#pragma once

#include <tilehal/ckernel/ckernel.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/tile/layout.hpp>

#include <cstdint>

// The calls of tt-metal after 0.59, whose headers lie under api/compute/. An init's `call_line` is
// for the vendor's diagnostics. It is ignored, since every call here knows its own line.
namespace ckernel::inline TILEHAL_ABI {
inline namespace TILEHAL_CKERNEL_BINDING {

/// The calls that kept their names but changed their meaning. The shape of a tile's faces now
/// belongs to its buffer: see `cb_set_faces`.
namespace later_api {

/// Prepares to tilize blocks of `block` tiles. It is now a short init: on a card it changes no
/// format, and `compute_kernel_hw_startup` comes first.
inline void tilize_init(std::uint32_t icb, std::uint32_t block, std::uint32_t ocb,
                        std::uint32_t /*call_line*/ = 0, call_site where = {}) {
  const detail::watched_call call{"tilize_init", where};
  if (auto* w = call.listener())
    w->setup.init(detail::routine::tilize, icb, block);
  ckernel::tilize_init(icb, block, ocb);
}

/// Prepares for `pack_untilize_block`, and switches the packer to the format of `ocb`. It is now a
/// short init: on a card it keeps the input's format, and `compute_kernel_hw_startup` comes first.
template <std::uint32_t block_ct_dim = 8, std::uint32_t full_ct_dim = block_ct_dim>
void pack_untilize_init(std::uint32_t icb, std::uint32_t ocb, std::uint32_t /*call_line*/ = 0,
                        call_site where = {}) {
  const detail::watched_call call{"pack_untilize_init", where};
  if (auto* w = call.listener()) {
    w->setup.init(detail::routine::copy, icb);
    w->setup.set_format(detail::format_user::packer, ocb);
    w->setup.init_rows(detail::whole_rows(block_ct_dim, full_ct_dim));
  }
  ckernel::pack_untilize_init<block_ct_dim, full_ct_dim>(icb, ocb);
}

/// Ends a pack-untilize init. On a host it now also switches the packer to the format of `ocb`.
inline void pack_untilize_uninit(std::uint32_t ocb, call_site where = {}) {
  const detail::watched_call call{"pack_untilize_uninit", where};
  if (auto* w = call.listener()) {
    w->setup.uninit_rows();
    w->setup.set_format(detail::format_user::packer, ocb);
  }
  ckernel::pack_untilize_uninit(ocb);
#if !defined(TILEHAL_CKERNEL_ENGINE)
  // Firmware leaves this out, as it would link every operation's set-up. There, a later pack that
  // relies on it is refused, and pack_reconfig_data_format cures that.
  detail::change_output("pack_untilize_uninit: ocb", ocb);
#endif
}

/// Turns 32 rows into `block` tiles. It starts `input_tile_index` tiles into `icb`, a multiple of
/// `block`, and writes from free tile `output_tile_index` of `ocb` on. It does not append.
inline void tilize_block(std::uint32_t icb, std::uint32_t block, std::uint32_t ocb,
                         std::uint32_t input_tile_index = 0, std::uint32_t output_tile_index = 0,
                         call_site where = {}) {
  const detail::watched_call call{"tilize_block", where};
  if (auto* w = call.listener())
    detail::tilize_steps(*w, detail::routine::tilize, icb, block, ocb);
  auto& kernel = detail::state();
  const auto& input = kernel.buffer("tilize_block: icb", icb);
  const auto& output = kernel.buffer("tilize_block: ocb", ocb);
  detail::require_whole_tiles("tilize_block: icb", input);
  detail::require_whole_tiles("tilize_block: ocb", output);
  tilehal::require_in_range("tilize_block: input_tile_index", input_tile_index, 0,
                            input.size / input.tile_bytes);
  tilehal::require_in_range("tilize_block: output_tile_index", output_tile_index, 0,
                            output.size / output.tile_step);
  tilehal::require(block == 0 || input_tile_index % block == 0, "tilize_block: input_tile_index",
                   "it must be a multiple of block, and so choose a strip of 32 rows");
  detail::tilize_strip(input, input_tile_index * input.tile_bytes, block, output,
                       output_tile_index * output.tile_step);
}

/// Prepares for `pack_untilize_dest`, and switches the packer to the format of `ocb`.
template <std::uint32_t block_ct_dim = 8, std::uint32_t full_ct_dim = block_ct_dim,
          bool narrow_row = false, std::uint32_t row_num_datums = tilehal::tile_width,
          bool dense = false, bool configure_remap = true>
void pack_untilize_dest_init(std::uint32_t ocb, std::uint32_t /*call_line*/ = 0,
                             call_site where = {}) {
  const detail::watched_call call{"pack_untilize_dest_init", where};
  if (auto* w = call.listener()) {
    const auto& output = detail::state().buffer("pack_untilize_dest_init: ocb", ocb);
    w->setup.set_format(detail::format_user::packer, ocb);
    w->setup.init_rows({block_ct_dim, full_ct_dim,
                        narrow_row ? row_num_datums : tilehal::tile_width, output.face_rows(),
                        output.faces()});
  }
  pack_untilize_dst_init_short(ocb);
}

/// Prepares for `pack_untilize_dest`, in the deprecated form that is given the faces.
template <std::uint32_t block_ct_dim = 8, std::uint32_t full_ct_dim = block_ct_dim,
          bool narrow_row = false, std::uint32_t row_num_datums = tilehal::tile_width,
          bool dense = false>
void pack_untilize_dest_init(std::uint32_t ocb, std::uint32_t face_r_dim, std::uint32_t num_faces,
                             std::uint32_t /*call_line*/ = 0, call_site where = {}) {
  const detail::watched_call call{"pack_untilize_dest_init", where};
  if (auto* w = call.listener()) {
    w->setup.set_format(detail::format_user::packer, ocb);
    w->setup.init_rows({block_ct_dim, full_ct_dim,
                        narrow_row ? row_num_datums : tilehal::tile_width, face_r_dim, num_faces});
  }
  pack_untilize_dst_init_short(ocb, face_r_dim, num_faces);
}

/// Writes tiles of Dst as rows, in the deprecated form that is given the faces and needs all six
/// arguments.
template <std::uint32_t block_ct_dim = 8, std::uint32_t full_ct_dim = block_ct_dim,
          bool diagonal = false, bool narrow_row = false,
          std::uint32_t row_num_datums = tilehal::tile_width, std::uint32_t tile_dst_ct_offset = 0,
          bool dense = false>
void pack_untilize_dest(std::uint32_t ocb, std::uint32_t block_rt_dim, std::uint32_t block_c_index,
                        std::uint32_t face_r_dim, std::uint32_t num_faces,
                        std::uint32_t tile_dst_rt_offset, call_site where = {}) {
  const detail::watched_call call{"pack_untilize_dest", where};
  if (auto* w = call.listener())
    detail::pack_rows_steps(*w, ocb,
                            {block_ct_dim, full_ct_dim,
                             narrow_row ? row_num_datums : tilehal::tile_width, face_r_dim,
                             num_faces},
                            block_rt_dim, std::uint64_t{tile_dst_ct_offset} + tile_dst_rt_offset);
  static_assert(!dense, "pack_untilize_dest: dense is outside the scope of tilehal");
  tilehal::require_in_range("pack_untilize_dest: tile_dst_rt_offset", tile_dst_rt_offset, 0, 31);
  pack_untilize_dst<block_ct_dim, full_ct_dim, diagonal, narrow_row, row_num_datums>(
      ocb, block_rt_dim, block_c_index, face_r_dim, num_faces,
      tile_dst_ct_offset + tile_dst_rt_offset);
}

/// Writes `block_rt_dim` x `block_ct_dim` tiles of Dst to the back of `ocb` as rows, with the faces
/// of `ocb`. The two offsets add up to the first tile of Dst.
template <std::uint32_t block_ct_dim = 8, std::uint32_t full_ct_dim = block_ct_dim,
          bool diagonal = false, bool narrow_row = false,
          std::uint32_t row_num_datums = tilehal::tile_width, std::uint32_t tile_dst_ct_offset = 0,
          bool dense = false>
void pack_untilize_dest(std::uint32_t ocb, std::uint32_t block_rt_dim = 1,
                        std::uint32_t block_c_index = 0, std::uint32_t tile_dst_rt_offset = 0,
                        call_site where = {}) {
  const auto& output = detail::state().buffer("pack_untilize_dest: ocb", ocb);
  later_api::pack_untilize_dest<block_ct_dim, full_ct_dim, diagonal, narrow_row, row_num_datums,
                                tile_dst_ct_offset, dense>(ocb, block_rt_dim, block_c_index,
                                                           output.face_rows(), output.faces(),
                                                           tile_dst_rt_offset, where);
}

/// Starts the hardware up to tilize `icb0` and reduce its columns, with the faces of `icb0`.
template <bool neginf_srcA = true, bool zero_srcA_reduce = false>
void tilizeA_B_reduce_init(std::uint32_t icb0, std::uint32_t icb1_scaler, std::uint32_t block,
                           std::uint32_t ocb, std::uint32_t /*call_line*/ = 0,
                           call_site where = {}) {
  const auto& input = detail::state().buffer("tilizeA_B_reduce_init: icb0", icb0);
  ckernel::tilizeA_B_reduce_init<neginf_srcA, zero_srcA_reduce>(
      icb0, icb1_scaler, block, ocb, input.faces(), input.face_rows(), where);
}

/// Starts the hardware up for a reduction, in the deprecated form that is given the faces.
template <bool neginf_srcA = true, bool zero_srcA_reduce = false>
void tilizeA_B_reduce_init(std::uint32_t icb0, std::uint32_t icb1_scaler, std::uint32_t block,
                           std::uint32_t ocb, std::uint32_t num_faces, std::uint32_t face_r_dim,
                           call_site where = {}) {
  ckernel::tilizeA_B_reduce_init<neginf_srcA, zero_srcA_reduce>(icb0, icb1_scaler, block, ocb,
                                                                num_faces, face_r_dim, where);
}

/// Gives a reduction a new row width and fill. Unless they are given, the faces are those of
/// `icb0`.
template <bool neginf_srcA = false, std::uint32_t reload_srcB = false, bool zero_srcA = false,
          bool zero_srcA_reduce = false>
void llk_unpack_tilizeA_B_init(std::uint32_t icb0, std::uint32_t icb1, std::uint32_t block,
                               std::uint32_t num_faces = 0, std::uint32_t face_r_dim = 0,
                               std::uint32_t /*face_r_dim_b*/ = 0, call_site where = {}) {
  const auto& input = detail::state().buffer("llk_unpack_tilizeA_B_init: icb0", icb0);
  ckernel::llk_unpack_tilizeA_B_init<neginf_srcA, reload_srcB, zero_srcA, zero_srcA_reduce>(
      icb0, icb1, block, num_faces != 0 ? num_faces : input.faces(),
      face_r_dim != 0 ? face_r_dim : input.face_rows(), tilehal::face_height, where);
}

/// Prepares for a reduction after `compute_kernel_hw_startup`, and keeps the packer as it is.
template <bool neginf_srcA = true, bool zero_srcA_reduce = false>
void tilizeA_B_reduce_init(std::uint32_t icb0, std::uint32_t icb1_scaler, std::uint32_t block,
                           call_site where = {}) {
  const detail::watched_call call{"tilizeA_B_reduce_init", where};
  if (auto* w = call.listener()) {
    w->setup.init(detail::routine::pool, icb0);
    w->setup.init_pool_math();
  }
  later_api::llk_unpack_tilizeA_B_init<neginf_srcA, true, false, zero_srcA_reduce>(
      icb0, icb1_scaler, block);
}

/// Offers a block to the math that follows. Unless they are given, the faces are those of its init.
template <bool neginf_srcA = true, std::uint32_t reload_srcB = true, bool zero_srcA = false,
          bool zero_srcA_reduce = false>
void unpack_tilizeA_B_block(std::uint32_t icb0, std::uint32_t icb1, std::uint32_t block,
                            std::uint32_t tile_idx_b, std::uint32_t num_faces = 0,
                            std::uint32_t srca_face_r_dim = 0, call_site where = {}) {
  const detail::watched_call call{"unpack_tilizeA_B_block", where};
  if (auto* w = call.listener())
    detail::pool_steps(*w, icb0, icb1, block);
  const reduce_setup& setup = detail::state().reduce;
  tilehal::require(detail::state().current == detail::operation::reduce, "unpack_tilizeA_B_block",
                   "no tilizeA_B_reduce_init is in force");
  ckernel::unpack_tilizeA_B_block<neginf_srcA, reload_srcB, zero_srcA, zero_srcA_reduce>(
      icb0, icb1, block, tile_idx_b, num_faces != 0 ? num_faces : setup.faces,
      srca_face_r_dim != 0 ? srca_face_r_dim : setup.face_rows);
}

}

/// Prepares for `untilize_block`. On a card it changes no format, and `compute_kernel_hw_startup`
/// comes first.
inline void untilize_init(std::uint32_t icb, call_site where = {}) {
  const detail::watched_call call{"untilize_init", where};
  if (auto* w = call.listener())
    w->setup.init(detail::routine::untilize, icb);
  untilize_init_short(icb);
}

/// Ends a reduction, and leaves the engine ready for plain tile copies from `icb`.
inline void unpack_tilizeA_B_uninit(std::uint32_t icb, call_site where = {}) {
  const detail::watched_call call{"unpack_tilizeA_B_uninit", where};
  if (auto* w = call.listener())
    w->setup.uninit(detail::routine::pool);
  detail::init_input("unpack_tilizeA_B_uninit: icb", icb, detail::unpacking::plain);
}

/// Prepares for `fast_tilize_block`, with Float16_b or Float32 input. Float32 is cut to Tf32, as
/// the vendor's is. An engine has one way to tilize, so this is no faster than `tilize_init`.
inline void fast_tilize_init(std::uint32_t icb, std::uint32_t full_dim, std::uint32_t ocb,
                             std::uint32_t /*call_line*/ = 0, call_site where = {}) {
  const detail::watched_call call{"fast_tilize_init", where};
  if (auto* w = call.listener())
    w->setup.init(detail::routine::fast_tilize, icb, full_dim);
  const data_format input = detail::state().buffer("fast_tilize_init: icb", icb).format;
  tilehal::require(input == data_format::Float16_b || input == data_format::Float32,
                   "fast_tilize_init: icb", "it takes Float16_b or Float32; use tilize_init");
  detail::begin_tilize({"fast_tilize_init: icb", "fast_tilize_init: ocb",
                        "fast_tilize_init: icb and ocb", "fast_tilize_init: full_dim",
                        "fast_tilize_init: full_dim (tiles that both buffers hold)"},
                       icb, full_dim, ocb, true);
}

/// Switches both operands to the format of `icb`, and prepares for `fast_tilize_block`.
inline void fast_tilize_init_with_dt(std::uint32_t icb, std::uint32_t full_dim, std::uint32_t ocb,
                                     call_site where = {}) {
  const detail::watched_call call{"fast_tilize_init_with_dt", where};
  if (auto* w = call.listener()) {
    w->setup.set_format(detail::format_user::srca, icb);
    w->setup.set_format(detail::format_user::srcb, icb);
    w->setup.init(detail::routine::fast_tilize, icb, full_dim);
  }
  fast_tilize_init(icb, full_dim, ocb);
}

/// Turns 32 rows into `block` tiles under `fast_tilize_init`, as `later_api::tilize_block` does.
inline void fast_tilize_block(std::uint32_t icb, std::uint32_t block, std::uint32_t ocb,
                              std::uint32_t input_tile_index = 0,
                              std::uint32_t output_tile_index = 0, call_site where = {}) {
  const detail::watched_call call{"fast_tilize_block", where};
  if (auto* w = call.listener())
    detail::tilize_steps(*w, detail::routine::fast_tilize, icb, block, ocb);
  later_api::tilize_block(icb, block, ocb, input_tile_index, output_tile_index);
}

/// Ends `fast_tilize_init`.
inline void fast_tilize_uninit(std::uint32_t icb, std::uint32_t ocb, std::uint32_t /*full_dim*/ = 0,
                               call_site where = {}) {
  const detail::watched_call call{"fast_tilize_uninit", where};
  if (auto* w = call.listener())
    w->setup.uninit(detail::routine::fast_tilize);
  tilize_uninit(icb, ocb);
}

// The vendor's inits reorder the rows of Blackhole's Dst, and these forms skip that. The engine
// never reorders them, so each is the same as its plain form.

/// Prepares for `fast_tilize_block`. On a Blackhole card it leaves the order of Dst's rows alone.
inline void fast_tilize_init_skip_remap(std::uint32_t icb, std::uint32_t full_dim,
                                        std::uint32_t ocb, std::uint32_t /*call_line*/ = 0,
                                        call_site where = {}) {
  fast_tilize_init(icb, full_dim, ocb, 0, where);
}

/// Switches both operands to the format of `icb`, and prepares for `fast_tilize_block`. On a
/// Blackhole card it leaves the order of Dst's rows alone.
inline void fast_tilize_init_with_dt_skip_remap(std::uint32_t icb, std::uint32_t full_dim,
                                                std::uint32_t ocb, call_site where = {}) {
  fast_tilize_init_with_dt(icb, full_dim, ocb, where);
}

/// Prepares for `pack_untilize_block`, and switches the packer to the format of `ocb`. On a
/// Blackhole card it leaves the order of Dst's rows alone.
template <std::uint32_t block_ct_dim = 8, std::uint32_t full_ct_dim = block_ct_dim>
void pack_untilize_init_skip_remap(std::uint32_t icb, std::uint32_t ocb,
                                   std::uint32_t /*call_line*/ = 0, call_site where = {}) {
  later_api::pack_untilize_init<block_ct_dim, full_ct_dim>(icb, ocb, 0, where);
}

}
}
