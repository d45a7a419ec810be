#pragma once

#include <tilehal/ckernel/engine.hpp>
#include <tilehal/core/value.hpp>
#include <tilehal/core/wait.hpp>
#include <tilehal/tile/format.hpp>
#include <tilehal/tile/layout.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::aie::detail {

/// Tilize in a mem tile, with two descriptors for any block. MM2S 0 sends the input as columns one
/// face wide, from left to right. S2MM 0 lays them down with its four dimensions: the words of a
/// face, upper or lower face, left or right side, and the tile.
struct mem_tile_loopback {
  static constexpr std::uint32_t rounds(std::uint32_t /*block*/) { return 1; }

  static wait_result prepare(auto& tile, attempts /*bound*/) {
    tile.lock(0).set(0);
    return {true};
  }

  template <class Tile>
  static void start(Tile& tile, const ckernel::tilize_job& job, std::uint32_t /*round*/) {
    using descriptor = typename Tile::descriptor;
    const std::uint32_t row =
        face_width * datum_bytes(job.formats.input) / 4; // of a face, in words
    const std::uint32_t face = face_height * row;
    const std::uint32_t length = job.block * tile_bytes(job.formats.input);

    tile.write_descriptor(0, {.address = checked(descriptor::own_memory + job.source),
                              .length = checked(length),
                              .d0 = {.wrap = checked(row)},
                              .d1 = {.step = checked(2 * row * job.block), .wrap = tile_height},
                              .d2 = {.step = checked(row), .wrap = checked(2 * job.block)}});
    tile.write_descriptor(1, {.address = checked(descriptor::own_memory + job.destination),
                              .length = checked(length),
                              .d0 = {.wrap = checked(face)},
                              .d1 = {.step = checked(2 * face), .wrap = 2},
                              .d2 = {.step = checked(face), .wrap = 2},
                              .d3 = {.step = checked(faces_per_tile * face)},
                              .release = {.id = descriptor::own_locks, .value = 1}});
    tile.s2mm(0).start(1);
    tile.mm2s(0).start(0);
  }

  /// Waits until the last word has landed.
  static wait_result await(auto& tile, attempts bound) { return tile.lock(0).acquire(bound, -1); }

  /// These channels stop by themselves.
  static void stop(auto& /*tile*/) {}
};

}
