#pragma once

#include <tilehal/ckernel/ckernel.hpp>
#include <tilehal/tensix/engine.hpp>
#include <tilehal/tensix/mock_tile.hpp>

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

// An engine on the model, with buffers set up and its stores in view.
namespace on_model {

using namespace ckernel;
using enum data_format;
namespace tensix = tilehal::tensix;

inline constexpr std::uint64_t push_address = 0xFFE4'0000;
inline constexpr std::uint64_t drain_address = 0xFFE8'0004;
inline constexpr std::uint64_t config_address = 0xFFEF'0000;

/// Notes what is stored, and can lose one wait. That is the store or the load of a drain, one
/// condition of a STALLWAIT, or a NOP.
struct watched_bus {
  tilehal::mock& bus;
  std::vector<std::uint32_t> pushes = {};
  std::map<std::uint64_t, std::uint32_t> words = {};
  int stores = 0;
  int waits = 0;
  int lost_wait = -1;

  template <class T> T read(std::uint64_t address) {
    return address == drain_address && waits++ == lost_wait ? 0 : bus.read<T>(address);
  }

  template <class T> void write(std::uint64_t address, T value) {
    if (address == drain_address && waits++ == lost_wait)
      return;
    ++stores;
    if (address == push_address)
      pushes.push_back(value);
    else if (address >= config_address)
      words[(address - config_address) / 4] = value;
    if (address != push_address)
      return bus.write(address, value);

    // A recording counts its instructions, so each must keep its place.
    constexpr std::uint32_t nop = 0x0200'0000;
    if (value == nop && waits++ == lost_wait) {
      nop_comes_late = true;
      return;
    }
    for (std::uint32_t condition = 1; value >> 24 == 0xA2 && condition < 0x8000; condition <<= 1)
      if ((value & condition) != 0 && waits++ == lost_wait)
        value = (value & 0x7FFF) == condition ? nop : value & ~condition;
    bus.write(address, value);
    if (std::exchange(nop_comes_late, false))
      bus.write(address, nop);
  }

  bool nop_comes_late = false;
};

inline constexpr std::uint32_t in = 0, scaler = 1, in32 = 2, out = 16, out32 = 17;

/// Inputs of two tiles each, all waiting, and outputs as large.
template <class Chip> struct rig_for {
  tensix::mock_tile tile{Chip{}};
  watched_bus bus{tile.bus};
  tensix::engine<watched_bus, Chip{}> engine{bus};
  scoped_engine<tensix::engine<watched_bus, Chip{}>> bound{engine};

  rig_for() {
    cb_configure(in, {0x20000, 2048, 2, Float16_b});
    cb_configure(scaler, {0x10000, 2048, 2, Float16_b});
    cb_configure(in32, {0x30000, 4096, 2, Float32});
    cb_configure(out, {0xC0000, 2048, 2, Float16_b});
    cb_configure(out32, {0xD0000, 4096, 2, Float32});
    cb_push_back(in, 2);
    cb_push_back(in32, 2);
    cb_push_back(scaler, 1);
  }
};

using rig = rig_for<tensix::wormhole_b0>;

inline void start_sum() {
  tilizeA_B_reduce_init(in, scaler, 1, out, 2);
  tile_regs_acquire();
  unpack_tilizeA_B_block(in, scaler, 1, 0, 2);
}

inline void sum() { reduce_tile_math<PoolType::SUM>(0, 2); }

inline void after_sum() {
  start_sum();
  sum();
}

inline void start_copy(std::uint32_t input, std::uint32_t output) {
  compute_kernel_hw_startup(input, output);
  tile_regs_acquire();
}

}
