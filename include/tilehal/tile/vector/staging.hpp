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

/// The bytes of the largest tile.
inline constexpr std::size_t largest_tile = tile_bytes(data_format::Float32);

/// Converts the tiles that a kernel cannot reach in place: those that the matrix does not fill, and
/// those with transposed faces. Their datums pass through a buffer that is laid out as the tile is,
/// but in the matrix's format.
template <direction Way> class staged_tiles {
public:
  staged_tiles(const tile_job& job, kernel convert, face_transposer transpose)
      : job_(job), convert_(convert), transpose_(transpose) {}

  /// Tilizes one tile, and returns the result, which lasts until the next call.
  std::uint8_t* tilize(const region& tile, std::uintptr_t prefetch) {
    // The padding, and the faces that hold nothing else, last until a tile of another size comes.
    if (tile.rows != rows_ || tile.columns != columns_) {
      start_from_padding();
      select_faces(job_.shape.tile.height, job_.shape.tile.width);
      aim<Way>(call_, job_, datums_, converted_);
      convert_(call_);
      select_faces(tile.rows, tile.columns);
    }
    move_faces(tile);
    aim<Way>(call_, job_, datums_, converted_);
    call_.prefetch = prefetch;
    convert_(call_);
    return converted_;
  }

  void untilize(const region& tile) {
    if (tile.rows != rows_ || tile.columns != columns_)
      select_faces(tile.rows, tile.columns);
    std::uint8_t* source = tile.tiles;
    // A kernel reads whole quads, so it would read past the end of a tile that is less than one.
    if (job_.shape.tile.face_rows() < 4) {
      std::memset(converted_, 0, sizeof(float) * face_width * 4);
      std::memcpy(converted_, source, job_.tile_size);
      source = converted_;
    }
    aim<Way>(call_, job_, datums_, source);
    convert_(call_);
    move_faces(tile);
  }

private:
  [[nodiscard]] std::size_t row_size() const { return face_width * job_.matrix_datum; }

  void start_from_padding() {
    const std::size_t rows = job_.shape.tile.face_rows();
    fill_with_padding(job_, datums_, rows);
    // Rows of zeros complete the quad of a very small tile, and give the zeros after its exponents.
    std::memset(datums_ + rows * row_size(), 0, (4 - smaller(rows, 4)) * row_size());
    std::memset(converted_, 0, job_.exponents_size);
  }

  /// Makes `call_` convert the faces that hold some of a tile's first `rows` and `columns`.
  void select_faces(std::size_t rows, std::size_t columns) {
    const tile_shape& shape = job_.shape.tile;
    strides matrix = strides::even(row_size(), 0);
    strides datums = strides::even(job_.face_row_size, 0);
    strides exponents = strides::even(1, 0);
    std::size_t faces = 0;
    for (std::uint32_t down = 0; down * std::size_t{face_height} < rows; ++down)
      for (std::uint32_t across = 0; across * std::size_t{face_width} < columns; ++across) {
        const std::size_t first = std::size_t{shape.face_index(down, across)} * shape.face_height();
        matrix.run_starts[faces] = first * row_size();
        datums.run_starts[faces] = first * job_.face_row_size;
        exponents.run_starts[faces++] = first;
      }
    // Faces of one or two rows all fit in one quad.
    call_ = call_between<Way>(job_, matrix, datums, exponents, (shape.face_height() + 3) / 4);
    call_.runs = shape.face_height() < 4 ? 1 : faces;
    rows_ = rows;
    columns_ = columns;
  }

  /// Copies a tile's datums from the matrix to `datums_`, or back.
  void move_faces(const region& tile) {
    constexpr bool tilizing = Way == direction::to_tiles;
    const tile_shape& shape = job_.shape.tile;
    for (std::uint32_t top = 0; top < tile.rows; top += face_height)
      for (std::uint32_t left = 0; left < tile.columns; left += face_width) {
        const std::size_t rows = smaller(tile.rows - top, face_height);
        const std::size_t columns = smaller(tile.columns - left, face_width);
        const byte_rows matrix{tile.matrix + top * job_.pitch + left * job_.matrix_datum,
                               job_.pitch};
        const byte_rows face{datums_ + shape.index(top, left) * job_.matrix_datum, row_size()};
        if (!shape.transpose_within_face)
          copy_rows(tilizing ? matrix : face, tilizing ? face : matrix, rows,
                    columns * job_.matrix_datum);
        else if (tilizing)
          transpose_face(transpose_, matrix, face, rows, columns, job_.matrix_datum);
        else
          transpose_face(transpose_, face, matrix, columns, rows, job_.matrix_datum);
      }
  }

  const tile_job& job_;
  kernel convert_;
  face_transposer transpose_;
  kernel_call call_{};
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  alignas(64) std::uint8_t datums_[largest_tile];
  alignas(64) std::uint8_t converted_[largest_tile];
};

}
