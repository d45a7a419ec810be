#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tile/format.hpp>
#include <tilehal/tile/layout.hpp>

#include <concepts>
#include <cstdint>

// What the ckernel calls ask of the hardware. The calls check every argument first, so an engine
// gets only jobs that lie in its memory, are aligned, and keep to the limits that it states.
// Addresses are in bytes, in the engine's own memory.
namespace ckernel::inline TILEHAL_ABI {

using tilehal::data_format;

/// Where an engine's buffers may lie.
struct memory_limits {
  std::uint32_t first = 0;
  std::uint32_t end = 0;       ///< one past the last byte
  std::uint32_t alignment = 1; ///< of addresses and page sizes; a power of two
};

/// The formats that an operation reads and writes.
struct alignas(2) format_pair {
  data_format input = data_format::Float32;
  data_format output = data_format::Float32;

  friend constexpr bool operator==(format_pair, format_pair) = default;
};

/// Turns 32 rows of 32 * `block` datums at `source` into `block` tiles at `destination`.
struct tilize_job {
  format_pair formats;       ///< as given to `begin_tilize`
  std::uint32_t block;       ///< at most the one given to `begin_tilize`
  std::uint32_t source;      ///< the rows follow each other with no gap
  std::uint32_t destination; ///< shares no byte with the source
};

/// An engine that can tilize.
///   memory()             where buffers may lie
///   max_block(formats)   the largest block; 0 if the engine cannot convert these formats
///   begin_tilize(f, n)   prepares for jobs of up to n tiles, whatever ran before
///   tilize(job)          returns once the tiles are in memory, and fails on a timeout
///   end_tilize(next)     undoes `begin_tilize`; `next` is what plain tile copies will use
/// It may also have:
///   move_pages(id)            called when a kernel would wait on that buffer
///   read_word(address)        four bytes of its memory, for `read_tile_value`
///   begin_tf32_tilize(f, n)   as `begin_tilize`, but Float32 input is cut to Tf32
template <class E>
concept tilize_engine =
    requires(E& engine, format_pair formats, std::uint32_t block, const tilize_job& job) {
      { engine.memory() } -> std::same_as<memory_limits>;
      { engine.max_block(formats) } -> std::same_as<std::uint32_t>;
      engine.begin_tilize(formats, block);
      engine.tilize(job);
      engine.end_tilize(formats);
    };

/// How a reduction combines a column. An average is a sum whose scaler is 1 / count.
enum class PoolType : std::uint8_t { SUM, AVG, MAX };

/// What the rows of a face hold where no input row lands.
enum class face_fill : std::uint8_t { none, zero, most_negative };

/// The shape of the input of a reduction.
struct reduce_setup {
  format_pair formats;
  std::uint32_t row_pitch = 0; ///< bytes from one input row to the next
  std::uint32_t faces = 0;     ///< of each tile, 1 to 4
  std::uint32_t face_rows = 0; ///< 1 to 16
  face_fill fill = face_fill::none;
};

/// Brings one face of input, and its part of the second operand, towards the matrix unit.
struct unpack_job {
  std::uint32_t source;  ///< the face's first datum
  std::uint32_t operand; ///< the tile of the second operand
  std::uint32_t face;    ///< 0 to 3, in order within a tile
  bool same_operand;     ///< every face pairs with face 0 of the operand, and not with its own
  bool whole_tile;       ///< a tile's faces go over together, after the last, with zero fill
};

/// Writes rows of `tiles` tiles of Dst, side by side, to `destination`.
struct pack_rows_job {
  std::uint32_t first_tile;
  std::uint32_t tiles;
  std::uint32_t datums;    ///< what a row takes from each tile: 8, 16, 24 or 32
  std::uint32_t face_rows; ///< the rows that each face gives, 1 to 16
  std::uint32_t rows;      ///< `face_rows`, or twice that with the lower faces
  std::uint32_t destination;
  std::uint32_t row_pitch; ///< bytes from one output row to the next

  /// The row of a tile, 0 to 31, that output row `row` comes from.
  [[nodiscard]] constexpr std::uint32_t row_in_tile(std::uint32_t row) const {
    return row / face_rows * tilehal::face_height + row % face_rows;
  }
};

/// What a copy into Dst does to a tile.
enum class transposition : std::uint32_t {
  none,
  faces, ///< exchanges the top right face with the bottom left, and leaves each face as it is
  whole, ///< exchanges rows with columns
};

/// An engine that also has Tensix's destination register, Dst, and can reduce into it. A call that
/// reads or writes memory returns when it is done with that memory.
///   dst_tiles(formats)          how many tiles Dst holds in a plain copy; at most 32
///   reduce_tiles(f, scaler)     the same in a reduction; 0 if it cannot use these formats
///   begin_copy, begin_reduce    prepare, whatever ran before, and leave Dst as it is
///   clear_dst()                 empties Dst
///   copy_tile(source, tile)     a tile from memory into Dst
///   unpack(job)                 its math is pushed before the next `unpack`
///   reduce_face(type, tile, f)  the math for the face just unpacked
///   pack_tile(tile, address), pack_rows(job)   from Dst into memory
/// It may also have:
///   can_transpose(f, how), begin_transpose(f, how)   as `begin_copy`; `copy_tile` then transposes
template <class E>
concept dst_engine =
    tilize_engine<E> &&
    requires(E& engine, format_pair formats, std::uint32_t number, const reduce_setup& setup,
             const unpack_job& face, const pack_rows_job& rows) {
      { engine.dst_tiles(formats) } -> std::same_as<std::uint32_t>;
      { engine.reduce_tiles(formats, data_format{}) } -> std::same_as<std::uint32_t>;
      engine.begin_copy(formats);
      engine.begin_reduce(setup);
      engine.clear_dst();
      engine.copy_tile(number, number);
      engine.unpack(face);
      engine.reduce_face(PoolType::MAX, number, number);
      engine.pack_tile(number, number);
      engine.pack_rows(rows);
    };

/// Turns `block` tiles at `source` into 32 rows at `destination`.
struct untilize_job {
  format_pair formats;       ///< as given to the last `begin_untilize` or `begin_copy`
  std::uint32_t block;       ///< at most the one given to `begin_untilize`
  std::uint32_t source;      ///< the tiles follow each other with no gap
  std::uint32_t destination; ///< the first datum of row 0
  std::uint32_t row_pitch;   ///< bytes, a whole number of tiles' widths; the gaps stay untouched
};

/// An engine that can also untilize.
///   max_untilize_block(formats)   the largest block; 0 if it cannot convert these formats
///   begin_untilize(f, n)          prepares for jobs of up to n tiles, whatever ran before, and
///                                 `end_tilize` undoes it. With Dst, `begin_copy` takes its place
///   untilize(job)                 returns once the rows are in memory. It may overwrite Dst
template <class E>
concept untilize_engine =
    tilize_engine<E> && requires(E& engine, format_pair formats, const untilize_job& job) {
      { engine.max_untilize_block(formats) } -> std::same_as<std::uint32_t>;
      engine.untilize(job);
    } && (dst_engine<E> || requires(E& engine) { engine.begin_untilize(format_pair{}, 1U); });

}
