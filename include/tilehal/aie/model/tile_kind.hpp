#pragma once

#include <tilehal/aie/model/text.hpp>

#include <cstdint>
#include <span>
#include <string>

// What tells the four modelled kinds of tile apart. Offsets and event numbers are those of AMD's
// aie-rt driver and its AM025 register reference.
namespace tilehal::inline TILEHAL_ABI::aie::model::detail {

/// The groups of a switch's ports, in the order of their numbers.
enum class side : std::uint8_t { core, dma, control, fifo, south, west, north, east, trace };

struct switch_port {
  side group;
  unsigned number;

  [[nodiscard]] std::string name() const {
    constexpr const char* names[] = {"core", "DMA",   "control", "FIFO", "south",
                                     "west", "north", "east",    "trace"};
    return text_of({names[static_cast<unsigned>(group)], " ", number});
  }
};

/// How many masters, or slaves, each side has.
struct port_counts {
  unsigned of[9];

  [[nodiscard]] constexpr unsigned index(switch_port which) const {
    for (unsigned group = 0; group < static_cast<unsigned>(which.group); ++group)
      which.number += of[group];
    return which.number;
  }
  [[nodiscard]] constexpr unsigned total() const { return index({side::trace, of[8]}); }
  [[nodiscard]] constexpr switch_port at(unsigned index) const {
    unsigned group = 0;
    while (index >= of[group])
      index -= of[group++];
    return {static_cast<side>(group), index};
  }
};

struct event_range {
  unsigned first, last;
};

/// A module's performance counters.
struct counter_kind {
  std::uint32_t controls; ///< start and stop events; the rest follows at fixed distances
  std::uint32_t generate; ///< Event_Generate
  unsigned count;
  unsigned event_bits;
  std::span<const event_range> modelled; ///< the events that a counter may be given
};

/// The event of S2MM channel 0, or 0 for none. S2MM 1, MM2S 0 and MM2S 1 follow it.
struct dma_events {
  unsigned start_bd, start_task, finished_bd, finished_task, idle, lock_stall, stream_stall;
};

struct tile_kind {
  bool is_aie1, is_mem_tile;
  bool is_shim = false;
  std::uint32_t memory_words;
  std::uint32_t descriptors_at;
  unsigned descriptors;
  std::uint32_t channels_at; ///< control and start queue of each S2MM channel, then each MM2S
  unsigned channels;         ///< in each direction
  std::uint32_t status_at[2];
  std::uint32_t lock_requests_at, lock_values_at;
  unsigned locks;
  std::uint32_t switch_at;
  port_counts masters, slaves;
  std::uint32_t clock_at, clock_reset;
  counter_kind memory_counters, core_counters;
  dma_events events;

  [[nodiscard]] constexpr bool has_core() const { return !is_mem_tile && !is_shim; }
};

// The events of a program, 15 to 72, rightly never occur while its core is not enabled.
inline constexpr event_range core_events[] = {{0, 1}, {5, 8}, {15, 72}, {124, 127}};
inline constexpr event_range aie1_events[] = {{0, 1}, {5, 6}, {21, 36}, {44, 75}, {124, 127}};
inline constexpr event_range aie_ml_events[] = {{0, 1}, {5, 6}, {19, 38}, {124, 127}};
inline constexpr event_range mem_tile_events[] = {{0, 1}, {5, 8}, {21, 40}, {159, 160}};

inline constexpr tile_kind aie1_tile{
    .is_aie1 = true,
    .is_mem_tile = false,
    .memory_words = 0x8000 / 4,
    .descriptors_at = 0x1D000,
    .descriptors = 16,
    .channels_at = 0x1DE00,
    .channels = 2,
    .status_at = {0x1DF00, 0x1DF10},
    .lock_requests_at = 0x1E000,
    .lock_values_at = 0x1EF00,
    .locks = 16,
    .switch_at = 0x3F000,
    .masters = {{2, 2, 1, 2, 4, 4, 6, 4, 0}},
    .slaves = {{2, 2, 1, 2, 6, 4, 4, 4, 2}},
    .clock_at = 0x36040,
    .clock_reset = 0x3,
    .memory_counters = {0x11000, 0x14008, 2, 7, aie1_events},
    .core_counters = {0x31000, 0x34008, 4, 7, core_events},
    .events = {21, 0, 25, 0, 29, 33, 0},
};

inline constexpr tile_kind aie_ml_tile{
    .is_aie1 = false,
    .is_mem_tile = false,
    .memory_words = 0x10000 / 4,
    .descriptors_at = 0x1D000,
    .descriptors = 16,
    .channels_at = 0x1DE00,
    .channels = 2,
    .status_at = {0x1DF00, 0x1DF10},
    .lock_requests_at = 0x40000,
    .lock_values_at = 0x1F000,
    .locks = 16,
    .switch_at = 0x3F000,
    .masters = {{1, 2, 1, 1, 4, 4, 6, 4, 0}},
    .slaves = {{1, 2, 1, 1, 6, 4, 4, 4, 2}},
    .clock_at = 0x60000,
    .clock_reset = 0x37,
    .memory_counters = {0x11000, 0x14008, 2, 7, aie_ml_events},
    .core_counters = {0x31500, 0x34008, 4, 7, core_events},
    .events = {0, 19, 23, 27, 0, 31, 35},
};

inline constexpr tile_kind aie_ml_mem_tile{
    .is_aie1 = false,
    .is_mem_tile = true,
    .memory_words = 0x80000 / 4,
    .descriptors_at = 0xA0000,
    .descriptors = 48,
    .channels_at = 0xA0600,
    .channels = 6,
    .status_at = {0xA0660, 0xA0680},
    .lock_requests_at = 0xD0000,
    .lock_values_at = 0xC0000,
    .locks = 64,
    .switch_at = 0xB0000,
    .masters = {{0, 6, 1, 0, 4, 0, 6, 0, 0}},
    .slaves = {{0, 6, 1, 0, 6, 0, 4, 0, 1}},
    .clock_at = 0xFFF00,
    .clock_reset = 0x33,
    .memory_counters = {0x91000, 0x94008, 4, 8, mem_tile_events},
    .core_counters = {},
    .events = {0, 21, 25, 29, 0, 33, 37},
};

/// A shim's DMA reaches host memory in place of a memory of its own. Its counters and its own clock
/// gates are not modelled.
inline constexpr tile_kind aie_ml_shim{
    .is_aie1 = false,
    .is_mem_tile = false,
    .is_shim = true,
    .memory_words = 0,
    .descriptors_at = 0x1D000,
    .descriptors = 16,
    .channels_at = 0x1D200,
    .channels = 2,
    .status_at = {0x1D220, 0x1D228},
    .lock_requests_at = 0x40000,
    .lock_values_at = 0x14000,
    .locks = 16,
    .switch_at = 0x3F000,
    .masters = {{0, 0, 1, 1, 6, 4, 6, 4, 0}},
    .slaves = {{0, 0, 1, 1, 8, 4, 4, 4, 1}},
    .clock_at = UINT32_MAX,
    .clock_reset = 0x3,
    .memory_counters = {},
    .core_counters = {},
    .events = {},
};

/// Choose what a shim's ports to the south are wired to: programmable logic, the DMA or the NoC.
inline constexpr std::uint32_t shim_mux = 0x1F000, shim_demux = 0x1F004;

/// A shim's own clock gates, which can be read but not changed.
inline constexpr std::uint32_t shim_gates = 0xFFF00;

/// Picks the two S2MM and two MM2S channels of a mem tile that raise events.
inline constexpr std::uint32_t event_channel_selection = 0xA06A0;
inline constexpr std::uint32_t core_control = 0x32000, core_status = 0x32004;

}
