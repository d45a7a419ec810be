#pragma once

#include <tilehal/aie/aie1_descriptor.hpp>
#include <tilehal/ckernel/engine.hpp>
#include <tilehal/core/wait.hpp>
#include <tilehal/tile/format.hpp>
#include <tilehal/tile/layout.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::aie::detail {

/// Tilize in an AIE1 compute tile, whose descriptors have two loops. MM2S 0 sends the left half of
/// every tile and then the right halves, with a descriptor for each half. S2MM 0 needs one for all
/// the left halves and one for the right, as a half is two faces and the faces are evenly spaced.
struct aie1_loopback {
  /// A block of 8 would take 18 of the 16 descriptors, so its sides go one after the other.
  static constexpr std::uint32_t rounds(std::uint32_t block) { return 2 * block + 2 <= 16 ? 1 : 2; }

  /// Makes lock 0 free and 0. Releasing is a read, so it is left out where there is no need.
  static wait_result prepare(auto& tile, attempts bound) {
    const auto lock = tile.lock(0);
    return lock.held() || lock.value() != 0 ? lock.release(bound, 0) : wait_result{true};
  }

  static void start(auto& tile, const ckernel::tilize_job& job, std::uint32_t round) {
    const std::uint32_t row =
        face_width * datum_bytes(job.formats.input) / 4; // of a face, in words
    const std::uint32_t face = face_height * row;
    const std::uint32_t sides = 2 / rounds(job.block), senders = sides * job.block;

    aie1_descriptor send{.length = checked(4 * 2 * face),
                         .x = {.wrap = checked(row)},
                         .y = {.increment = checked(row),
                               .wrap = tile_height,
                               .offset = checked(2 * row * job.block)}};
    for (std::uint32_t n = 0; n < senders; ++n) {
      const std::uint32_t side = round + n / job.block, column = 2 * (n % job.block) + side;
      send.address = checked(job.source + 4 * row * column);
      send.next = after(n, senders);
      tile.write_descriptor(checked(n), send);
    }

    aie1_descriptor receive{.length = checked(4 * 2 * face * job.block),
                            .x = {.wrap = checked(face)},
                            .y = {.increment = checked(face),
                                  .wrap = checked(2 * job.block),
                                  .offset = checked(2 * face)}};
    for (std::uint32_t n = 0; n < sides; ++n) {
      receive.address = checked(job.destination + 4 * face * (round + n));
      receive.next = after(senders + n, senders + sides);
      if (!receive.next.has_value())
        receive.lock = {.id = 0, .acquire = 0, .release = 1};
      tile.write_descriptor(checked(senders + n), receive);
    }

    tile.s2mm(0).start(checked(senders));
    tile.mm2s(0).start(0);
  }

  /// Waits until the last word of a round has landed.
  static wait_result await(auto& tile, attempts bound) {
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
