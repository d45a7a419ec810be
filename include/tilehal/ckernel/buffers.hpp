#pragma once

#include <tilehal/ckernel/buffer_config.hpp>
#include <tilehal/ckernel/call_site.hpp>
#include <tilehal/ckernel/detail/binding.hpp>
#include <tilehal/ckernel/detail/errors.hpp>
#include <tilehal/ckernel/detail/optional_steps.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/tile/format.hpp>
#include <tilehal/tile/layout.hpp>

#include <cstdint>

namespace ckernel::inline TILEHAL_ABI {

namespace detail {
inline namespace TILEHAL_CKERNEL_BINDING {

[[noreturn]] TILEHAL_COLD void fail_pages(const char* call, std::uint32_t id, std::uint32_t pages,
                                          std::uint32_t most) {
  message subject;
  subject << call << ": buffer " << id << ": pages";
  tilehal::fail_out_of_range(subject.c_str(), pages, 0, most);
}

/// The bytes of `pages` pages of buffer `id`. Fails if they are more than `limit`.
TILEHAL_INLINE std::uint32_t bytes_of(const char* call, std::uint32_t id, std::uint32_t pages,
                                      std::uint32_t page_bytes, std::uint32_t limit) {
  require_or(pages <= limit / page_bytes, [&] { fail_pages(call, id, pages, limit / page_bytes); });
  return pages * page_bytes;
}

/// `lack` ends the sentence, and says what the `found` pages are.
[[noreturn]] TILEHAL_COLD void fail_wait(const char* call, std::uint32_t id, std::uint32_t wanted,
                                         std::uint32_t found, const char* lack) {
  message text;
  text << "it would wait for ever: buffer " << id << " has " << found << " of " << wanted
       << " pages " << lack;
  tilehal::fail(call, text.c_str());
}

/// Asks the engine to move pages until `available()` reaches `bytes`. Returns false as soon as a
/// request brings no more.
TILEHAL_INLINE bool wait_for(std::uint32_t id, std::uint32_t bytes, auto available) {
  for (std::uint32_t before = available(); before < bytes; before = available()) {
    optional::move_pages(engine(), id);
    if (available() <= before)
      return false;
  }
  return true;
}

}
}

inline namespace TILEHAL_CKERNEL_BINDING {

/// Sets buffer `cb` up, empty. In tt-metal the host program does this. Two buffers may share
/// memory, unless one call reads the one and writes the other.
inline void cb_configure(std::uint32_t cb, const buffer_config& config) {
  const memory_limits memory = detail::engine().memory();
  tilehal::require_in_range("cb_configure: cb", cb, 0, buffer_count - 1);
  const std::uint32_t tile_bytes = tilehal::tile_bytes(config.format);
  tilehal::require(tile_bytes != 0, "cb_configure: format", "it is no data_format");
  tilehal::require_in_range("cb_configure: address", config.address, memory.first, memory.end - 1);
  const std::uint32_t space = memory.end - config.address;
  tilehal::require_in_range("cb_configure: page_bytes (up to the end of memory)", config.page_bytes,
                            1, space);
  tilehal::require_in_range("cb_configure: pages (up to the end of memory)", config.pages, 1,
                            space / config.page_bytes);
  detail::require_aligned("cb_configure: address", config.address, memory.alignment);
  detail::require_aligned("cb_configure: page_bytes", config.page_bytes, memory.alignment);
  const bool padded = config.page_bytes > tile_bytes && config.page_bytes % tile_bytes != 0;
  detail::state().buffers[cb] = {.address = config.address,
                                 .size = config.pages * config.page_bytes,
                                 .page_bytes = config.page_bytes,
                                 .tile_bytes = tile_bytes,
                                 .tile_step = padded ? config.page_bytes : tile_bytes,
                                 .format = config.format};
}

/// Says that a tile of `cb` has `num_faces` faces of `face_r_dim` rows, for the later calls that
/// ask the buffer. In tt-metal the host program does this too. `cb_configure` goes back to 4 of 16.
inline void cb_set_faces(std::uint32_t cb, std::uint32_t face_r_dim, std::uint32_t num_faces) {
  auto& buffer = detail::state().buffer("cb_set_faces: cb", cb);
  tilehal::require_in_range("cb_set_faces: face_r_dim", face_r_dim, 1, tilehal::face_height);
  tilehal::require_in_range("cb_set_faces: num_faces", num_faces, 1, tilehal::faces_per_tile);
  const bool whole = face_r_dim == tilehal::face_height && num_faces == tilehal::faces_per_tile;
  buffer.face_shape = whole ? 0 : num_faces * 256 + face_r_dim;
}

/// Makes sure that `pages` pages are free. Fails if nothing would ever free them.
inline void cb_reserve_back(std::uint32_t cb, std::uint32_t pages, call_site where = {}) {
  const detail::watched_call call{"cb_reserve_back", where};
  if (auto* w = call.listener())
    w->pages.reserve(cb, pages);
  const auto& buffer = detail::state().buffer("cb_reserve_back: cb", cb);
  const std::uint32_t bytes =
      detail::bytes_of("cb_reserve_back", cb, pages, buffer.page_bytes, buffer.size);
  detail::require_or(detail::wait_for(cb, bytes, [&] { return buffer.room(); }), [&] {
    detail::fail_wait("cb_reserve_back", cb, pages, buffer.room() / buffer.page_bytes,
                      "free, and nothing pops any");
  });
}

/// Hands `pages` free pages, now written, to the buffer's consumer.
inline void cb_push_back(std::uint32_t cb, std::uint32_t pages, call_site where = {}) {
  const detail::watched_call call{"cb_push_back", where};
  if (auto* w = call.listener())
    w->pages.push(cb, pages);
  auto& state = detail::state();
  auto& buffer = state.buffer("cb_push_back: cb", cb);
  const std::uint32_t bytes =
      detail::bytes_of("cb_push_back", cb, pages, buffer.page_bytes, buffer.room());
  buffer.filled += bytes;
  buffer.pushed += bytes;
  buffer.packed = 0;
}

/// Makes sure that `pages` pages are waiting. Fails if nothing would ever push them.
inline void cb_wait_front(std::uint32_t cb, std::uint32_t pages, call_site where = {}) {
  const detail::watched_call call{"cb_wait_front", where};
  if (auto* w = call.listener())
    w->pages.wait(cb, pages);
  const auto& buffer = detail::state().buffer("cb_wait_front: cb", cb);
  const std::uint32_t bytes =
      detail::bytes_of("cb_wait_front", cb, pages, buffer.page_bytes, buffer.size);
  detail::require_or(detail::wait_for(cb, bytes, [&] { return buffer.filled; }), [&] {
    detail::fail_wait("cb_wait_front", cb, pages, buffer.filled / buffer.page_bytes,
                      "waiting, and nothing pushes any");
  });
}

/// Frees the oldest `pages` pages.
inline void cb_pop_front(std::uint32_t cb, std::uint32_t pages, call_site where = {}) {
  const detail::watched_call call{"cb_pop_front", where};
  if (auto* w = call.listener())
    w->pages.pop(cb, pages);
  auto& buffer = detail::state().buffer("cb_pop_front: cb", cb);
  const std::uint32_t bytes =
      detail::bytes_of("cb_pop_front", cb, pages, buffer.page_bytes, buffer.filled);
  buffer.front = buffer.after_front(bytes);
  buffer.filled -= bytes;
}

/// The address of the first free page, where a producer writes.
[[nodiscard]] inline std::uint32_t get_write_ptr(std::uint32_t cb) {
  const auto& buffer = detail::state().buffer("get_write_ptr: cb", cb);
  return buffer.address + buffer.after_front(buffer.filled);
}

/// The address of the oldest page, where a consumer reads.
[[nodiscard]] inline std::uint32_t get_read_ptr(std::uint32_t cb) {
  const auto& buffer = detail::state().buffer("get_read_ptr: cb", cb);
  return buffer.address + buffer.front;
}

/// The address of waiting page `tile`, counted from the front.
[[nodiscard]] inline std::uint32_t get_tile_address(std::uint32_t cb, std::uint32_t tile) {
  const auto& buffer = detail::state().buffer("get_tile_address: cb", cb);
  tilehal::require(tile < buffer.filled / buffer.page_bytes, "get_tile_address: tile",
                   "it is not waiting; cb_wait_front comes first");
  return buffer.address + buffer.after_front(tile * buffer.page_bytes);
}

/// The 32-bit word number `word` of waiting page `tile`.
[[nodiscard]] inline std::uint32_t read_tile_value(std::uint32_t cb, std::uint32_t tile,
                                                   std::uint32_t word, call_site where = {}) {
  const detail::watched_call call{"read_tile_value", where};
  if (auto* w = call.listener()) {
    const std::uint64_t page = detail::state().buffer("read_tile_value: cb", cb).page_bytes;
    w->pages.read(cb, {tile * page, tile * page + page});
  }
  const auto& buffer = detail::state().buffer("read_tile_value: cb", cb);
  tilehal::require_in_range("read_tile_value: word", word, 0, buffer.page_bytes / 4 - 1);
  return detail::optional::read_word(detail::engine(), get_tile_address(cb, tile) + 4 * word);
}

/// The format that buffer `cb` was set up with.
[[nodiscard]] inline data_format get_dataformat(std::uint32_t cb) {
  return detail::state().buffer("get_dataformat: cb", cb).format;
}

/// How many pages are waiting.
[[nodiscard]] inline std::uint32_t cb_pages_waiting(std::uint32_t cb) {
  const auto& buffer = detail::state().buffer("cb_pages_waiting: cb", cb);
  return buffer.filled / buffer.page_bytes;
}

}
}
