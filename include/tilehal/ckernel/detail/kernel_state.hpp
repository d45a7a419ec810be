#pragma once

#include <tilehal/ckernel/detail/circular_buffer.hpp>
#include <tilehal/ckernel/detail/dst_contents.hpp>
#include <tilehal/ckernel/detail/message.hpp>
#include <tilehal/ckernel/detail/word_sized.hpp>
#include <tilehal/ckernel/engine.hpp>
#include <tilehal/core/failure.hpp>

#include <cstdint>
#include <span>

namespace ckernel::inline TILEHAL_ABI {

/// Buffer ids run from 0 to one less than this.
inline constexpr std::uint32_t buffer_count = 32;

namespace detail {

enum class operation : std::uint32_t { none, tilize, copy, reduce };

/// What happens to tiles as they are read, under `operation::copy`.
enum class unpacking : std::uint8_t { plain, swapped_faces, transposed, untilized };

/// The switches of the init in force. They fill one word, so that one store clears them.
struct alignas(4) init_modes {
  unpacking unpack = unpacking::plain;
  bool packs_rows = false;     ///< a pack-untilize init is in force
  bool cuts_to_tf32 = false;   ///< the tilize is a fast one
  bool cannot_convert = false; ///< the engine has no path between the two formats
};

/// Pages that are still to be read, although the kernel may pop them first.
struct page_claim {
  const circular_buffer* buffer = nullptr;
  std::uint32_t pushed = 0; ///< the buffer's count when the claim was made
  std::uint32_t room = 0;   ///< how much can be pushed before the claimed pages are used again

  [[nodiscard]] bool intact() const { return buffer->pushed - pushed <= room; }
};

/// A block that `unpack_tilizeA_B_block` was given. Each face is unpacked only when its math is
/// next, since one instruction stream would deadlock otherwise.
struct pending_block {
  std::uint32_t faces_left = 0;
  std::uint32_t faces_done = 0;
  std::uint32_t source = 0;
  std::uint32_t operand = 0;
  page_claim claims[2]; ///< on the source and on the operand
  bool same_operand = false;
  bool whole_tile = false;
};

[[noreturn]] TILEHAL_COLD void fail_unconfigured(const char* subject, std::uint32_t id) {
  message text;
  text << "cb_configure has not set this buffer up; in a kernel_test, declare buffer " << id;
  tilehal::fail(subject, text.c_str());
}

/// All that the calls remember for one engine. It starts as zeros, so it takes no room in an image.
struct kernel_state {
  operation current = operation::none;
  format_pair formats;
  data_format scaler_format = {};
  word_sized<bool> dst_acquired = false;
  init_modes modes;
  std::uint32_t block = 0; ///< as given to the init in force
  reduce_setup reduce;
  pending_block pending;
  circular_buffer buffers[buffer_count];
  dst_contents dst;
  std::span<const std::uint32_t> arguments;
  std::span<const std::uint32_t> common_arguments;

  /// The configured buffer `id`; `subject` names the call and the argument.
  circular_buffer& buffer(const char* subject, std::uint32_t id) {
    tilehal::require_in_range(subject, id, 0, buffer_count - 1);
    require_or(buffers[id].size != 0, [&] { fail_unconfigured(subject, id); });
    return buffers[id];
  }

  /// Forgets the init in force. A new one counts only once the engine has taken it.
  void leave_operation() {
    current = operation::none;
    modes = {};
    pending.faces_left = 0;
  }
};

}
}
