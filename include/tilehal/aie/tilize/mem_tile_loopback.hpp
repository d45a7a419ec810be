#pragma once

#include <tilehal/aie/tilize/block_layout.hpp>
#include <tilehal/core/value.hpp>
#include <tilehal/core/wait.hpp>
#include <tilehal/tile/layout.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::aie::detail {

/// Tilize in a mem tile, with two descriptors for any block. MM2S 0 sends the input as columns one
/// face wide, from left to right. S2MM 0 lays them down with its four dimensions: the words of a
/// face, upper or lower face, left or right side, and the tile. To untilize, the two channels swap
/// their descriptors.
struct mem_tile_loopback {
  static constexpr std::uint32_t rounds(std::uint32_t /*block*/) { return 1; }

  static wait_result prepare(auto& tile, wait_bound auto /*bound*/) {
    tile.lock(0).set(0);
    return {true};
  }

  template <rearranging Way, class Tile>
  static void start(Tile& tile, const block_layout& block, std::uint32_t /*round*/) {
    using descriptor = typename Tile::descriptor;
    const std::uint32_t row = block.face_row_words(), face = block.face_words();
    const std::uint32_t length = 4 * face * faces_per_tile * block.tiles_wide;
    constexpr bool tilizing = Way == rearranging::tilize;
    constexpr decltype(descriptor::release) signal_done{.id = descriptor::own_locks, .value = 1},
        no_signal{};

    tile.write_descriptor(0, {.address = checked(descriptor::own_memory + block.rows),
                              .length = checked(length),
                              .d0 = {.wrap = checked(row)},
                              .d1 = {.step = checked(block.row_pitch / 4), .wrap = tile_height},
                              .d2 = {.step = checked(row), .wrap = checked(2 * block.tiles_wide)},
                              .release = tilizing ? no_signal : signal_done});
    tile.write_descriptor(1, {.address = checked(descriptor::own_memory + block.tiles),
                              .length = checked(length),
                              .d0 = {.wrap = checked(face)},
                              .d1 = {.step = checked(2 * face), .wrap = 2},
                              .d2 = {.step = checked(face), .wrap = 2},
                              .d3 = {.step = checked(faces_per_tile * face)},
                              .release = tilizing ? signal_done : no_signal});
    tile.s2mm(0).start(tilizing ? 1 : 0);
    tile.mm2s(0).start(tilizing ? 0 : 1);
  }

  /// Waits until the last word has landed.
  static wait_result await(auto& tile, wait_bound auto bound) {
    return tile.lock(0).acquire(bound, -1);
  }

  /// These channels stop by themselves.
  static void stop(auto& /*tile*/) {}
};

}
