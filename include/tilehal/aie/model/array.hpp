#pragma once

#include <tilehal/aie/model/dump.hpp>
#include <tilehal/aie/model/protection.hpp>
#include <tilehal/aie/model/registers.hpp>
#include <tilehal/aie/model/shape.hpp>
#include <tilehal/aie/model/stalls.hpp>
#include <tilehal/aie/model/tokens.hpp>
#include <tilehal/backend/device_model.hpp>
#include <tilehal/core/coord.hpp>
#include <tilehal/core/failure.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tilehal::inline TILEHAL_ABI::aie::model {

/// How an `array` starts and runs.
struct options {
  /// Starts with every clock on. After a real boot every column is gated.
  bool clocks_on = false;
  /// The steps that pass after each bus access. With 0, time passes only in `array::run`.
  unsigned steps_per_access = 8;
  /// Leaves registers that are not modelled to the mock, instead of refusing them.
  bool ignore_other_registers = false;
  /// Where the NoC programming interface lies. After AIE1, a column's clock is protected: a store
  /// to it fails, unless that interface has been told to allow it.
  std::optional<std::uint64_t> npi_address{};
};

/// The data memories, DMA, locks, stream switches, clock gates and performance counters of an AI
/// Engine array, to attach to a mock. It learns of the driver through bus traffic alone.
///
/// A core can be loaded and enabled, but runs no program. Time passes in steps, in each of which a
/// channel moves at most one word. A step is no clock cycle. What would hang hardware stalls here,
/// and `stalls` says why. What is not modelled fails by name, as does an access to a tile whose
/// clock is gated.
class array final : public device_model {
public:
  /// An array as after boot, with every memory zero.
  explicit array(const shape& of, const options& chosen = {})
      : shape_{of}, options_{chosen}, tiles_{of, chosen.clocks_on} {}

  /// Applies a store; the mock calls it. An address outside the array and its NPI is ignored.
  void on_write(std::uint64_t address, std::uint64_t value, unsigned bits) override {
    if (const std::optional<place> at = locate(address, bits)) {
      store(*at, static_cast<std::uint32_t>(value));
      run(options_.steps_per_access);
    } else if (options_.npi_address) {
      protection_.store(address - *options_.npi_address, static_cast<std::uint32_t>(value));
    }
  }

  /// Answers a load; the mock calls it. An address outside the array is ignored.
  std::optional<std::uint64_t> on_read(std::uint64_t address, unsigned bits) override {
    const std::optional<place> at = locate(address, bits);
    if (!at)
      return {};
    const std::optional<std::uint32_t> word = load(*at);
    run(options_.steps_per_access);
    return word;
  }

  /// Lets `count` steps pass with no bus access.
  void run(std::uint64_t count) {
    const std::uint64_t end = steps_ + count;
    while (steps_ != end && !tiles_.awake().empty())
      advance();
    steps_ = end;
  }

  /// Lets one step pass. Returns false if the array is at rest: nothing moved and no counter is set
  /// to count, so nothing will change before the next bus access.
  bool advance() {
    ++steps_;
    if (step())
      return true;
    tiles_.let_idle_tiles_sleep();
    for (const detail::tile* const owner : tiles_.awake())
      if (owner->memory_counters.armed() || owner->core_counters.armed())
        return true;
    return false;
  }

  /// How many steps have passed.
  [[nodiscard]] std::uint64_t steps() const { return steps_; }

  /// One line for each channel that is held up, has lost a task, or has sent a token that cannot
  /// arrive, with the cause.
  [[nodiscard]] std::vector<std::string> stalls() {
    std::vector<std::string> lines;
    // Following a route may make tiles, so this goes through a copy of the list.
    for (detail::tile* const owner : std::vector{tiles_.made()})
      for (detail::channel& each : owner->channels)
        for (const std::string& problem :
             {channel_problem(tiles_, *owner, each), queue_problem(each),
              token_problem(tiles_, *owner, each)})
          if (!problem.empty())
            lines.push_back(owner->name() + " " + each.name() + ": " + problem);
    return lines;
  }

  /// The enabled cores that a wait on `tile` may depend on: that tile's own; or else those beside a
  /// channel that waits for a lock; or else all.
  [[nodiscard]] std::vector<coord> awaited_cores(coord tile) const {
    std::vector<coord> enabled, awaited;
    for (const detail::tile* const owner : tiles_.made()) {
      if (!owner->core_is_enabled())
        continue;
      enabled.push_back({owner->column, owner->row});
      if (enabled.back() == tile)
        return {tile};
      bool holds_up = false;
      for (const detail::channel& each : owner->channels)
        holds_up = holds_up || (each.waiting && each.next == detail::phase::acquire);
      if (holds_up)
        awaited.push_back(enabled.back());
    }
    return awaited.empty() ? enabled : awaited;
  }

  /// The memories and modelled registers of `count` columns from `first` on, as the bytes of a core
  /// dump with a header. `stated_generation` is the number that the header gives. No time passes.
  [[nodiscard]] std::vector<std::byte> core_dump(std::uint8_t stated_generation, unsigned first,
                                                 unsigned count) {
    require_in_range("AI Engine model: columns", std::uint64_t{first} + count,
                     std::uint64_t{first} + 1, shape_.columns);
    return detail::save_dump(tiles_, shape_, stated_generation, first, count);
  }

  /// A tile's data memory, reached with no bus access and no passing of time.
  [[nodiscard]] std::span<std::uint32_t> memory(coord where) {
    detail::tile& owner = tile_at(where, 1);
    return {owner.memory(), owner.kind->memory_words};
  }

  /// Lets the shims' DMA reach `bytes` at a bus address, in place of any buffer that they overlap.
  /// They are borrowed. A transfer that leaves every buffer stops its channel.
  void map_host(std::uint64_t address, std::span<std::byte> bytes) {
    tiles_.host().map(address, bytes);
  }

  /// Takes one task-complete token that a channel has sent, and returns false if there is none. A
  /// token counts only if the switches route its controller id to output south 0 of a shim.
  [[nodiscard]] bool take_token(coord where, bool mm2s, unsigned number) {
    require(shape_.family != generation::aie1, "AI Engine model", "AIE1 has no tokens");
    detail::tile& owner = tile_at(where, 0);
    require_in_range("AI Engine model: channel", number, 0, owner.kind->channels - 1);
    return detail::take_token(tiles_, owner,
                              owner.channels[(mm2s ? owner.kind->channels : 0) + number]);
  }

  /// Takes one token from any channel of `count` columns from `first` on, if one has arrived.
  [[nodiscard]] bool take_any_token(unsigned first, unsigned count) {
    for (detail::tile* const owner : std::vector{tiles_.made()})
      if (owner->column - first < count)
        for (detail::channel& each : owner->channels)
          if (detail::take_token(tiles_, *owner, each))
            return true;
    return false;
  }

  /// The shape that it was made with.
  [[nodiscard]] const shape& geometry() const { return shape_; }

private:
  detail::tile& tile_at(coord where, unsigned lowest_row) {
    require_in_range("AI Engine model: column", std::int64_t{where.column}, 0, shape_.columns - 1);
    require_in_range("AI Engine model: row", std::int64_t{where.row}, lowest_row,
                     shape_.rows() - 1);
    return *tiles_.find(static_cast<unsigned>(where.column), static_cast<unsigned>(where.row));
  }

  struct place {
    unsigned column;
    detail::tile* owner; // null in AIE1's shim row
    std::uint32_t offset;
  };

  /// Gives nothing for an address outside the array, which is some other device's.
  std::optional<place> locate(std::uint64_t address, unsigned bits) {
    const std::uint64_t relative = address - shape_.base;
    const auto row = static_cast<unsigned>(relative >> shape_.row_shift() & 31);
    if (relative >> shape_.column_shift() >= shape_.columns || row >= shape_.rows())
      return {};
    const auto column = static_cast<unsigned>(relative >> shape_.column_shift());
    const place at{column, tiles_.find(column, row),
                   static_cast<std::uint32_t>(relative & ((1U << shape_.row_shift()) - 1))};
    if (bits != 32 || at.offset % 4 != 0)
      detail::refuse(name(at), {"an access other than an aligned 32-bit word"});
    if (at.owner != nullptr && !at.owner->clocked)
      detail::reject(name(at), {"its clock is gated; ungate it before any access"});
    return at;
  }

  void store(const place& at, std::uint32_t value) {
    if (is_memory(at)) {
      at.owner->memory()[at.offset / 4] = value;
    } else if (is_shim_clock(at)) {
      if (at.owner != nullptr && !protection_.is_open(at.column))
        detail::reject(name(at),
                       {"the column's clock is a protected register, and the NPI has not opened "
                        "it. Give the model .npi_address and use with_protected_registers, or give "
                        "it .clocks_on and leave the clock alone"});
      tiles_.shim_clock(at.column) = value;
      tiles_.spread_clock(at.column);
    } else if (at.owner != nullptr && store_register(tiles_, *at.owner, at.offset, value)) {
      tiles_.wake(*at.owner);
    } else if (at.owner == nullptr || !is_passive(*at.owner->kind, at.offset, true)) {
      meet_other_register(at);
    }
  }

  std::optional<std::uint32_t> load(const place& at) {
    if (is_memory(at))
      return at.owner->memory()[at.offset / 4];
    if (is_shim_clock(at))
      return tiles_.shim_clock(at.column);
    if (at.owner != nullptr) {
      if (at.owner->core_is_enabled() && at.owner->core_counters.is_count(at.offset))
        detail::refuse(name(at), {"the count of a core that is enabled"});
      if (const std::optional<std::uint32_t> word = load_register(*at.owner, at.offset))
        return word;
    }
    if (at.owner != nullptr ? !is_passive(*at.owner->kind, at.offset, false)
                            : !detail::shows_aie1_shim(at.offset))
      meet_other_register(at);
    return {};
  }

  /// Says whether any word or channel moved.
  bool step() {
    constexpr unsigned core_disabled = 29;
    bool moved = false;
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows as words reach other tiles
    for (std::size_t n = 0; n < tiles_.awake().size(); ++n) {
      detail::tile& owner = *tiles_.awake()[n];
      moved = step_switch(tiles_, owner) || moved;
      if (owner.memory_runs()) {
        for (detail::channel& each : owner.channels)
          moved = (each.busy() && detail::dma{tiles_, owner, each}.step()) || moved;
        if (owner.memory_counters.armed())
          owner.memory_counters.step();
      }
      if (owner.core_counters.armed() && owner.core_runs()) {
        if (!owner.core_is_enabled())
          owner.core_counters.raise(core_disabled);
        owner.core_counters.step();
      }
    }
    return moved;
  }

  static bool is_memory(const place& at) {
    return at.owner != nullptr && at.offset / 4 < at.owner->kind->memory_words;
  }

  [[nodiscard]] bool is_shim_clock(const place& at) const {
    return (at.owner == nullptr || at.owner->kind->is_shim) &&
           at.offset == shape_.column_clock_at();
  }

  void meet_other_register(const place& at) const {
    if (!options_.ignore_other_registers)
      detail::refuse(name(at), {"the register at offset ", detail::hex{at.offset}});
  }

  TILEHAL_COLD static std::string name(const place& at) {
    return at.owner != nullptr ? at.owner->name()
                               : detail::text_of({"shim tile (", at.column, ",0)"});
  }

  shape shape_;
  options options_;
  detail::grid tiles_;
  detail::protection protection_;
  std::uint64_t steps_ = 0;
};

}
