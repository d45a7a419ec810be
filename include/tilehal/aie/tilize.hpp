#pragma once

#include <tilehal/aie/clock.hpp>
#include <tilehal/aie/tile.hpp>
#include <tilehal/aie/tilize_aie1.hpp>
#include <tilehal/aie/tilize_mem_tile.hpp>
#include <tilehal/ckernel/engine.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/core/wait.hpp>
#include <tilehal/tile/format.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::aie {

namespace detail {

/// The kind of tile that tilizes on `Device`, and how.
template <device Device> struct tilizer : aie1_loopback {
  template <class Bus> using tile = compute_tile<Bus, Device>;
  using position = compute_position<Device>;
};

template <ml_device Device> struct tilizer<Device> : mem_tile_loopback {
  template <class Bus> using tile = mem_tile<Bus, Device>;
  using position = mem_position<Device>;
};

}

/// Runs the ckernel tilize calls on one tile's DMA, looped back through its stream switch: a
/// compute tile on AIE1, and a mem tile on later generations. No core runs. It is a
/// `ckernel::tilize_engine`, whose header states what each member does.
///
/// From init to uninit it owns channel 0 in both directions with their switch ports, lock 0, and
/// the first descriptors: 2 * block + 2 on AIE1 (9 for a block of 8), and 2 in a mem tile.
template <backend Bus, device Device> class tilize_engine {
  using method = detail::tilizer<Device>;

public:
  using tile_type = typename method::template tile<Bus>;
  using position = typename method::position;

  /// Touches no register. `each_wait` bounds how often a wait looks at the lock.
  constexpr tilize_engine(Bus& borrowed_bus, const Device& of_device, position at_tile,
                          attempts each_wait = {1'000'000})
      : bus_{&borrowed_bus}, device_{of_device}, where_{at_tile},
        tile_{borrowed_bus, of_device, at_tile}, bound_{each_wait} {}

  /// The tile, through which the host writes rows and reads tiles. The first call ungates its
  /// clock.
  [[nodiscard]] tile_type& tile() {
    if (!clocked_)
      ungate_clock(*bus_, device_, where_);
    clocked_ = true;
    return tile_;
  }

  /// All of the tile's own data memory.
  static constexpr ckernel::memory_limits memory() { return {0, tile_type::memory_bytes, 4}; }

  /// A DMA converts nothing. The input and the output must both fit in the memory.
  static constexpr std::uint32_t max_block(ckernel::format_pair formats) {
    const std::uint32_t bits = datum_bits(formats.input);
    const bool copies = formats.input == formats.output && (bits == 16 || bits == 32);
    return copies ? tile_type::memory_bytes / (2 * tile_bytes(formats.input)) : 0;
  }

  void begin_tilize(ckernel::format_pair /*formats*/, std::uint32_t /*block*/) {
    finish();
    tile().mm2s(0).reset();
    tile_.s2mm(0).reset();
    require(static_cast<bool>(method::prepare(tile_, bound_)), "AI Engine tilize",
            "timed out: lock 0 could not be released");
    tile_.connect(ports::dma<0>, ports::dma<0>);
    connected_ = true;
  }

  void tilize(const ckernel::tilize_job& job) {
    finish();
    for (std::uint32_t round = 0; round < method::rounds(job.block); ++round) {
      method::start(tile_, job, round);
      in_flight_ = true;
      finish();
    }
  }

  void end_tilize(ckernel::format_pair /*next*/) {
    finish();
    if (!connected_)
      return;
    method::stop(tile_);
    tile_.disconnect(ports::dma<0>);
    tile_.close(ports::dma<0>);
    connected_ = false;
  }

private:
  // A transfer that timed out is left as it is, and every later call waits for it again. Resetting
  // the channels would leave its words in the switch, to shift the next block without a sign.
  void finish() {
    require(!in_flight_ || static_cast<bool>(method::await(tile_, bound_)), "AI Engine tilize",
            "timed out: DMA channel S2MM 0 has not released lock 0, so the tiles have not landed");
    in_flight_ = false;
  }

  Bus* bus_;
  [[no_unique_address]] Device device_;
  position where_;
  tile_type tile_;
  attempts bound_;
  bool clocked_ = false, connected_ = false, in_flight_ = false;
};

}
