#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tile/job.hpp>
#include <tilehal/tile/vector/calls.hpp>
#include <tilehal/tile/vector/choice.hpp>
#include <tilehal/tile/vector/kernel.hpp>
#include <tilehal/tile/vector/short_tiles.hpp>
#include <tilehal/tile/vector/staging.hpp>
#include <tilehal/tile/vector_path.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace tilehal::inline TILEHAL_ABI::detail {

/// From this many bytes of input and output together, a matrix counts as larger than the cache.
inline constexpr std::size_t large_matrix_bytes = std::size_t{8} << 20;

/// A wide row of tiles is converted in panels of this many columns, which stay in the cache.
inline constexpr std::size_t panel_columns = 1024;

/// Converts rows of tiles with a kernel. It writes the output in address order where it can, so
/// that streaming stores fill whole cache lines: tilize goes face by face, and untilize row by row.
template <direction Way> class vector_walk {
public:
  vector_walk(const tile_job& job, vector_path path, store_policy policy)
      : job_(job), tile_(job.shape.tile), path_(path),
        convert_(kernel_for<Way>(path, tilizing ? job.shape.matrix_format : job.tile_format,
                                 tilizing ? job.tile_format : job.shape.matrix_format, job.rule)),
        large_(job.shape.matrix_bytes() + job.shape.tiled_bytes() >= large_matrix_bytes),
        streaming_(can_stream() && (policy == store_policy::streaming ||
                                    (policy == store_policy::by_size && large_))),
        staged_(job, convert_, transpose_), right_edge_(job, convert_, transpose_) {}

  void convert(std::size_t first, std::size_t end) {
    if (short_tile_bands<Way>::suit(job_))
      convert_short_tiles(first, end);
    else
      for (; first < end; ++first)
        convert_tile_row(job_.tile_row(first));
#if defined(__x86_64__)
    // Without a fence, another thread could see later stores before the streaming ones.
    if (streaming_)
      asm volatile("sfence" ::: "memory");
#endif
  }

private:
  static constexpr bool tilizing = Way == direction::to_tiles;

  [[nodiscard]] bool can_stream() const {
    // Small block tiles are encoded several at once, and so are not written in order.
    const bool in_order = job_.exponents_size == 0 ? tile_.height >= 4 : tile_.faces() == 4;
    if (tilizing)
      return reinterpret_cast<std::uintptr_t>(job_.tiles) % 16 == 0 && in_order;
    return (reinterpret_cast<std::uintptr_t>(job_.matrix) | job_.pitch) % 16 == 0;
  }

  [[gnu::noinline]] void convert_short_tiles(std::size_t first, std::size_t end) {
    short_tile_bands<Way> bands{job_, convert_};
    while (first < end)
      if (const std::size_t done = bands.convert_from(first, end))
        first += done;
      else
        convert_tile_row(job_.tile_row(first++));
  }

  void convert_tile_row(const region& row) {
    const bool faces_are_whole = row.rows == tile_.height && tile_.height >= 4;
    std::size_t done = 0;
    if (tile_.transpose_within_face) {
      if constexpr (tilizing)
        done = faces_are_whole ? tilize_transposed(row) : 0;
      else
        done = untilize_transposed(row);
    } else {
      if (!tilizing || (row.rows == tile_.height && tile_.height < 4))
        done = convert_row_by_row(row);
      else if (faces_are_whole)
        done = convert_crowded_rows(row);
      if (faces_are_whole)
        done = convert_face_by_face(row, done);
    }
    for (; done < job_.tile_columns; ++done) {
      const region tile = job_.tile_of(row, done);
      staged_tiles<Way>& stage = tile.columns == tile_.width ? staged_ : right_edge_;
      if constexpr (tilizing)
        copy_tile(stage.tilize(tile, input_after(row, done)), tile.tiles);
      else
        stage.untilize(tile);
    }
  }

  /// Converts the whole tiles from `first` on, and returns the index of the next tile.
  std::size_t convert_face_by_face(const region& row, std::size_t first) {
    const std::size_t end = whole_tiles_in(row.columns);
    if (first != end)
      convert_faces(by_face_, job_.tile_of(row, first).matrix, row, first, end);
    return end;
  }

  /// Rows that are a multiple of 2048 datums apart crowd into the same sets of the first-level
  /// cache. With datums of 1 or 2 bytes, several faces share a cache line, and each would have to
  /// load it again. So this copies such rows closer together first. Returns the tiles converted.
  std::size_t convert_crowded_rows(const region& row) {
    if (job_.shape.row_pitch % 2048 != 0 || job_.matrix_datum == 4)
      return 0;
    constexpr std::size_t size = 512;
    constexpr std::size_t pitch = size + 64;
    alignas(64) std::uint8_t closer[tile_height * pitch];
    kernel_call by_face = face_by_face_call<Way>(job_, pitch);
    kernel_call gather = copy_call(strides::even(64, job_.pitch), strides::even(64, pitch),
                                   size / 64 / 4, tile_.height);
    gather.to = closer;
    const kernel copy = copy_kernel(data_format::UInt32);
    const std::size_t step = whole_tiles_in(size / job_.matrix_datum);
    std::size_t done = 0;
    for (; done + step <= whole_tiles_in(row.columns); done += step) {
      gather.from = job_.tile_of(row, done).matrix;
      copy(gather);
      convert_faces(by_face, closer, row, done, done + step);
    }
    return done;
  }

  /// Converts tiles `first` up to `end` of a row. The first one's datums are at `matrix`.
  void convert_faces(kernel_call& call, std::uint8_t* matrix, const region& row, std::size_t first,
                     std::size_t end) {
    if (tilizing)
      clear_exponents(job_, row.tiles + first * job_.tile_size, end - first);
    // One call can prefetch only consecutive bytes.
    const std::size_t step = tilizing && large_ && !prefetches_in_order() ? 1 : end - first;
    call.runs = step * tile_.faces();
    call.streaming = tilizing && streaming_;
    for (std::size_t index = first; index < end; index += step) {
      aim<Way>(call, job_, matrix + (index - first) * tile_.width * job_.matrix_datum,
               row.tiles + index * job_.tile_size);
      call.prefetch = input_after(row, index);
      convert_(call);
    }
  }

  /// Converts as many tiles as make whole quads side by side, and returns how many that is.
  std::size_t convert_row_by_row(const region& row) {
    const std::size_t end = row.columns / quad_columns * quad_columns;
    if (tilizing)
      clear_exponents(job_, row.tiles, whole_tiles_in(end));
    by_row_.streaming = streaming_;
    for (std::size_t column = 0; column < end; column += panel_columns) {
      const region panel = job_.tile_of(row, whole_tiles_in(column));
      const std::size_t columns = smaller(end - column, panel_columns);
      const std::size_t panel_size = whole_tiles_in(columns) * job_.tile_size;
      by_row_.quads = columns / quad_columns;
      for (std::uint32_t top = 0; top < row.rows; top += face_height) {
        aim<Way>(by_row_, job_, panel.matrix + top * job_.pitch, panel.tiles,
                 tile_.index(top, 0) / face_width);
        by_row_.runs = smaller(row.rows - top, face_height);
        by_row_.prefetch = tilizing ? 0 : tiles_after(panel, panel_size, top);
        convert_(by_row_);
      }
    }
    return whole_tiles_in(end);
  }

  /// Tilizes the whole tiles of a row, and returns how many there are. Each is transposed into a
  /// buffer, from which the kernel converts it.
  std::size_t tilize_transposed(const region& row) {
    alignas(64) std::uint8_t faces[largest_tile];
    const std::size_t row_size = face_width * job_.matrix_datum;
    const std::size_t end = whole_tiles_in(row.columns);
    kernel_call call = whole_tile_call<Way>(job_);
    call.streaming = streaming_;
    for (std::size_t index = 0; index < end; ++index) {
      const region tile = job_.tile_of(row, index);
      for (std::uint32_t top = 0; top < tile_.height; top += face_height)
        for (std::uint32_t left = 0; left < tile_.width; left += face_width)
          transpose_({tile.matrix + top * job_.pitch + left * job_.matrix_datum, job_.pitch},
                     {faces + tile_.index(top, left) * job_.matrix_datum, row_size});
      aim<Way>(call, job_, faces, tile.tiles);
      call.prefetch = input_after(row, index);
      convert_(call);
    }
    return end;
  }

  /// Untilizes as many tiles as make whole quads side by side, and returns how many that is. Faces
  /// are transposed into a buffer of 16 long rows, so that the matrix is written row by row.
  [[gnu::noinline]] std::size_t untilize_transposed(const region& row) {
    constexpr std::size_t size = 1024;
    constexpr std::size_t pitch = size + 64;
    alignas(64) std::uint8_t rows[face_height * pitch];
    const std::size_t row_size = face_width * job_.matrix_datum;
    const kernel copy = copy_kernel(job_.shape.matrix_format);
    kernel_call scatter =
        copy_call(strides::even(row_size, pitch), strides::even(row_size, job_.pitch), 0, 0);
    scatter.from = rows;
    scatter.streaming = streaming_;
    kernel_call four_faces = four_faces_call<Way>(job_);
    const std::size_t end = row.columns / quad_columns * quad_columns;
    for (std::size_t column = 0, columns = 0; column < end; column += columns) {
      columns = smaller(end - column, size / job_.matrix_datum);
      const region panel = job_.tile_of(row, whole_tiles_in(column));
      const std::size_t panel_size = whole_tiles_in(columns) * job_.tile_size;
      for (std::uint32_t top = 0; top < row.rows; top += face_height) {
        scatter.runs = smaller(row.rows - top, face_height);
        for (std::size_t left = 0; left < columns; left += quad_columns) {
          const std::size_t offset = left * job_.matrix_datum;
          // A store through the cache reads its line first.
          if (large_ && !streaming_)
            for (std::size_t down = top; down < top + scatter.runs; ++down)
              for (std::size_t line = 0; line < 4 * row_size; line += 64)
                __builtin_prefetch(panel.matrix + down * job_.pitch + offset + line);
          untilize_four_faces(four_faces, panel.tiles + whole_tiles_in(left) * job_.tile_size, top,
                              {rows + offset, pitch});
        }
        scatter.to = panel.matrix + top * job_.pitch;
        scatter.quads = columns / quad_columns;
        scatter.prefetch = tiles_after(panel, panel_size, top);
        copy(scatter);
      }
    }
    return whole_tiles_in(end);
  }

  /// Converts and transposes four faces side by side, from row `top` of `tile` and of those after
  /// it.
  void untilize_four_faces(kernel_call& call, std::uint8_t* tile, std::uint32_t top, byte_rows to) {
    alignas(64) std::uint8_t faces[largest_tile];
    const std::size_t row_size = face_width * job_.matrix_datum;
    const bool in_place = job_.only_moves();
    aim<Way>(call, job_, faces, tile, tile_.index(top, 0) / face_width);
    if (!in_place)
      convert_(call);
    std::uint8_t* first = in_place ? call.from : call.to;
    for (const std::size_t start : (in_place ? call.from_strides : call.to_strides).run_starts) {
      transpose_({first + start, row_size}, to);
      to.first += row_size;
    }
  }

  /// What to prefetch while the faces from row `top` of a panel of `size` bytes are untilized.
  [[nodiscard]] std::uintptr_t tiles_after(const region& panel, std::size_t size,
                                           std::uint32_t top) const {
    return large_ ? reinterpret_cast<std::uintptr_t>(panel.tiles) + size + (top == 0 ? 0 : size / 2)
                  : 0;
  }

  /// Whether a row of tiles is small and dense enough to be prefetched whole, in address order.
  [[nodiscard]] bool prefetches_in_order() const {
    return job_.pitch <= 8 * panel_columns && job_.shape.row_pitch < 2 * job_.shape.columns;
  }

  /// What to prefetch while tile `index` is converted. The processor's own prefetcher loses track
  /// of the 32 rows that a tile is read from, so each tile fetches its share of the next panel.
  [[nodiscard]] std::uintptr_t input_after(const region& row, std::size_t index) const {
    if (!tilizing || !large_)
      return 0;
    const auto next_tile_row = reinterpret_cast<std::uintptr_t>(row.matrix) + row.rows * job_.pitch;
    const std::size_t column = index * tile_.width;
    if (prefetches_in_order())
      return next_tile_row + column * tile_.height * job_.matrix_datum;
    const std::size_t next_panel = (column / panel_columns + 1) * panel_columns;
    const std::size_t share = column % panel_columns * tile_.height;
    return (next_panel < row.columns
                ? reinterpret_cast<std::uintptr_t>(row.matrix) + next_panel * job_.matrix_datum
                : next_tile_row) +
           share / panel_columns * job_.pitch + share % panel_columns * job_.matrix_datum;
  }

  [[nodiscard]] std::size_t whole_tiles_in(std::size_t columns) const {
    return tile_.width == tile_width ? columns / tile_width : columns / face_width;
  }

  [[nodiscard]] kernel copy_kernel(data_format format) const {
    return kernel_for<Way>(path_, format, format, number_rule::standard);
  }

  void copy_tile(std::uint8_t* from, std::uint8_t* to) {
    if (!streaming_) {
      std::memcpy(to, from, job_.tile_size);
      return;
    }
    stream_tile_.from = from;
    stream_tile_.to = to;
    stream_tile_.streaming = true;
    copy_bytes_(stream_tile_);
  }

  const tile_job& job_;
  const tile_shape tile_;
  const vector_path path_;
  const kernel convert_;
  const face_transposer transpose_ = transposer_for<Way>(job_.matrix_datum);
  const bool large_;
  const bool streaming_;
  const kernel copy_bytes_ = tilizing && streaming_ ? copy_kernel(data_format::UInt8) : nullptr;
  kernel_call by_face_ = face_by_face_call<Way>(job_, job_.pitch);
  kernel_call by_row_ = row_by_row_call<Way>(job_);
  kernel_call stream_tile_ =
      copy_call(strides::even(16, 0), strides::even(16, 0), job_.tile_size / 64, 1);
  staged_tiles<Way> staged_;
  staged_tiles<Way> right_edge_; ///< apart from the others, so that its padding is made only once
};

}
