#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/tile/format.hpp>

#include <cstdint>

namespace ckernel::inline TILEHAL_ABI::detail {

/// The layout that an init gives Dst: the format of its input, and how many tiles then fit.
struct dst_layout {
  tilehal::data_format format = {};
  std::uint32_t tiles = 0;

  friend constexpr bool operator==(dst_layout, dst_layout) = default;
};

/// Tracks the layout in which the tiles of Dst were written. The hardware reads every tile in the
/// layout of the init in force, and would scramble any other. All zeros means "empty", which suits
/// every layout.
class dst_contents {
public:
  /// Notes that `tile` is written in `layout`, perhaps over tiles of another.
  void write(dst_layout layout, std::uint32_t tile) {
    if (!suits(layout))
      lost_ = ~0U;
    layout_ = layout;
    lost_ &= ~(1U << tile);
  }

  /// Fails, naming `call`, unless `tile` can be read in `layout`.
  void require_readable(const char* call, dst_layout layout, std::uint32_t tile) const {
    tilehal::require(suits(layout) && (lost_ >> tile & 1) == 0, call,
                     "the tile was written under another init, and Dst holds one format at a "
                     "time; pack it before changing the format");
  }

private:
  [[nodiscard]] bool suits(dst_layout layout) const {
    return layout_.tiles == 0 || layout == layout_;
  }

  dst_layout layout_;
  std::uint32_t lost_ = 0; ///< a bit for each tile
};

}
