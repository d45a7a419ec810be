#pragma once

#include <tilehal/ckernel/detail/binding.hpp>
#include <tilehal/ckernel/detail/watcher.hpp>
#include <tilehal/core/config.hpp>

#include <cstdint>

#if !defined(TILEHAL_CKERNEL_ENGINE)
#include <exception>
#endif

// tt-metal gives a kernel these two macros, from its `fp32_dest_acc_en` and `dst_full_sync_en`.
#if defined(DST_ACCUM_MODE)
#define TILEHAL_DST_ACCUM_MODE DST_ACCUM_MODE
#else
#define TILEHAL_DST_ACCUM_MODE false
#endif
#if defined(DST_SYNC_MODE)
#define TILEHAL_DST_SYNC_MODE DST_SYNC_MODE
#else
#define TILEHAL_DST_SYNC_MODE DstSync::SyncHalf
#endif

namespace ckernel::inline TILEHAL_ABI {

/// Whether the math and the packer take turns on halves of Dst, or on the whole of it.
enum class DstSync : std::uint8_t { SyncHalf, SyncFull };

inline namespace TILEHAL_CKERNEL_BINDING {

#if defined(TILEHAL_CKERNEL_ENGINE)
/// The last argument of a call. Leave it out. In firmware it is empty.
struct call_site {};
#else
/// The last argument of a call. Leave it out: the compiler fills in the kernel's file and line, and
/// its modes of Dst, for the failures of a `kernel_test`.
struct call_site {
  /// Keeps other arguments from turning into a `call_site`.
  struct here {};

  constexpr call_site(here /*tag*/ = {}, const char* file = __builtin_FILE(),
                      unsigned line = __builtin_LINE(), bool accumulates = TILEHAL_DST_ACCUM_MODE,
                      DstSync sync = TILEHAL_DST_SYNC_MODE)
      : call{nullptr, file, line, accumulates, sync == DstSync::SyncFull} {}

  detail::kernel_call call;
};
#endif

}

namespace detail {
inline namespace TILEHAL_CKERNEL_BINDING {

#if defined(TILEHAL_CKERNEL_ENGINE)
struct watched_call {
  TILEHAL_INLINE watched_call(const char* /*name*/, call_site /*where*/) {}
  TILEHAL_INLINE static constexpr watcher* listener() { return nullptr; }
};

TILEHAL_INLINE void watch_read(const circular_buffer& /*buffer*/, std::uint64_t /*first*/,
                               std::uint64_t /*end*/, std::uint64_t /*spare*/ = 0) {}
TILEHAL_INLINE void watch_write(const circular_buffer& /*buffer*/, std::uint64_t /*first*/,
                                std::uint64_t /*end*/) {}
TILEHAL_INLINE void watch_block(const circular_buffer& /*buffer*/, std::uint32_t /*block*/,
                                std::uint32_t /*tiles*/) {}
TILEHAL_INLINE void watch_route(const circular_buffer& /*input*/,
                                const circular_buffer& /*output*/) {}
TILEHAL_INLINE void watch_tile_steps(const circular_buffer& /*buffer*/, std::uint64_t /*end*/) {}
#else
/// Lives as long as one call of the kernel's, and makes it the watcher's current call.
class watched_call {
public:
  watched_call(const char* name, const call_site& where) : watcher_{engine().watched_by} {
    if (watcher_ == nullptr || watcher_->in_call)
      watcher_ = nullptr;
    else
      watcher_->begin(name, where.call);
  }

  watched_call(const watched_call&) = delete;
  watched_call& operator=(const watched_call&) = delete;

  /// A call that fails stays the current one, so that the failure can be given its line.
  ~watched_call() {
    if (watcher_ != nullptr && std::uncaught_exceptions() == 0)
      watcher_->in_call = false;
  }

  /// Whom to tell the steps of the vendor's call of this name. It is null if nothing watches, and
  /// for a call that another call makes.
  [[nodiscard]] watcher* listener() const { return watcher_; }

private:
  watcher* watcher_;
};

inline std::uint32_t id_of(const circular_buffer& buffer) {
  return static_cast<std::uint32_t>(&buffer - state().buffers);
}

/// Tells the watcher that the call reads `buffer` from `first` to `end` bytes past its front, and
/// then `spare` bytes that need not be there.
inline void watch_read(const circular_buffer& buffer, std::uint64_t first, std::uint64_t end,
                       std::uint64_t spare = 0) {
  if (watcher* listener = engine().watched_by)
    listener->pages.read(id_of(buffer), {first, end}, spare);
}

/// Tells the watcher that the call writes `buffer` from `first` to `end` bytes past its back.
inline void watch_write(const circular_buffer& buffer, std::uint64_t first, std::uint64_t end) {
  if (watcher* listener = engine().watched_by)
    listener->pages.write(id_of(buffer), {first, end});
}

/// Tells the watcher that the call goes from tile to tile of `buffer`, for `end` bytes.
inline void watch_tile_steps(const circular_buffer& buffer, std::uint64_t end) {
  if (watcher* listener = engine().watched_by)
    listener->pages.step_by_tiles(id_of(buffer), end);
}

/// Tells the watcher that the call needs `block` tiles of `buffer`, which holds `tiles`.
inline void watch_block(const circular_buffer& buffer, std::uint32_t block, std::uint32_t tiles) {
  if (watcher* listener = engine().watched_by)
    listener->pages.fit_block(id_of(buffer), block, tiles);
}

/// Tells the watcher that the call goes straight from `input` to `output`.
inline void watch_route(const circular_buffer& input, const circular_buffer& output) {
  if (watcher* listener = engine().watched_by)
    listener->pages.connect(id_of(input), id_of(output));
}
#endif

}
}
}
