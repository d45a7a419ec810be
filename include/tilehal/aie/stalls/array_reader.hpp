#pragma once

#include <tilehal/aie/array/grid.hpp>
#include <tilehal/aie/stalls/tile_map.hpp>

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

// What `stalls` knows of an array. No register that is read here has an effect when read.
namespace tilehal::inline TILEHAL_ABI::aie::detail {

/// Where `stalls` looks, and how it loads a word there.
struct stall_source {
  std::span<const module_spec> modules;
  array_grid grid;
  std::uint32_t first_column = 0; ///< those before it are not read
  bool is_saved = false;          ///< a file, where even a gated tile can be read
  bool dma_in_every_shim = false;
  void* bus = nullptr;
  std::uint32_t (*load)(void* bus, std::uint64_t address) = nullptr;
};

/// Something that can wait: a channel or a core.
struct actor {
  enum class kind : std::uint8_t { s2mm, mm2s, core };

  unsigned column = 0, row = 0;
  kind is = kind::core;
  unsigned number = 0;

  friend auto operator<=>(const actor&, const actor&) = default;

  [[nodiscard]] std::string unit() const {
    return is == kind::core ? "core"
                            : (is == kind::s2mm ? "S2MM " : "MM2S ") + std::to_string(number);
  }
};

/// A channel's status and control, from one read of each.
struct channel_state {
  bool active = false; ///< it has begun a task
  bool lock_stall = false, release_stall = false, stream_stall = false, token_stall = false;
  bool overflow = false;
  unsigned queued = 0, descriptor = 0, controller_id = 0;
  const char* switched_off = nullptr; ///< how, if it is
  std::string errors{};

  [[nodiscard]] bool has_work() const { return active || queued != 0; }
};

/// An acquire or a release in a descriptor. On AIE1, an empty `value` stands for any.
struct lock_action {
  unsigned id = 0;
  std::optional<int> value;
};

struct descriptor_chain {
  std::vector<unsigned> ids;
  bool is_endless = false; ///< the last leads back to one of them

  [[nodiscard]] bool has(unsigned id) const {
    for (const unsigned each : ids)
      if (each == id)
        return true;
    return false;
  }
};

/// One tile. It reads the status of its channels and its core when it is made, and the rest, which
/// a hang leaves alone, on demand.
class tile_reader {
public:
  tile_reader(const stall_source& source, const tile_map& of_kind, coord position, bool with_dma,
              bool column_is_clocked)
      : map{&of_kind}, column{static_cast<unsigned>(position.column)},
        row{static_cast<unsigned>(position.row)}, source_{&source},
        base_{source.grid.address_of(position)} {
    const switch_map& gates = map->routes;
    bool readable = column_is_clocked || source.is_saved;
    const std::uint32_t word = readable && gates.switch_clock ? word_of(gates.switch_clock, 0) : 0;
    // A file need not hold the gates, so there only a word that is not 0 can say that one is shut.
    const auto is_open = [&](const found_field& gate) {
      return readable && (!gate || (source.is_saved && word == 0) || gate.value_in(word, 0) != 0);
    };
    // No port's register can hold all ones, which is what many buses give when nothing answers.
    if (is_open(gates.switch_clock) && word_of(gates.output_on, 0) == UINT32_MAX)
      readable = false;
    switch_runs = is_open(gates.switch_clock);
    dma_runs = with_dma && is_open(gates.memory_clock);
    if (dma_runs)
      for (const channel_fields* way : {&map->dma.s2mm, &map->dma.mm2s})
        for (unsigned number = 0; number < channel_count(); ++number)
          channels.push_back(read_channel(*way, number));
    if (has_core() && is_open(gates.core_clock))
      core_word = word_of(gates.core_status.front(), 0);
    looks_gated = !column_is_clocked && word == 0 && core_word == 0;
    for (const channel_state& each : channels)
      looks_gated = looks_gated && !each.has_work();
  }

  [[nodiscard]] bool has_core() const { return !map->routes.core_status.empty(); }
  [[nodiscard]] unsigned channel_count() const { return map->dma.s2mm.state.count(); }
  [[nodiscard]] std::string name() const {
    return map->kind + (" (" + std::to_string(column)) + ',' + std::to_string(row) + ')';
  }

  [[nodiscard]] std::uint32_t word_of(const found_field& field, unsigned index,
                                      unsigned words_on = 0) const {
    return source_->load(source_->bus, base_ + field.offset(index) + std::uint64_t{4} * words_on);
  }

  /// The value of `field` for element `index`, or 0 if the tile has no such field.
  [[nodiscard]] int get(const found_field& field, unsigned index = 0) const {
    return field ? field.value_in(word_of(field, index), index) : 0;
  }

  /// Whether the bit of Core_Status called `name` is set.
  [[nodiscard]] bool core_shows(std::string_view name) const {
    for (const found_field& each : map->routes.core_status)
      if (each.field->name == name)
        return each.value_in(core_word, 0) != 0;
    return false;
  }

  [[nodiscard]] bool core_is_enabled() const {
    return core_shows("Enable") && !core_shows("Reset") && !core_shows("Core_Done");
  }

  /// What descriptor `id` does with locks, as `of` describes: at most one action for each buffer.
  [[nodiscard]] std::vector<lock_action> lock_actions(const lock_fields (&of)[2],
                                                      unsigned id) const {
    std::vector<lock_action> actions;
    for (const lock_fields& each : std::span{of}.first(get(map->dma.two_buffers, id) != 0 ? 2 : 1))
      if (get(each.enable ? each.enable : each.value, id) != 0)
        actions.push_back({static_cast<unsigned>(get(each.id, id)),
                           each.uses_value && get(each.uses_value, id) == 0
                               ? std::nullopt
                               : std::optional{get(each.value, id)}});
    return actions;
  }

  /// The valid descriptors, or none if the DMA cannot be read.
  [[nodiscard]] std::vector<unsigned> valid_descriptors() const {
    std::vector<unsigned> ids;
    for (unsigned id = 0; dma_runs && id < map->dma.valid.count(); ++id)
      if (get(map->dma.valid, id) != 0)
        ids.push_back(id);
    return ids;
  }

  /// The descriptor that follows `id`, unless that is the last of its chain or is not valid.
  [[nodiscard]] std::optional<unsigned> next_of(unsigned id) const {
    if (get(map->dma.valid, id) == 0 || get(map->dma.uses_next, id) == 0)
      return {};
    return static_cast<unsigned>(get(map->dma.next, id));
  }

  /// The descriptors from `first` on, to the chain's end, or to the first that is not valid.
  [[nodiscard]] descriptor_chain chain_from(unsigned first) const {
    descriptor_chain chain;
    for (std::optional id = first; id && *id < map->dma.valid.count(); id = next_of(*id)) {
      chain.is_endless = chain.has(*id);
      if (chain.is_endless)
        break;
      chain.ids.push_back(*id);
    }
    return chain;
  }

  const tile_map* map;
  unsigned column, row;
  bool dma_runs = false, switch_runs = false;
  bool looks_gated = false;            ///< its column's gate is shut, and it shows nothing
  std::vector<channel_state> channels; ///< S2MM, then MM2S; empty unless `dma_runs`
  std::uint32_t core_word = 0;

private:
  [[nodiscard]] channel_state read_channel(const channel_fields& of, unsigned number) const {
    const std::uint32_t status = word_of(of.state, number);
    const std::uint32_t control = word_of(of.reset ? of.reset : of.pause_stream, number);
    const auto in = [number](std::uint32_t word, const found_field& field) {
      return field ? static_cast<unsigned>(field.value_in(word, number)) : 0;
    };
    channel_state state{.lock_stall = in(status, of.lock_stall) != 0,
                        .release_stall = in(status, of.release_stall) != 0,
                        .stream_stall = in(status, of.stream_stall) != 0,
                        .token_stall = in(status, of.token_stall) != 0,
                        .overflow = in(status, of.overflow) != 0,
                        .queued = in(status, of.queued),
                        .descriptor = in(status, of.descriptor),
                        .controller_id = in(control, of.controller_id) % 32};
    state.active = in(status, of.state) != 0 || in(status, of.running) != 0 || state.lock_stall ||
                   state.release_stall || state.stream_stall || state.token_stall;
    if (in(control, of.reset) != 0)
      state.switched_off = "is held in reset";
    else if (in(control, of.pause_stream) != 0 || in(control, of.pause_memory) != 0)
      state.switched_off = "is paused";
    else if (of.enable && in(control, of.enable) == 0 && state.has_work())
      state.switched_off = "has work, but is not enabled";
    for (const found_field& error : of.errors)
      if (in(status, error) != 0)
        state.errors +=
            (state.errors.empty() ? "" : ", ") + std::string{field_finder::plain_name(error)};
    return state;
  }

  const stall_source* source_;
  std::uint64_t base_;
};

/// Every tile of a source. On hardware it reads nothing behind a shut clock gate, since such an
/// access can hang the bus.
class array_reader {
public:
  explicit array_reader(const stall_source& source)
      : source_{source}, compute_{map_of("tile", "memory_module", "core_module")},
        shim_{map_of("shim", "noc_module", "pl_module")} {
    if (source.grid.mem_tile_rows != 0)
      mem_.emplace(map_of("mem tile", "mem_tile_module", "mem_tile_module"));
    const placement& noc = module_ending(source.modules, "noc_module").where;
    for (unsigned column = source.first_column; column < source.grid.columns; ++column) {
      bool clocked = true;
      for (unsigned row = 0; row < source.grid.rows; ++row) {
        const bool with_dma = row != 0 || source.dma_in_every_shim || noc.contains({column, row});
        const tile_map& kind = row == 0                                   ? shim_
                               : mem_ && row <= source.grid.mem_tile_rows ? *mem_
                                                                          : compute_;
        const tile_reader& made =
            tiles_.emplace_back(source_, kind, coord{column, row}, with_dma, clocked);
        // The shim lets the clock into its column, and on AIE1 each tile passes it to the next.
        clocked = clocked && (row != 0 || made.get(kind.routes.column_clock) != 0) &&
                  (!kind.routes.next_clock || made.get(kind.routes.next_clock) != 0);
      }
    }
  }

  array_reader(const array_reader&) = delete;
  array_reader& operator=(const array_reader&) = delete;

  [[nodiscard]] const std::vector<tile_reader>& tiles() const { return tiles_; }
  [[nodiscard]] bool is_aie1() const { return static_cast<bool>(compute_.dma.lock_held); }
  [[nodiscard]] bool is_mem_tile(const tile_reader& tile) const {
    return mem_ && tile.map == &*mem_;
  }

  /// The tile that lies some steps east and north of `from`, or null if it is not one of these.
  [[nodiscard]] const tile_reader* beside(const tile_reader& from, int east, int north) const {
    const unsigned column = from.column + static_cast<unsigned>(east);
    const unsigned row = from.row + static_cast<unsigned>(north);
    const bool inside = column >= source_.first_column && source_.grid.contains({column, row});
    return inside ? &tile_of({column, row}) : nullptr;
  }

  [[nodiscard]] const tile_reader& tile_of(const actor& who) const {
    return tiles_[std::size_t{who.column - source_.first_column} * source_.grid.rows + who.row];
  }

  /// The state of a channel whose tile's DMA runs.
  [[nodiscard]] const channel_state& state_of(const actor& channel) const {
    const tile_reader& tile = tile_of(channel);
    return tile
        .channels[(channel.is == actor::kind::mm2s ? tile.channel_count() : 0) + channel.number];
  }

  /// The descriptors that `who` has still to run in its present task. A core has none.
  [[nodiscard]] descriptor_chain chain_of(const actor& who) const {
    const tile_reader& tile = tile_of(who);
    if (who.is == actor::kind::core || !tile.dma_runs || !state_of(who).active)
      return {};
    return tile.chain_from(state_of(who).descriptor);
  }

  /// The valid descriptors of `tile` that are in no channel's present chain.
  [[nodiscard]] std::vector<unsigned> unrun_descriptors(const tile_reader& tile) const {
    std::vector<unsigned> ids = tile.valid_descriptors();
    for (const actor& channel : channels_of(tile))
      for (const unsigned id : chain_of(channel).ids)
        std::erase(ids, id);
    return ids;
  }

  [[nodiscard]] std::string name_of(const actor& who) const {
    return tile_of(who).name() + ' ' + who.unit();
  }

  /// The channels of `tile` that can be read.
  [[nodiscard]] static std::vector<actor> channels_of(const tile_reader& tile) {
    std::vector<actor> all;
    all.reserve(tile.channels.size());
    for (unsigned n = 0; n < tile.channels.size(); ++n)
      all.push_back({tile.column, tile.row,
                     n < tile.channel_count() ? actor::kind::s2mm : actor::kind::mm2s,
                     n % tile.channel_count()});
    return all;
  }

private:
  [[nodiscard]] tile_map map_of(const char* kind, const char* with_dma,
                                const char* with_switch) const {
    return {kind, dma_map{module_ending(source_.modules, with_dma).layout},
            switch_map{module_ending(source_.modules, with_switch).layout}};
  }

  stall_source source_;
  tile_map compute_, shim_;
  std::optional<tile_map> mem_;
  std::vector<tile_reader> tiles_;
};

}
