#pragma once

#include <tilehal/aie/descriptor/aie1.hpp>
#include <tilehal/aie/tilize/block_layout.hpp>
#include <tilehal/core/wait.hpp>
#include <tilehal/tile/layout.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::aie::detail {

/// Tilize in an AIE1 compute tile, whose descriptors have two loops. MM2S 0 sends the left half of
/// every tile and then the right halves, with a descriptor for each half. S2MM 0 needs one for all
/// the left halves and one for the right, as a half is two faces and the faces are evenly spaced.
/// To untilize, the two channels swap their descriptors.
struct aie1_loopback {
  /// A block of 8 would take 18 of the 16 descriptors, so its sides go one after the other.
  static constexpr std::uint32_t rounds(std::uint32_t block) { return 2 * block + 2 <= 16 ? 1 : 2; }

  /// Makes lock 0 free, with the value 0. It asks for a release only if the lock is not so already.
  static wait_result prepare(auto& tile, wait_bound auto bound) {
    const auto lock = tile.lock(0);
    return lock.held() || lock.value() != 0 ? lock.release(bound, 0) : wait_result{true};
  }

  template <rearranging Way>
  static void start(auto& tile, const block_layout& block, std::uint32_t round) {
    const std::uint32_t row = block.face_row_words(), face = block.face_words();
    const std::uint32_t wide = block.tiles_wide, sides = 2 / rounds(wide), halves = sides * wide;
    constexpr bool tilizing = Way == rearranging::tilize;
    constexpr lock_use signal_done{.id = 0, .acquire = 0, .release = 1};

    aie1_descriptor in_rows{.length = checked(4 * 2 * face),
                            .x = {.wrap = checked(row)},
                            .y = {.increment = checked(row),
                                  .wrap = tile_height,
                                  .offset = checked(block.row_pitch / 4)}};
    for (std::uint32_t n = 0; n < halves; ++n) {
      const std::uint32_t side = round + n / wide, column = 2 * (n % wide) + side;
      in_rows.address = checked(block.rows + 4 * row * column);
      in_rows.next = after(n, halves);
      if (!tilizing && !in_rows.next.has_value())
        in_rows.lock = signal_done;
      tile.write_descriptor(checked(n), in_rows);
    }

    aie1_descriptor in_tiles{
        .length = checked(4 * 2 * face * wide),
        .x = {.wrap = checked(face)},
        .y = {.increment = checked(face), .wrap = checked(2 * wide), .offset = checked(2 * face)}};
    for (std::uint32_t n = 0; n < sides; ++n) {
      in_tiles.address = checked(block.tiles + 4 * face * (round + n));
      in_tiles.next = after(halves + n, halves + sides);
      if (tilizing && !in_tiles.next.has_value())
        in_tiles.lock = signal_done;
      tile.write_descriptor(checked(halves + n), in_tiles);
    }

    tile.s2mm(0).start(checked(tilizing ? halves : 0));
    tile.mm2s(0).start(checked(tilizing ? 0 : halves));
  }

  /// Waits until the last word of a round has landed.
  static wait_result await(auto& tile, wait_bound auto bound) {
    const auto lock = tile.lock(0);
    return lock.acquire(bound, 1) ? lock.release(bound, 0) : wait_result{false};
  }

  static void stop(auto& tile) {
    tile.mm2s(0).disable();
    tile.s2mm(0).disable();
  }

private:
  /// What follows descriptor `n` in a chain that ends before `end`.
  static constexpr decltype(aie1_descriptor::next) after(std::uint32_t n, std::uint32_t end) {
    if (n + 1 == end)
      return none;
    return checked(n + 1);
  }
};

}
