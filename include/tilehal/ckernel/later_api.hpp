#pragma once

#include <tilehal/ckernel/ckernel.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/tile/layout.hpp>

#include <cstdint>

// The calls of tt-metal after 0.59, whose headers lie under api/compute/. An init's last argument
// is a line number for the vendor's diagnostics. It is ignored, since a failure here names its
// call.
namespace ckernel::inline TILEHAL_ABI {
inline namespace TILEHAL_CKERNEL_BINDING {

/// The calls that kept their names but changed their meaning. The shape of a tile's faces now
/// belongs to its buffer: see `cb_set_faces`.
namespace later_api {

/// Turns 32 rows into `block` tiles. It starts `input_tile_index` tiles into `icb`, a multiple of
/// `block`, and writes from free tile `output_tile_index` of `ocb` on. It does not append.
inline void tilize_block(std::uint32_t icb, std::uint32_t block, std::uint32_t ocb,
                         std::uint32_t input_tile_index = 0, std::uint32_t output_tile_index = 0) {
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
void pack_untilize_dest_init(std::uint32_t ocb, std::uint32_t /*call_line*/ = 0) {
  pack_untilize_dst_init_short(ocb);
}

/// The deprecated form.
template <std::uint32_t block_ct_dim = 8, std::uint32_t full_ct_dim = block_ct_dim,
          bool narrow_row = false, std::uint32_t row_num_datums = tilehal::tile_width,
          bool dense = false>
void pack_untilize_dest_init(std::uint32_t ocb, std::uint32_t face_r_dim, std::uint32_t num_faces,
                             std::uint32_t /*call_line*/ = 0) {
  pack_untilize_dst_init_short(ocb, face_r_dim, num_faces);
}

/// The deprecated form, which needs all six arguments.
template <std::uint32_t block_ct_dim = 8, std::uint32_t full_ct_dim = block_ct_dim,
          bool diagonal = false, bool narrow_row = false,
          std::uint32_t row_num_datums = tilehal::tile_width, std::uint32_t tile_dst_ct_offset = 0,
          bool dense = false>
void pack_untilize_dest(std::uint32_t ocb, std::uint32_t block_rt_dim, std::uint32_t block_c_index,
                        std::uint32_t face_r_dim, std::uint32_t num_faces,
                        std::uint32_t tile_dst_rt_offset) {
  static_assert(!dense, "pack_untilize_dest: dense is outside the scope of tilehal");
  tilehal::require_in_range("pack_untilize_dest: tile_dst_rt_offset", tile_dst_rt_offset, 0, 31);
  pack_untilize_dst<block_ct_dim, full_ct_dim, diagonal, narrow_row, row_num_datums>(
      ocb, block_rt_dim, block_c_index, face_r_dim, num_faces,
      tile_dst_ct_offset + tile_dst_rt_offset);
}

/// As `pack_untilize_dst`, with the faces of `ocb`. The two offsets add up to the first tile of
/// Dst.
template <std::uint32_t block_ct_dim = 8, std::uint32_t full_ct_dim = block_ct_dim,
          bool diagonal = false, bool narrow_row = false,
          std::uint32_t row_num_datums = tilehal::tile_width, std::uint32_t tile_dst_ct_offset = 0,
          bool dense = false>
void pack_untilize_dest(std::uint32_t ocb, std::uint32_t block_rt_dim = 1,
                        std::uint32_t block_c_index = 0, std::uint32_t tile_dst_rt_offset = 0) {
  const auto& output = detail::state().buffer("pack_untilize_dest: ocb", ocb);
  later_api::pack_untilize_dest<block_ct_dim, full_ct_dim, diagonal, narrow_row, row_num_datums,
                                tile_dst_ct_offset, dense>(
      ocb, block_rt_dim, block_c_index, output.face_rows(), output.faces(), tile_dst_rt_offset);
}

/// As in 0.59, with the faces of `icb0`.
template <bool neginf_srcA = true, bool zero_srcA_reduce = false>
void tilizeA_B_reduce_init(std::uint32_t icb0, std::uint32_t icb1_scaler, std::uint32_t block,
                           std::uint32_t ocb, std::uint32_t /*call_line*/ = 0) {
  const auto& input = detail::state().buffer("tilizeA_B_reduce_init: icb0", icb0);
  ckernel::tilizeA_B_reduce_init<neginf_srcA, zero_srcA_reduce>(icb0, icb1_scaler, block, ocb,
                                                                input.faces(), input.face_rows());
}

/// The deprecated form.
template <bool neginf_srcA = true, bool zero_srcA_reduce = false>
void tilizeA_B_reduce_init(std::uint32_t icb0, std::uint32_t icb1_scaler, std::uint32_t block,
                           std::uint32_t ocb, std::uint32_t num_faces, std::uint32_t face_r_dim) {
  ckernel::tilizeA_B_reduce_init<neginf_srcA, zero_srcA_reduce>(icb0, icb1_scaler, block, ocb,
                                                                num_faces, face_r_dim);
}

/// As in 0.59. Unless they are given, the faces are those of `icb0`.
template <bool neginf_srcA = false, std::uint32_t reload_srcB = false, bool zero_srcA = false,
          bool zero_srcA_reduce = false>
void llk_unpack_tilizeA_B_init(std::uint32_t icb0, std::uint32_t icb1, std::uint32_t block,
                               std::uint32_t num_faces = 0, std::uint32_t face_r_dim = 0,
                               std::uint32_t /*face_r_dim_b*/ = 0) {
  const auto& input = detail::state().buffer("llk_unpack_tilizeA_B_init: icb0", icb0);
  ckernel::llk_unpack_tilizeA_B_init<neginf_srcA, reload_srcB, zero_srcA, zero_srcA_reduce>(
      icb0, icb1, block, num_faces != 0 ? num_faces : input.faces(),
      face_r_dim != 0 ? face_r_dim : input.face_rows());
}

/// The form without an output, which keeps the packer as it is.
template <bool neginf_srcA = true, bool zero_srcA_reduce = false>
void tilizeA_B_reduce_init(std::uint32_t icb0, std::uint32_t icb1_scaler, std::uint32_t block) {
  later_api::llk_unpack_tilizeA_B_init<neginf_srcA, true, false, zero_srcA_reduce>(
      icb0, icb1_scaler, block);
}

/// As in 0.59. Unless they are given, the faces are those of its init.
template <bool neginf_srcA = true, std::uint32_t reload_srcB = true, bool zero_srcA = false,
          bool zero_srcA_reduce = false>
void unpack_tilizeA_B_block(std::uint32_t icb0, std::uint32_t icb1, std::uint32_t block,
                            std::uint32_t tile_idx_b, std::uint32_t num_faces = 0,
                            std::uint32_t srca_face_r_dim = 0) {
  const reduce_setup& setup = detail::state().reduce;
  tilehal::require(detail::state().current == detail::operation::reduce, "unpack_tilizeA_B_block",
                   "no tilizeA_B_reduce_init is in force");
  ckernel::unpack_tilizeA_B_block<neginf_srcA, reload_srcB, zero_srcA, zero_srcA_reduce>(
      icb0, icb1, block, tile_idx_b, num_faces != 0 ? num_faces : setup.faces,
      srca_face_r_dim != 0 ? srca_face_r_dim : setup.face_rows);
}

}

inline void tilize_init(std::uint32_t icb, std::uint32_t block, std::uint32_t ocb,
                        std::uint32_t /*call_line*/) {
  tilize_init(icb, block, ocb);
}

template <std::uint32_t block_ct_dim = 8, std::uint32_t full_ct_dim = block_ct_dim>
void pack_untilize_init(std::uint32_t icb, std::uint32_t ocb, std::uint32_t /*call_line*/) {
  pack_untilize_init<block_ct_dim, full_ct_dim>(icb, ocb);
}

/// Ends a reduction, and leaves the engine ready for plain tile copies from `icb`.
inline void unpack_tilizeA_B_uninit(std::uint32_t icb) {
  detail::init_input("unpack_tilizeA_B_uninit: icb", icb, detail::unpacking::plain);
}

/// As `tilize_init`, for Float16_b or Float32 input. Float32 is cut to Tf32, as the vendor's is. An
/// engine has one way to tilize, so this is no faster.
inline void fast_tilize_init(std::uint32_t icb, std::uint32_t full_dim, std::uint32_t ocb,
                             std::uint32_t /*call_line*/ = 0) {
  const data_format input = detail::state().buffer("fast_tilize_init: icb", icb).format;
  tilehal::require(input == data_format::Float16_b || input == data_format::Float32,
                   "fast_tilize_init: icb", "it takes Float16_b or Float32; use tilize_init");
  detail::begin_tilize({"fast_tilize_init: icb", "fast_tilize_init: ocb",
                        "fast_tilize_init: icb and ocb", "fast_tilize_init: full_dim",
                        "fast_tilize_init: full_dim (tiles that both buffers hold)"},
                       icb, full_dim, ocb, true);
}

/// The same: every init sets the formats.
inline void fast_tilize_init_with_dt(std::uint32_t icb, std::uint32_t full_dim, std::uint32_t ocb) {
  fast_tilize_init(icb, full_dim, ocb);
}

/// As `later_api::tilize_block`.
inline void fast_tilize_block(std::uint32_t icb, std::uint32_t block, std::uint32_t ocb,
                              std::uint32_t input_tile_index = 0,
                              std::uint32_t output_tile_index = 0) {
  later_api::tilize_block(icb, block, ocb, input_tile_index, output_tile_index);
}

/// As `tilize_uninit`.
inline void fast_tilize_uninit(std::uint32_t icb, std::uint32_t ocb,
                               std::uint32_t /*full_dim*/ = 0) {
  tilize_uninit(icb, ocb);
}

// The vendor's inits reorder the rows of Blackhole's Dst, and these forms skip that. The engine
// never reorders them, so each is the same as its plain form.

inline void fast_tilize_init_skip_remap(std::uint32_t icb, std::uint32_t full_dim,
                                        std::uint32_t ocb, std::uint32_t /*call_line*/ = 0) {
  fast_tilize_init(icb, full_dim, ocb);
}

inline void fast_tilize_init_with_dt_skip_remap(std::uint32_t icb, std::uint32_t full_dim,
                                                std::uint32_t ocb) {
  fast_tilize_init(icb, full_dim, ocb);
}

template <std::uint32_t block_ct_dim = 8, std::uint32_t full_ct_dim = block_ct_dim>
void pack_untilize_init_skip_remap(std::uint32_t icb, std::uint32_t ocb,
                                   std::uint32_t /*call_line*/ = 0) {
  pack_untilize_init<block_ct_dim, full_ct_dim>(icb, ocb);
}

}
}
