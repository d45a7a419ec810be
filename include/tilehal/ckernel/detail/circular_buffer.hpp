#pragma once

#include <tilehal/ckernel/detail/word_sized.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/tile/format.hpp>
#include <tilehal/tile/layout.hpp>

#include <cstdint>

namespace ckernel::inline TILEHAL_ABI::detail {

/// A ring of pages in an engine's memory. It counts bytes; all zeros means "not configured".
struct circular_buffer {
  std::uint32_t address = 0;
  std::uint32_t size = 0;
  std::uint32_t page_bytes = 0;
  std::uint32_t front = 0;  ///< the offset of the oldest page
  std::uint32_t filled = 0; ///< pushed and not yet popped
  std::uint32_t packed = 0; ///< written behind the filled part since the last push
  std::uint32_t pushed = 0; ///< ever, modulo 2^32
  std::uint32_t tile_bytes = 0;
  std::uint32_t tile_step = 0; ///< from a tile to the next: a page, if that is a tile and padding
  word_sized<tilehal::data_format> format = {};
  std::uint32_t face_shape = 0; ///< faces * 256 + rows of each; 0 for whole tiles

  [[nodiscard]] constexpr std::uint32_t faces() const {
    return face_shape == 0 ? tilehal::faces_per_tile : face_shape / 256;
  }
  [[nodiscard]] constexpr std::uint32_t face_rows() const {
    return face_shape == 0 ? tilehal::face_height : face_shape % 256;
  }

  [[nodiscard]] constexpr std::uint32_t room() const { return size - filled; }

  /// Whether each page is one of the 32 rows of a strip of `block` tiles.
  [[nodiscard]] constexpr bool pages_are_rows(std::uint32_t block) const {
    return page_bytes * tilehal::tile_height == block * tile_bytes;
  }

  /// The offset of the byte that lies `bytes` after the front.
  [[nodiscard]] constexpr std::uint32_t after_front(std::uint32_t bytes) const {
    return (front + bytes) % size;
  }

  [[nodiscard]] constexpr bool overlaps(const circular_buffer& other) const {
    return address < other.address + other.size && other.address < address + size;
  }

  /// The address of `bytes` bytes that start `skip` after the front. Hardware cannot follow the
  /// ring, so they must not wrap.
  [[nodiscard]] std::uint32_t run_at(const char* subject, std::uint32_t skip,
                                     std::uint32_t bytes) const {
    const std::uint32_t offset = after_front(skip);
    tilehal::require(bytes <= size - offset, subject,
                     "the data would run past the buffer's end; make the buffer a whole number "
                     "of blocks");
    return address + offset;
  }

  /// Fails unless `bytes` bytes have been pushed.
  void require_waiting(const char* subject, std::uint32_t bytes) const {
    tilehal::require(bytes <= filled, subject,
                     "the buffer holds less than the call reads; cb_wait_front comes first");
  }

  /// The address of `bytes` bytes that start `skip` after the front. They must have been pushed.
  [[nodiscard]] std::uint32_t input_at(const char* subject, std::uint32_t skip,
                                       std::uint32_t bytes) const {
    require_waiting(subject, skip + bytes);
    return run_at(subject, skip, bytes);
  }

  /// The address of `bytes` free bytes that start `skip` after the last pushed page.
  [[nodiscard]] std::uint32_t output_at(const char* subject, std::uint32_t skip,
                                        std::uint32_t bytes) const {
    tilehal::require(skip + bytes <= room(), subject,
                     "the buffer has less room than the call writes; cb_reserve_back comes first, "
                     "and cb_push_back after");
    return run_at(subject, filled + skip, bytes);
  }
};

}
