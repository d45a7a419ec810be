#pragma once

#include <tilehal/aie/stalls/array_reader.hpp>
#include <tilehal/aie/stalls/report.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

// Follows a stream through the switches, as circuits or as packets, to each place where it ends.
namespace tilehal::inline TILEHAL_ABI::aie::detail {

/// A set of packet ids, with a bit for each.
using packet_ids = std::uint32_t;
inline constexpr packet_ids any_packet = UINT32_MAX;

/// One end of a route: a channel or a core, or else the reason why it goes no further.
struct route_end {
  std::optional<actor> who;
  stall_cause cause = stall_cause::dead_route;
  std::string why{};
  bool is_firmware = false; ///< output south 0 of a shim, where an NPU's tokens go
};

inline std::string port_name(port which) {
  constexpr const char* kinds[] = {"core", "DMA",   "control", "FIFO", "south",
                                   "west", "north", "east",    "trace"};
  return kinds[static_cast<unsigned>(which.kind)] + (' ' + std::to_string(which.number.value()));
}

/// Follows one stream, with the flow or against it.
class route_tracer {
public:
  /// Where the words that enter `tile` at `input` go. `ids` are those that its packets may have.
  static std::vector<route_end> destinations(const array_reader& array, const tile_reader& tile,
                                             port input, packet_ids ids) {
    return route_tracer{array, true}.trace({&tile, input, ids});
  }

  /// Where the words that leave `tile` at `output` can come from.
  static std::vector<route_end> sources(const array_reader& array, const tile_reader& tile,
                                        port output) {
    return route_tracer{array, false}.trace({&tile, output, any_packet});
  }

  /// The switch's port for a channel. A shim's channels use four of its ports to the south.
  static port port_of(const actor& channel) {
    if (channel.row != 0)
      return {port_kind::dma, channel.number};
    return {port_kind::south,
            channel.is == actor::kind::mm2s ? 3 + 4 * channel.number : 2 + channel.number};
  }

  /// False if a shim's Mux_Config or Demux_Config gives the channel's port to something else.
  static bool has_its_port(const tile_reader& tile, const actor& channel) {
    constexpr int to_dma = 1;
    return channel.row != 0 || (channel.is == actor::kind::mm2s
                                    ? tile.get(tile.map->dma.mux[channel.number])
                                    : tile.get(tile.map->dma.demux, channel.number)) == to_dma;
  }

private:
  /// A port at which the search enters a switch: an input with the flow, and an output against it.
  struct entry {
    const tile_reader* tile;
    port at;
    packet_ids ids;
  };

  route_tracer(const array_reader& array, bool with_flow) : array_{array}, with_flow_{with_flow} {}

  std::vector<route_end> trace(const entry& start) {
    enter(start);
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows as the route is followed
    for (std::size_t n = 0; n < entries_.size(); ++n)
      cross(entry{entries_[n]});
    if (ends_.empty())
      dead_end("its route runs in a circle");
    return std::move(ends_);
  }

  void enter(entry next) {
    for (const entry& earlier : entries_)
      if (earlier.tile == next.tile && earlier.at.kind == next.at.kind &&
          earlier.at.number == next.at.number)
        next.ids &= ~earlier.ids;
    if (next.ids != 0)
      entries_.push_back(next);
  }

  void dead_end(std::string why, stall_cause cause = stall_cause::dead_route) {
    ends_.push_back({{}, cause, std::move(why)});
  }

  static std::string name(const tile_reader& tile, bool is_input, port which) {
    return (is_input ? "input " : "output ") + port_name(which) + " of " + tile.name();
  }

  /// Which of `ids` pass from an input to an output, both of which are on. Of an input's four
  /// slots, the first that matches a packet names an arbiter and a select; an output lists those
  /// that it serves.
  static packet_ids passing(const tile_reader& tile, unsigned input, unsigned output,
                            packet_ids ids) {
    const switch_map& map = tile.map->routes;
    const auto setting = static_cast<unsigned>(tile.get(map.output_setting, output));
    const bool packets = tile.get(map.output_packets, output) != 0;
    if (packets != (tile.get(map.input_packets, input) != 0))
      return 0;
    if (!packets)
      return setting % 32 == input ? ids : 0;
    packet_ids passed = 0;
    for (unsigned slot = 0; slot < 4; ++slot) {
      const std::uint32_t word = tile.word_of(map.slot_on, input, slot);
      const auto in_slot = [word](const found_field& field) {
        return static_cast<unsigned>(field.value_in(word, 0));
      };
      packet_ids matched = 0;
      for (unsigned id = 0; id < 32 && in_slot(map.slot_on) != 0; ++id)
        matched |= ((id ^ in_slot(map.slot_id)) & in_slot(map.slot_mask)) == 0 ? 1U << id : 0;
      if (in_slot(map.slot_arbiter) == setting % 8 &&
          (setting >> (3 + in_slot(map.slot_select)) & 1) != 0)
        passed |= ids & matched;
      ids &= ~matched;
    }
    return passed;
  }

  /// Goes from one side of a switch to each port on the other side that it is joined to.
  void cross(const entry& from) {
    const tile_reader& tile = *from.tile;
    const switch_map& map = tile.map->routes;
    const port_numbering &entered = with_flow_ ? map.inputs : map.outputs,
                         &beyond = with_flow_ ? map.outputs : map.inputs;
    const std::string near_name = name(tile, with_flow_, from.at);
    if (!entered.has(from.at))
      return dead_end("there is no " + near_name);
    const unsigned own = entered.number_of(from.at);
    if (!tile.switch_runs)
      return dead_end("the clock of the switch of " + tile.name() + " is gated",
                      stall_cause::stopped);
    if (tile.get(with_flow_ ? map.input_on : map.output_on, own) == 0)
      return tile.looks_gated
                 ? dead_end(near_name + " is off, and that tile's clock reads as gated",
                            stall_cause::stopped)
                 : dead_end(near_name + " is off");

    bool joined = false;
    for (unsigned other = 0; other < beyond.size(); ++other)
      if (tile.get(with_flow_ ? map.output_on : map.input_on, other) != 0)
        if (const packet_ids ids =
                passing(tile, with_flow_ ? own : other, with_flow_ ? other : own, from.ids)) {
          joined = true;
          leave(tile, beyond.port_at(other), ids);
        }
    if (!joined)
      dead_end(why_unjoined(from, own, near_name));
  }

  [[nodiscard]] std::string why_unjoined(const entry& from, unsigned own,
                                         const std::string& near_name) const {
    const tile_reader& tile = *from.tile;
    const switch_map& map = tile.map->routes;
    if (tile.get(with_flow_ ? map.input_packets : map.output_packets, own) != 0) {
      std::string which = "its packets";
      for (unsigned id = 0; id < 32; ++id)
        which = from.ids == 1U << id ? "packet id " + std::to_string(id) : which;
      return near_name + " has no route for " + which;
    }
    if (with_flow_)
      return near_name + " feeds no output";
    const auto input = static_cast<unsigned>(tile.get(map.output_setting, own)) % 32;
    if (input >= map.inputs.size())
      return near_name + " names an input that does not exist";
    return name(tile, true, map.inputs.port_at(input)) +
           (tile.get(map.input_on, input) == 0 ? " is off"
                                               : " takes packets, and its output a circuit");
  }

  /// Goes on from a port on the far side of a switch, to whatever it is wired to.
  void leave(const tile_reader& tile, port at, packet_ids ids) {
    using enum port_kind;
    const actor::kind channel = with_flow_ ? actor::kind::s2mm : actor::kind::mm2s;
    const std::string here = name(tile, !with_flow_, at);
    const auto number = static_cast<unsigned>(at.number);
    const auto go = [&](int east, int north, port_kind facing) {
      if (const tile_reader* const next = array_.beside(tile, east, north))
        enter({next, {facing, at.number}, ids});
      else
        dead_end("no tile lies beyond " + here + (east != 0 ? " in these columns" : ""));
    };
    switch (at.kind) {
      case core: return ends_.push_back({actor{tile.column, tile.row}});
      case dma: return ends_.push_back({actor{tile.column, tile.row, channel, number}});
      case fifo: return enter({&tile, at, ids});
      case west: return go(-1, 0, east);
      case east: return go(1, 0, west);
      case north: return go(0, 1, south);
      case south: return tile.row == 0 ? leave_shim(tile, at, channel, here) : go(0, -1, north);
      default: return dead_end("its route ends at " + here, stall_cause::outside);
    }
  }

  void leave_shim(const tile_reader& shim, port at, actor::kind way, const std::string& here) {
    for (unsigned number = 0; shim.dma_runs && number < shim.channel_count(); ++number) {
      const actor channel{shim.column, 0, way, number};
      if (port_of(channel).number != at.number)
        continue;
      // A channel that waits for its stream names a wrong mux itself, so the route leads on to it.
      const channel_state& state = array_.state_of(channel);
      if (has_its_port(shim, channel) || state.stream_stall ||
          (array_.is_aie1() && state.active && !state.lock_stall))
        return ends_.push_back({channel});
      if (state.has_work())
        return dead_end((with_flow_ ? "Demux_Config does not give " : "Mux_Config does not give ") +
                        here + " to the DMA");
    }
    dead_end("its route leaves the array at " + here +
                 ", and registers do not show what lies beyond",
             stall_cause::outside);
    ends_.back().is_firmware = with_flow_ && at.number == 0;
  }

  const array_reader& array_;
  bool with_flow_;
  std::vector<entry> entries_;
  std::vector<route_end> ends_;
};

}
