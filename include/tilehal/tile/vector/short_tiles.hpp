#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tile/job.hpp>
#include <tilehal/tile/vector/calls.hpp>
#include <tilehal/tile/vector/face_copy.hpp>
#include <tilehal/tile/vector/kernel.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace tilehal::inline TILEHAL_ABI::detail {

/// Converts tiles of up to 4 rows, in a matrix so narrow that a row of them is too little work for
/// a call of a kernel. This takes a band of many rows, and each run goes down a column of faces.
template <direction Way> class short_tile_bands {
public:
  /// Whether bands are quicker than going along each row of tiles. That is slowest where tiles of
  /// 1 or 2 rows are left over after the last whole quad.
  static bool suit(const tile_job& job) {
    const std::size_t row_size = job.shape.columns * job.matrix_datum;
    if (job.shape.tile.height >= 4)
      return job.shape.tile.height == 4 && row_size < 256;
    return row_size < (job.shape.columns % quad_columns == 0 ? 1024 : 4096);
  }

  short_tile_bands(const tile_job& job, kernel convert) : job_(job), convert_(convert) {
    if (tilizing)
      fill_with_padding(job, edge_, smaller(job.shape.rows * job.shape.batch, most_rows) + 1);
  }

  /// Converts a band from row of tiles `first`, and returns how many rows of tiles it had. That is
  /// 0 where fewer than four rows of whole tiles come before `end`, or before a padded row of
  /// tiles.
  std::size_t convert_from(std::size_t first, std::size_t end) {
    const std::size_t height = job_.shape.tile.height;
    std::size_t rows = (end - first) * height;
    if (job_.shape.rows % height != 0)
      rows = smaller(rows, job_.shape.rows - first % job_.matrix_tile_rows * height);
    const std::size_t fitting = band_bytes / (job_.shape.columns * job_.matrix_datum);
    rows = smaller(rows, smaller(fitting + 4, most_rows)) / 4 * 4;
    if (rows != 0)
      convert_band(job_.tile_row(first), rows);
    return rows / height;
  }

private:
  static constexpr bool tilizing = Way == direction::to_tiles;
  static constexpr std::size_t most_rows = 128;
  static constexpr std::size_t band_bytes = 8192; ///< so that a band stays in the first-level cache

  void convert_band(const region& top, std::size_t rows) {
    const tile_shape& tile = job_.shape.tile;
    const std::size_t row_size = face_width * job_.matrix_datum;
    if (tilizing)
      clear_exponents(job_, top.tiles, rows / tile.height * job_.tile_columns);
    kernel_call call = column_by_column_call<Way>(job_, rows / 4);
    const std::size_t whole = call.runs = top.columns / face_width;
    aim<Way>(call, job_, top.matrix, top.tiles);
    // The processor's own prefetcher does not foresee the next band while runs cross this one.
    if (!tilizing || job_.shape.row_pitch < 2 * top.columns)
      call.prefetch =
          reinterpret_cast<std::uintptr_t>(call.from) +
          (tilizing ? rows * job_.pitch : rows / tile.height * job_.tile_columns * job_.tile_size);
    convert_(call);

    // The other columns pass through `edge_`. One that is all padding repeats its first row.
    call.runs = 1;
    call.prefetch = 0;
    for (std::size_t face = whole; face < job_.tile_columns * tile.faces_across(); ++face) {
      const std::size_t size = face == whole ? top.columns % face_width * job_.matrix_datum : 0;
      if (!tilizing && size == 0)
        return;
      const byte_rows staged{edge_ + (size == 0 ? 0 : row_size), size == 0 ? 0 : row_size};
      const byte_rows matrix{top.matrix + whole * row_size, job_.pitch};
      (tilizing ? call.from_strides : call.to_strides) = strides::even(staged.pitch, 0);
      aim<Way>(call, job_, staged.first, top.tiles + face / tile.faces_across() * job_.tile_size,
               face % tile.faces_across() * tile.height);
      if (tilizing && size != 0)
        copy_rows(matrix, staged, rows, size);
      convert_(call);
      if (!tilizing)
        copy_rows(staged, matrix, rows, size);
    }
  }

  const tile_job& job_;
  kernel convert_;
  alignas(64) std::uint8_t edge_[(most_rows + 1) * face_width * sizeof(float)];
};

}
