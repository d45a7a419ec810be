#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tile/format.hpp>
#include <tilehal/tile/layout.hpp>

#include <cstddef>
#include <cstdint>

// The loops that every instruction set shares. They make their output in order, one 64-byte line
// at a time, so that streaming stores fill whole cache lines; a `line_maker` makes each line.
namespace tilehal::inline TILEHAL_ABI::detail {

inline constexpr std::size_t line_bytes = 64;

/// How a line is stored: through the cache, or past it to an address that is aligned as named.
enum class store_kind : std::uint8_t { cached, streamed16, streamed64 };

/// What a vector path can do to whole tiles.
enum class panel_task : std::uint8_t {
  tilize1,
  tilize2,
  tilize4,
  untilize1,
  untilize2,
  untilize4,
  float32_to_float16_b,
  float32_to_bfp8_b,
  float16_b_to_bfp8_b,
};

/// Asks for memory that will be read soon, a line at a time and in address order. The processor's
/// own prefetcher loses track of the 32 rows that a tile is read from.
struct lookahead {
  const std::uint8_t* base = nullptr;
  std::size_t row_bytes = 0;
  std::size_t pitch = 0;
  std::size_t rows = 0;
  std::size_t at = 0;

  TILEHAL_INLINE void fetch(std::size_t lines) {
    if (rows == 0)
      return;
    for (std::size_t i = 0; i < lines && at < row_bytes; ++i, at += line_bytes)
      __builtin_prefetch(base + at, 0, 2);
    if (at >= row_bytes && --rows != 0) {
      base += pitch;
      at = 0;
    }
  }
};

/// Whole tiles that lie side by side, few enough to stay in the cache.
struct panel {
  panel_task task;
  const std::uint8_t* from;
  std::uint8_t* to;
  std::size_t pitch; ///< of the matrix, in bytes
  std::size_t tiles; ///< even, for `untilize1`
  store_kind store;
  bool round_twice;
  lookahead next;
};

/// `copy` joins pieces of 16, 32 or 64 bytes, which start at `from` plus 0, `step`, `leap` and
/// `leap + step`. `narrow` rounds two face rows of Float32 to Float16_b. `encode` makes four face
/// rows of Float32 or Float16_b into Bfp8_b, and gives their exponents.
template <class T>
concept line_maker = requires(std::uint8_t* to, const std::uint8_t* from, std::size_t step,
                              store_kind store, bool twice) {
  T::template copy<16>(to, from, step, step, store);
  T::narrow(to, from, step, store);
  T::template encode<4>(to, to, from, step, twice);
};

/// The first datum of a face, among datums of `Bytes` bytes.
template <std::size_t Bytes>
TILEHAL_INLINE const std::uint8_t* face_start(const panel& work, std::size_t tile,
                                              std::size_t face) {
  return work.from + face / 2 * face_height * work.pitch +
         (tile * tile_width + face % 2 * face_width) * Bytes;
}

template <line_maker Lines, std::size_t In, std::size_t Out>
TILEHAL_INLINE void tilize_panel(panel work) {
  constexpr std::size_t rows_per_line = line_bytes / (face_width * Out);
  for (std::size_t tile = 0; tile < work.tiles; ++tile)
    for (std::size_t face = 0; face < faces_per_tile; ++face) {
      const std::uint8_t* from = face_start<In>(work, tile, face);
      for (std::size_t row = 0; row < face_height; row += rows_per_line, work.to += line_bytes) {
        work.next.fetch(In / Out);
        if constexpr (In == Out)
          Lines::template copy<face_width * In>(work.to, from + row * work.pitch, work.pitch,
                                                2 * work.pitch, work.store);
        else
          Lines::narrow(work.to, from + row * work.pitch, work.pitch, work.store);
      }
    }
}

template <line_maker Lines, std::size_t Bytes> TILEHAL_INLINE void untilize_panel(panel work) {
  constexpr std::size_t datums_per_line = line_bytes / Bytes;
  for (std::size_t row = 0; row < tile_height; ++row) {
    const std::uint8_t* from = work.from + tiled_index(row, 0) * Bytes;
    std::uint8_t* to = work.to + row * work.pitch;
    for (std::size_t column = 0; column < work.tiles * tile_width; column += datums_per_line) {
      work.next.fetch(1);
      Lines::template copy<face_width * Bytes>(
          to + column * Bytes, from + tiled_index(0, column) * Bytes, face_datums * Bytes,
          tile_datums * Bytes, work.store);
    }
  }
}

/// A tile's exponents come first and are known last, so the tile is put together in the cache.
template <line_maker Lines, std::size_t In> TILEHAL_INLINE void encode_panel(panel work) {
  constexpr std::size_t size = tile_bytes(data_format::Bfp8_b);
  alignas(line_bytes) std::uint8_t staged[size];
  for (std::size_t tile = 0; tile < work.tiles; ++tile, work.to += size) {
    std::uint8_t* exponents = work.store == store_kind::cached ? work.to : staged;
    std::uint8_t* datums = exponents + exponent_bytes(data_format::Bfp8_b);
    for (std::size_t face = 0; face < faces_per_tile; ++face) {
      const std::uint8_t* from = face_start<In>(work, tile, face);
      for (std::size_t row = 0; row < face_height; row += 4, exponents += 4, datums += line_bytes) {
        work.next.fetch(In);
        Lines::template encode<In>(datums, exponents, from + row * work.pitch, work.pitch,
                                   work.round_twice);
      }
    }
    if (work.store != store_kind::cached)
      for (std::size_t at = 0; at < size; at += line_bytes)
        Lines::template copy<line_bytes>(work.to + at, staged + at, 0, 0, work.store);
  }
}

template <line_maker Lines> TILEHAL_INLINE void convert_panel(const panel& work) {
  switch (work.task) {
    case panel_task::tilize1: return tilize_panel<Lines, 1, 1>(work);
    case panel_task::tilize2: return tilize_panel<Lines, 2, 2>(work);
    case panel_task::tilize4: return tilize_panel<Lines, 4, 4>(work);
    case panel_task::untilize1: return untilize_panel<Lines, 1>(work);
    case panel_task::untilize2: return untilize_panel<Lines, 2>(work);
    case panel_task::untilize4: return untilize_panel<Lines, 4>(work);
    case panel_task::float32_to_float16_b: return tilize_panel<Lines, 4, 2>(work);
    case panel_task::float32_to_bfp8_b: return encode_panel<Lines, 4>(work);
    case panel_task::float16_b_to_bfp8_b: return encode_panel<Lines, 2>(work);
  }
}

}
