#pragma once

#include <tilehal/aie/driver/clock.hpp>
#include <tilehal/aie/driver/tile.hpp>
#include <tilehal/aie/tilize/aie1_loopback.hpp>
#include <tilehal/aie/tilize/mem_tile_loopback.hpp>
#include <tilehal/ckernel/engine.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/core/wait.hpp>
#include <tilehal/tile/format.hpp>

#include <cstdint>
#include <utility>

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

/// Gives each wait a fresh bound. Most bounds are simply copied.
template <wait_bound Bound> struct renewable_bound {
  Bound given;

  constexpr explicit renewable_bound(Bound first_bound) : given{first_bound} {}
  [[nodiscard]] constexpr Bound fresh() const { return given; }
};

/// A deadline is a point in time, so a copy would leave later waits no time. Its duration is kept.
template <wait_bound Bound>
  requires requires(const Bound& bound) { Bound{bound.remaining()}; }
struct renewable_bound<Bound> {
  decltype(std::declval<const Bound&>().remaining()) allowed;

  constexpr explicit renewable_bound(Bound first_bound) : allowed{first_bound.remaining()} {}
  [[nodiscard]] constexpr Bound fresh() const { return Bound{allowed}; }
};

}

/// The type of `platform_clocks`.
struct platform_clocks_t {};

/// Tells an engine that its tile's clock is on, so that it writes no clock register. A boot image
/// or a kernel driver has seen to that, or the caller, through `with_protected_registers`.
inline constexpr platform_clocks_t platform_clocks{};

/// Runs the ckernel tilize and untilize calls on one tile's DMA, looped back through its stream
/// switch: a compute tile on AIE1, and a mem tile on later generations. No core runs. It is a
/// `ckernel::untilize_engine`, whose header states what each member does.
///
/// From init to uninit it owns channel 0 in both directions with their switch ports, lock 0, and
/// the first descriptors: 2 * block + 2 on AIE1 (9 for a block of 8), and 2 in a mem tile.
template <backend Bus, device Device, wait_bound Bound = attempts> class tilize_engine {
  using method = detail::tilizer<Device>;
  static constexpr std::uint32_t default_looks = 1'000'000;

public:
  /// The kind of tile that the engine runs on.
  using tile_type = typename method::template tile<Bus>;
  /// The position of a tile that the engine can run on.
  using position = typename method::position;

  /// Touches no register. `each_wait` bounds every wait for a transfer. With a `deadline`, each
  /// wait may take as long as that deadline has left now. The engine turns on its tile's clock,
  /// which it can do only on AIE1.
  constexpr tilize_engine(Bus& borrowed_bus, const Device& of_device, position at_tile,
                          Bound each_wait = {default_looks})
      : tilize_engine{borrowed_bus, of_device, at_tile, platform_clocks, each_wait} {
    static_assert(!ml_device<Device>,
                  "tilehal: after AIE1 the column's clock is a protected register. Turn it on "
                  "inside with_protected_registers, or leave that to the boot image or a driver; "
                  "then pass aie::platform_clocks after the position");
    clocked_ = false;
  }

  /// Makes an engine for a tile whose clock is on already, and touches no register.
  constexpr tilize_engine(Bus& borrowed_bus, const Device& of_device, position at_tile,
                          platform_clocks_t /*clocks*/, Bound each_wait = {default_looks})
      : bus_{&borrowed_bus}, device_{of_device}, where_{at_tile},
        tile_{borrowed_bus, of_device, at_tile}, bound_{each_wait} {}

  /// The tile, through which the host writes rows and reads tiles. The first call ungates its
  /// clock, unless that is left to the platform.
  [[nodiscard]] tile_type& tile() {
    if constexpr (!ml_device<Device>)
      if (!clocked_)
        ungate_clock(*bus_, device_, where_);
    clocked_ = true;
    return tile_;
  }

  /// All of the tile's own data memory.
  static constexpr ckernel::memory_limits memory() { return {0, tile_type::memory_bytes, 4}; }

  /// The most tiles in one block, whose input and output must both fit in the memory. It is 0
  /// unless the formats are one format of 16 or 32 bits, since a DMA converts nothing.
  static constexpr std::uint32_t max_block(ckernel::format_pair formats) {
    const std::uint32_t bits = datum_bits(formats.input);
    const bool copies = formats.input == formats.output && (bits == 16 || bits == 32);
    return copies ? tile_type::memory_bytes / (2 * tile_bytes(formats.input)) : 0;
  }

  /// Resets DMA channel 0 in each direction, and loops one back to the other.
  void begin_tilize(ckernel::format_pair /*formats*/, std::uint32_t /*block*/) {
    finish();
    tile().mm2s(0).reset();
    tile_.s2mm(0).reset();
    require(static_cast<bool>(method::prepare(tile_, bound_.fresh())), "AI Engine tilize",
            "timed out: lock 0 could not be released");
    tile_.connect(ports::dma<0>, ports::dma<0>);
    connected_ = true;
  }

  /// Turns the job's rows into tiles, and returns once they are in memory. Fails on a timeout.
  void tilize(const ckernel::tilize_job& job) {
    const std::uint32_t datum = datum_bytes(job.formats.input);
    run<detail::rearranging::tilize>({.tiles_wide = job.block,
                                      .datum_bytes = datum,
                                      .rows = job.source,
                                      .row_pitch = job.block * tile_width * datum,
                                      .tiles = job.destination});
  }

  /// The most tiles in one block that `untilize` takes; 0 if it cannot move these formats.
  static constexpr std::uint32_t max_untilize_block(ckernel::format_pair formats) {
    return max_block(formats);
  }

  /// Prepares the DMA and the switch for `untilize`. `end_tilize` undoes it.
  void begin_untilize(ckernel::format_pair formats, std::uint32_t block) {
    begin_tilize(formats, block);
  }

  /// Turns the job's tiles into rows, and returns once they are in memory. Fails on a timeout.
  void untilize(const ckernel::untilize_job& job) {
    run<detail::rearranging::untilize>({.tiles_wide = job.block,
                                        .datum_bytes = datum_bytes(job.formats.input),
                                        .rows = job.destination,
                                        .row_pitch = job.row_pitch,
                                        .tiles = job.source});
  }

  /// Undoes `begin_tilize` or `begin_untilize`.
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
  template <detail::rearranging Way> void run(const detail::block_layout& block) {
    finish();
    for (std::uint32_t round = 0; round < method::rounds(block.tiles_wide); ++round) {
      method::template start<Way>(tile_, block, round);
      in_flight_ = true;
      finish();
    }
  }

  // A transfer that timed out is left as it is, and every later call waits for it again. Resetting
  // the channels would leave its words in the switch, to shift the next block without a sign.
  void finish() {
    require(!in_flight_ || static_cast<bool>(method::await(tile_, bound_.fresh())),
            "AI Engine tilize",
            "timed out: DMA channel S2MM 0 has not released lock 0, so the data has not landed");
    in_flight_ = false;
  }

  Bus* bus_;
  [[no_unique_address]] Device device_;
  position where_;
  tile_type tile_;
  detail::renewable_bound<Bound> bound_;
  bool clocked_ = true, connected_ = false, in_flight_ = false;
};

}
