#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tile/plain.hpp>
#include <tilehal/tile/vector/avx2.hpp>
#include <tilehal/tile/vector/avx512.hpp>
#include <tilehal/tile/vector/neon.hpp>
#include <tilehal/tile/vector/panel.hpp>
#include <tilehal/tile/vector_path.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>

namespace tilehal::inline TILEHAL_ABI::detail {

/// From this many bytes of input and output together, `store_policy::by_size` streams.
inline constexpr std::size_t streaming_threshold = std::size_t{8} << 20;

/// The bytes of one matrix row that a panel covers.
inline constexpr std::size_t panel_row_bytes = 4096;

enum class direction : bool { to_tiles, from_tiles };

/// The vector task that does a job's work, if one does.
inline std::optional<panel_task> task_for(const tile_job& job, direction way) {
  const bool tilizing = way == direction::to_tiles;
  if (job.convert == unchanged) {
    const auto first =
        static_cast<std::size_t>(tilizing ? panel_task::tilize1 : panel_task::untilize1);
    return static_cast<panel_task>(first + job.matrix_datum / 2);
  }
  if (tilizing && job.shape.tile_format == data_format::Bfp8_b)
    return job.matrix_datum == 4 ? panel_task::float32_to_bfp8_b : panel_task::float16_b_to_bfp8_b;
  if (tilizing && job.convert == round_to_float16_b)
    return panel_task::float32_to_float16_b;
  return std::nullopt;
}

/// Cuts tile rows into panels for a vector path.
class panel_walk {
public:
  panel_walk(const tile_job& job, direction way, panel_task task, vector_path path,
             store_policy policy)
      : job_(job), tilizing_(way == direction::to_tiles), task_(task), path_(path),
        large_(job.shape.matrix_bytes() + job.shape.tiled_bytes() >= streaming_threshold),
        whole_rows_(job.shape.rows / tile_height), whole_columns_(job.shape.columns / tile_width) {
    if (task == panel_task::untilize1)
      whole_columns_ -= whole_columns_ % 2;
    const std::size_t alignment =
        reinterpret_cast<std::uintptr_t>(job.to) | (tilizing_ ? 0 : job.pitch);
    if (policy == store_policy::streaming || (policy == store_policy::by_size && large_))
      store_ = alignment % 64 == 0   ? store_kind::streamed64
               : alignment % 16 == 0 ? store_kind::streamed16
                                     : store_kind::cached;
  }

  void convert(std::size_t first_row, std::size_t end_row) const {
    for (std::size_t row = first_row; row < end_row; ++row) {
      const std::size_t whole = row < whole_rows_ ? whole_columns_ : 0;
      for (std::size_t column = 0; column < whole; column += panel_tiles(column))
        convert_whole(row, column, end_row);
      for (std::size_t column = whole; column < job_.shape.tile_columns(); ++column)
        if (tilizing_)
          tilize_edge(row, column);
        else
          plain_untilize(job_, row, column);
    }
#if defined(__x86_64__)
    // Streaming stores are not ordered with the ones that tell another thread of them.
    if (store_ != store_kind::cached)
      _mm_sfence();
#endif
  }

private:
  [[nodiscard]] std::size_t panel_tiles(std::size_t column) const {
    const std::size_t most = panel_row_bytes / (tile_width * job_.matrix_datum);
    return whole_columns_ - column < most ? whole_columns_ - column : most;
  }

  [[nodiscard]] std::size_t offset(bool in_tiles, std::size_t row, std::size_t column) const {
    return in_tiles ? job_.tile_offset(row, column)
                    : job_.matrix_offset(row * tile_height, column * tile_width);
  }

  [[nodiscard]] lookahead input_of(std::size_t row, std::size_t column) const {
    const std::uint8_t* from = job_.from + offset(!tilizing_, row, column);
    const std::size_t row_bytes = panel_tiles(column) * tile_width * job_.matrix_datum;
    return {from, row_bytes, tilizing_ ? job_.pitch : row_bytes, tile_height};
  }

  void convert_whole(std::size_t row, std::size_t column, std::size_t end_row) const {
    const std::size_t tiles = panel_tiles(column);
    lookahead next;
    if (large_ && column + tiles < whole_columns_)
      next = input_of(row, column + tiles);
    else if (large_ && row + 1 < end_row && row + 1 < whole_rows_)
      next = input_of(row + 1, 0);
    run(job_.from + offset(!tilizing_, row, column), job_.to + offset(tilizing_, row, column),
        job_.pitch, tiles, next);
  }

  /// A tile that the matrix does not fill is padded on the stack first.
  void tilize_edge(std::size_t tile_row, std::size_t tile_column) const {
    alignas(line_bytes) std::uint8_t padded[tile_datums * sizeof(float)];
    const std::size_t pitch = tile_width * job_.matrix_datum;
    std::uint8_t padding[tile_width * sizeof(float)];
    for (std::size_t at = 0; at < pitch; at += job_.matrix_datum)
      store_datum(padding + at, job_.matrix_datum, job_.shape.padding);
    const std::size_t left = (job_.shape.columns - tile_column * tile_width) * job_.matrix_datum;
    for (std::size_t i = 0, row = tile_row * tile_height; i < tile_height; ++i, ++row) {
      std::memcpy(padded + i * pitch, padding, pitch);
      if (row < job_.shape.rows)
        std::memcpy(padded + i * pitch,
                    job_.from + job_.matrix_offset(row, tile_column * tile_width),
                    left < pitch ? left : pitch);
    }
    run(padded, job_.to + job_.tile_offset(tile_row, tile_column), pitch, 1, {});
  }

  void run(const std::uint8_t* from, std::uint8_t* to, std::size_t pitch, std::size_t tiles,
           const lookahead& next) const {
    [[maybe_unused]] const panel work{
        task_, from, to, pitch, tiles, store_, job_.shape.rule == number_rule::twice, next};
#if defined(__x86_64__)
    path_ == vector_path::avx512 ? convert_with_avx512(work) : convert_with_avx2(work);
#elif defined(__aarch64__) && defined(__ARM_NEON)
    convert_with_neon(work);
#endif
  }

  const tile_job& job_;
  bool tilizing_;
  panel_task task_;
  [[maybe_unused]] vector_path path_;
  bool large_;
  std::size_t whole_rows_;
  std::size_t whole_columns_;
  store_kind store_ = store_kind::cached;
};

}
