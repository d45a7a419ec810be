#pragma once

#include <tilehal/ckernel/call_site.hpp>
#include <tilehal/ckernel/detail/binding.hpp>
#include <tilehal/ckernel/detail/errors.hpp>
#include <tilehal/ckernel/dst.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/tile/format.hpp>
#include <tilehal/tile/layout.hpp>

#include <cstdint>

namespace ckernel::inline TILEHAL_ABI {

/// The direction of a reduction. Tilizing pairs with `REDUCE_COL` alone.
enum class ReduceDim : std::uint8_t { REDUCE_ROW, REDUCE_COL, REDUCE_SCALAR };

namespace detail {

/// The type of a reduction for which none was named.
inline constexpr PoolType no_pool_type{0xFF};

constexpr face_fill fill_of(bool most_negative, bool zero) {
  if (most_negative)
    return face_fill::most_negative;
  return zero ? face_fill::zero : face_fill::none;
}

/// The bytes that one tile takes of each input row.
constexpr std::uint32_t tile_row_bytes(data_format format, std::uint32_t faces) {
  return (faces == 1 ? tilehal::face_width : tilehal::tile_width) * tilehal::datum_bytes(format);
}

/// The offset of a face's first datum in a block. The lower faces always start at row 16.
constexpr std::uint32_t face_offset(const reduce_setup& setup, std::uint32_t tile,
                                    std::uint32_t face) {
  return tile * tile_row_bytes(setup.formats.input, setup.faces) +
         face % 2 * tile_row_bytes(setup.formats.input, 1) +
         face / 2 * tilehal::face_height * setup.row_pitch;
}

/// The bytes from a block's first datum to the end of its last.
constexpr std::uint32_t block_bytes(const reduce_setup& setup, std::uint32_t block) {
  return face_offset(setup, block - 1, setup.faces - 1) + (setup.face_rows - 1) * setup.row_pitch +
         tile_row_bytes(setup.formats.input, 1);
}

/// The vendor's steps for unpacking a block to be reduced.
inline void pool_steps(watcher& w, std::uint32_t icb0, std::uint32_t icb1, std::uint32_t block) {
  w.setup.unpack(routine::pool, icb0, block);
  w.setup.unpack_scaler(icb1);
  w.pages.use_scaler(icb0, icb1);
}

inline namespace TILEHAL_CKERNEL_BINDING {

/// How the errors of a reduction's init name it, and its arguments.
struct reduce_names {
  const char* call;
  const char* input;
  const char* scaler;
  const char* formats;
  const char* block;
  const char* faces;
  const char* rows;
};

/// Checks an init's arguments, and returns what the engine is to be set to.
inline reduce_setup plan_reduce(const reduce_names& names, std::uint32_t icb0, std::uint32_t icb1,
                                std::uint32_t block, data_format output, std::uint32_t faces,
                                std::uint32_t rows, face_fill fill) {
  auto& part = dst(names.call);
  const circular_buffer& input = state().buffer(names.input, icb0);
  const circular_buffer& scaler = state().buffer(names.scaler, icb1);
  tilehal::require_in_range(names.faces, faces, 1, tilehal::faces_per_tile);
  tilehal::require_in_range(names.rows, rows, 1, tilehal::face_height);
  const format_pair formats{input.format, output};
  const auto reduces = [&](format_pair f) { return part.reduce_tiles(f, f.input) != 0; };
  require_or(reduces(formats), [&] { fail_conversion(names.formats, formats, reduces); });
  const std::uint32_t tiles = part.reduce_tiles(formats, scaler.format);
  tilehal::require(tiles != 0, names.scaler,
                   "the engine cannot pair this format with that of icb0");
  tilehal::require_in_range(names.block, block, 1, tiles);
  return {formats, block * tile_row_bytes(input.format, faces), faces, rows, fill};
}

/// Makes a planned reduction the init in force.
inline void enter_reduce(const reduce_setup& setup, std::uint32_t icb1, std::uint32_t block) {
  kernel_state& kernel = state();
  kernel.leave_operation();
  dst("tilizeA_B_reduce_init").begin_reduce(setup);
  kernel.current = operation::reduce;
  kernel.formats = setup.formats;
  kernel.scaler_format = kernel.buffers[icb1].format;
  kernel.block = block;
  kernel.reduce = setup;
}

inline void begin_reduce(std::uint32_t icb0, std::uint32_t icb1, std::uint32_t block,
                         std::uint32_t ocb, std::uint32_t faces, std::uint32_t rows,
                         face_fill fill) {
  dst("tilizeA_B_reduce_init");
  kernel_state& kernel = state();
  const circular_buffer& output = kernel.buffer("tilizeA_B_reduce_init: ocb", ocb);
  const reduce_setup setup = plan_reduce(
      {"tilizeA_B_reduce_init", "tilizeA_B_reduce_init: icb0", "tilizeA_B_reduce_init: icb1_scaler",
       "tilizeA_B_reduce_init: icb0 and ocb", "tilizeA_B_reduce_init: block (tiles that Dst holds)",
       "tilizeA_B_reduce_init: num_faces", "tilizeA_B_reduce_init: face_r_dim"},
      icb0, icb1, block, output.format, faces, rows, fill);
  watch_route(kernel.buffers[icb0], output);
  watch_route(kernel.buffers[icb1], output);
  require_apart("tilizeA_B_reduce_init: icb0 and ocb", kernel.buffers[icb0], output);
  require_apart("tilizeA_B_reduce_init: icb1_scaler and ocb", kernel.buffers[icb1], output);
  enter_reduce(setup, icb1, block);
}

/// Gives a reduction a new shape, with the packer's format and mode kept.
inline void reshape_reduce(std::uint32_t icb0, std::uint32_t icb1, std::uint32_t block,
                           std::uint32_t faces, std::uint32_t rows, face_fill fill) {
  const char* call = "llk_unpack_tilizeA_B_init";
  kernel_state& kernel = state();
  tilehal::require(kernel.current != operation::none, call,
                   "no init is in force, so the output's format is not known");
  tilehal::require(kernel.pending.faces_left == 0, call,
                   "the block before it still lacks its math");
  const reduce_setup setup =
      plan_reduce({call, "llk_unpack_tilizeA_B_init: icb0", "llk_unpack_tilizeA_B_init: icb1", call,
                   "llk_unpack_tilizeA_B_init: block (tiles that Dst holds)",
                   "llk_unpack_tilizeA_B_init: num_faces", "llk_unpack_tilizeA_B_init: face_r_dim"},
                  icb0, icb1, block, kernel.formats.output, faces, rows, fill);
  const bool packs_rows = kernel.modes.packs_rows;
  enter_reduce(setup, icb1, block);
  kernel.modes.packs_rows = packs_rows;
}

/// The address of tile `index` of the second operand, of which `bytes` will be read.
inline std::uint32_t operand_address(const circular_buffer& operand, std::uint32_t index,
                                     std::uint32_t bytes) {
  const std::uint32_t tile = operand.tile_step;
  const std::uint32_t step = operand.page_bytes < tile ? operand.page_bytes : tile;
  watch_read(operand, std::uint64_t{index} * step, std::uint64_t{index} * step + bytes);
  tilehal::require(operand.filled != 0, "unpack_tilizeA_B_block: icb1", "no tile is waiting");
  tilehal::require_in_range("unpack_tilizeA_B_block: tile_idx_b", index, 0,
                            operand.filled / step - 1);
  return operand.input_at("unpack_tilizeA_B_block: icb1", index * step, bytes);
}

inline void accept_block(std::uint32_t icb0, std::uint32_t icb1, std::uint32_t block,
                         std::uint32_t index, std::uint32_t faces, std::uint32_t rows,
                         face_fill fill, bool same_operand, bool whole_tile) {
  dst("unpack_tilizeA_B_block");
  kernel_state& kernel = state();
  const reduce_setup& setup = kernel.reduce;
  const circular_buffer& input = kernel.buffer("unpack_tilizeA_B_block: icb0", icb0);
  const circular_buffer& operand = kernel.buffer("unpack_tilizeA_B_block: icb1", icb1);
  tilehal::require_in_range("unpack_tilizeA_B_block: num_faces", faces, 1, tilehal::faces_per_tile);
  tilehal::require_in_range("unpack_tilizeA_B_block: srca_face_r_dim", rows, 1,
                            tilehal::face_height);
  tilehal::require(kernel.current == operation::reduce, "unpack_tilizeA_B_block",
                   "no tilizeA_B_reduce_init is in force");
  tilehal::require(kernel.pending.faces_left == 0, "unpack_tilizeA_B_block",
                   "the block before it still lacks its math");
  tilehal::require_in_range("unpack_tilizeA_B_block: block", block, 1, kernel.block);
  tilehal::require_in_range("unpack_tilizeA_B_block: num_faces (as in its init)", faces,
                            setup.faces, setup.faces);
  tilehal::require_in_range("unpack_tilizeA_B_block: srca_face_r_dim (as in its init)", rows,
                            setup.face_rows, setup.face_rows);
  tilehal::require(fill == setup.fill, "unpack_tilizeA_B_block: neginf_srcA and zero_srcA_reduce",
                   "the fill differs from that of its init");
  require_format("unpack_tilizeA_B_block: icb0", input.format, kernel.formats.input);
  require_format("unpack_tilizeA_B_block: icb1", operand.format, kernel.scaler_format);

  const std::uint32_t operand_datums = (same_operand ? 0 : faces - 1) * tilehal::face_datums +
                                       (whole_tile ? tilehal::face_datums : tilehal::face_width);
  watch_read(input, 0, block_bytes(setup, block));
  const std::uint32_t source =
      input.input_at("unpack_tilizeA_B_block: icb0", 0, block_bytes(setup, block));
  const std::uint32_t second =
      operand_address(operand, index, operand_datums * tilehal::datum_bytes(operand.format));
  kernel.pending = {
      .faces_left = block * faces,
      .source = source,
      .operand = second,
      .claims = {{&input, input.pushed, input.room()}, {&operand, operand.pushed, operand.room()}},
      .same_operand = same_operand,
      .whole_tile = whole_tile};
}

inline void require_pending(const char* call) {
  const pending_block& pending = state().pending;
  tilehal::require(pending.faces_left != 0, call,
                   "it would wait for ever: unpack_tilizeA_B_block has left it no tile");
  tilehal::require(pending.claims[0].intact() && pending.claims[1].intact(), call,
                   "the block's pages were popped and filled again before its math");
}

/// Unpacks the next face of the pending block, and gives its number within the tile.
inline std::uint32_t unpack_face() {
  kernel_state& kernel = state();
  pending_block& pending = kernel.pending;
  const std::uint32_t tile = pending.faces_done / kernel.reduce.faces;
  const std::uint32_t face = pending.faces_done % kernel.reduce.faces;
  dst("unpack_tilizeA_B_block")
      .unpack({pending.source + face_offset(kernel.reduce, tile, face), pending.operand, face,
               pending.same_operand, pending.whole_tile});
  ++pending.faces_done;
  --pending.faces_left;
  return face;
}

inline void reduce_tile(PoolType type, std::uint32_t tile, std::uint32_t faces) {
  const dst_layout layout = acquired_layout("reduce_tile_math");
  kernel_state& kernel = state();
  tilehal::require_in_range("reduce_tile_math: idst", tile, 0, layout.tiles - 1);
  require_pending("reduce_tile_math");
  tilehal::require_in_range("reduce_tile_math: num_faces (as in its init)", faces,
                            kernel.reduce.faces, kernel.reduce.faces);
  tilehal::require(!kernel.pending.whole_tile, "reduce_tile_math",
                   "a block unpacked with zero_srcA is for whole-tile math");
  tilehal::require(kernel.pending.faces_done % faces == 0, "reduce_tile_math",
                   "unpack_next has taken a part of this tile");
  kernel.dst.require_readable("reduce_tile_math", layout, tile);
  kernel.dst.write(layout, tile);
  auto& part = dst("reduce_tile_math");
  for (std::uint32_t i = 0; i < faces; ++i)
    part.reduce_face(type, tile, unpack_face());
}

}
}

inline namespace TILEHAL_CKERNEL_BINDING {

/// Prepares to tilize `icb0` and reduce its columns. An input row is `block` tiles wide: 32 datums
/// each, or 16 with one face. Rows `face_r_dim` to 15 of each face are filled with the most
/// negative value, or else with zero, or else left as they were.
template <bool neginf_srcA = true, bool zero_srcA_reduce = false>
void tilizeA_B_reduce_init(std::uint32_t icb0, std::uint32_t icb1_scaler, std::uint32_t block,
                           std::uint32_t ocb, std::uint32_t num_faces = 4,
                           std::uint32_t face_r_dim = 16, call_site where = {}) {
  const detail::watched_call call{"tilizeA_B_reduce_init", where};
  if (auto* w = call.listener()) {
    w->setup.start_up(icb0, icb1_scaler, ocb);
    w->setup.init(detail::routine::pool, icb0);
    w->setup.init_pool_math();
  }
  detail::begin_reduce(icb0, icb1_scaler, block, ocb, num_faces, face_r_dim,
                       detail::fill_of(neginf_srcA, zero_srcA_reduce));
}

/// Gives a reduction a new row width, faces and fill. Dst and the packer stay as they are.
/// `reload_srcB`, `zero_srcA` and the rows of the second operand follow from each block's own call.
template <bool neginf_srcA = false, std::uint32_t reload_srcB = false, bool zero_srcA = false,
          bool zero_srcA_reduce = false>
void llk_unpack_tilizeA_B_init(std::uint32_t icb0, std::uint32_t icb1, std::uint32_t block,
                               std::uint32_t num_faces = 4, std::uint32_t face_r_dim = 16,
                               std::uint32_t /*face_r_dim_b*/ = 16, call_site where = {}) {
  const detail::watched_call call{"llk_unpack_tilizeA_B_init", where};
  if (auto* w = call.listener())
    w->setup.init(detail::routine::pool, icb0);
  detail::reshape_reduce(icb0, icb1, block, num_faces, face_r_dim,
                         detail::fill_of(neginf_srcA, zero_srcA_reduce));
}

/// Offers the first `block` tiles of the rows at the front of `icb0` to the math that follows, each
/// with tile `tile_idx_b` of `icb1`. The fill, faces and rows must be init's, and the rows keep
/// init's width. `reload_srcB` pairs every face with face 0 of that tile, and not with its own.
/// `zero_srcA` offers whole tiles, filled with zero, in place of single faces.
template <bool neginf_srcA = true, std::uint32_t reload_srcB = true, bool zero_srcA = false,
          bool zero_srcA_reduce = false>
void unpack_tilizeA_B_block(std::uint32_t icb0, std::uint32_t icb1, std::uint32_t block,
                            std::uint32_t tile_idx_b, std::uint32_t num_faces = 4,
                            std::uint32_t srca_face_r_dim = 16, call_site where = {}) {
  const detail::watched_call call{"unpack_tilizeA_B_block", where};
  if (auto* w = call.listener())
    detail::pool_steps(*w, icb0, icb1, block);
  detail::accept_block(icb0, icb1, block, tile_idx_b, num_faces, srca_face_r_dim,
                       detail::fill_of(neginf_srcA, zero_srcA_reduce), reload_srcB != 0, zero_srcA);
}

/// Reduces the columns of the block's next tile into row 0 of tile `idst`, together with what is
/// there. The macros REDUCE_OP and REDUCE_DIM, where defined, are the defaults.
#if defined(REDUCE_OP) && defined(REDUCE_DIM)
template <PoolType reduce_type = REDUCE_OP, ReduceDim reduce_dim = REDUCE_DIM>
#elif defined(REDUCE_OP)
template <PoolType reduce_type = REDUCE_OP, ReduceDim reduce_dim = ReduceDim::REDUCE_COL>
#else
template <PoolType reduce_type = detail::no_pool_type, ReduceDim reduce_dim = ReduceDim::REDUCE_COL>
#endif
void reduce_tile_math(std::uint32_t idst, std::uint32_t num_faces = 4, call_site where = {}) {
  const detail::watched_call call{"reduce_tile_math", where};
  if (auto* w = call.listener()) {
    w->setup.pool_math();
    w->dst.write(idst);
  }
  static_assert(reduce_type != detail::no_pool_type,
                "reduce_tile_math: define REDUCE_OP, as PoolType::MAX or PoolType::SUM");
  static_assert(reduce_dim == ReduceDim::REDUCE_COL, "reduce_tile_math: only columns are reduced");
  detail::reduce_tile(reduce_type, idst, num_faces);
}

/// For math of your own in place of `reduce_tile_math`: unpacks the block's next face, or with
/// `zero_srcA` its next tile. Push the math that releases it before calling again. The vendor has
/// no such call.
inline void unpack_next(call_site where = {}) {
  const detail::watched_call call{"unpack_next", where};
  if (auto* w = call.listener()) {
    w->setup.pool_math(true);
    w->dst.write_any();
  }
  detail::dst("unpack_next");
  detail::require_pending("unpack_next");
  auto& kernel = detail::state();
  kernel.dst = {}; // the caller's math may write any tile
  for (auto n = kernel.pending.whole_tile ? kernel.reduce.faces : 1; n != 0; --n)
    detail::unpack_face();
}

}
}
