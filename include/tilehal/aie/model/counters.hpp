#pragma once

#include <tilehal/aie/model/bits.hpp>
#include <tilehal/aie/model/tile_kind.hpp>

#include <cstdint>
#include <optional>
#include <utility>

namespace tilehal::inline TILEHAL_ABI::aie::model::detail {

/// The performance counters of one module. A counter counts the steps from its start event to its
/// stop event; where the two are the same it counts that event's occurrences (inferred).
class counter_bank {
public:
  explicit counter_bank(const counter_kind& kind) : kind_{&kind} {}

  /// Whether time matters to any counter.
  [[nodiscard]] bool armed() const { return (controls_[0] | controls_[1] | controls_[2]) != 0; }

  /// The word at `offset`, if it is one of this bank's registers that can be read.
  [[nodiscard]] std::uint32_t* find(std::uint32_t offset) {
    const std::uint32_t relative = offset - kind_->controls, count = kind_->count;
    if (within(relative, 0, 2 * count) || (count != 0 && relative == 8))
      return &controls_[relative / 4];
    if (within(relative, 0x20, 4 * count))
      return &counts_[(relative - 0x20) / 4];
    if (within(relative, 0x80, 4 * count))
      return &thresholds_[(relative - 0x80) / 4];
    return nullptr;
  }

  [[nodiscard]] bool is_count(std::uint32_t offset) const {
    return within(offset, kind_->controls + 0x20, 4 * kind_->count);
  }

  [[nodiscard]] bool is_event_generate(std::uint32_t offset) const {
    return kind_->count != 0 && offset == kind_->generate;
  }

  /// An event that a store would make a counter wait for, although the model never raises it.
  [[nodiscard]] std::optional<unsigned> unmodelled_event(std::uint32_t offset,
                                                         std::uint32_t value) const {
    if (kind_->count == 0 || !within(offset, kind_->controls, sizeof controls_))
      return {};
    for (unsigned byte = 0; byte < 4; ++byte) {
      const unsigned event = event_in(value, byte);
      bool modelled = false;
      for (const event_range range : kind_->modelled)
        modelled = modelled || (range.first <= event && event <= range.last);
      if (!modelled)
        return event;
    }
    return {};
  }

  /// A store to Event_Generate.
  void generate(std::uint32_t value) { raise(event_in(value, 0)); }

  void raise(unsigned event) {
    if (event == none || !armed())
      return;
    for (unsigned n = 0; n < kind_->count; ++n) {
      const unsigned start = event_in(controls_[n / 2], n % 2 * 2);
      const unsigned stop = event_in(controls_[n / 2], n % 2 * 2 + 1);
      if (event == event_in(controls_[2], n))
        counts_[n] = 0;
      if (event == start && event == stop)
        count(n);
      else if (event == start || event == stop)
        running_[n] = event == start;
    }
  }

  /// Lets one step pass.
  void step() {
    const std::uint32_t reached = std::exchange(reached_, 0);
    for (unsigned n = 0; n < kind_->count; ++n)
      if (bit(reached, n))
        raise(counter_0_reached + n);
    raise(always);
    for (unsigned n = 0; n < kind_->count; ++n) {
      // Inferred: a counter whose start event is taken away stops.
      running_[n] = running_[n] && event_in(controls_[n / 2], n % 2 * 2) != none;
      if (running_[n])
        count(n);
    }
  }

private:
  static constexpr unsigned none = 0, always = 1, counter_0_reached = 5;

  [[nodiscard]] unsigned event_in(std::uint32_t word, unsigned byte) const {
    return bits(word, 8 * byte + kind_->event_bits - 1, 8 * byte);
  }

  void count(unsigned n) { reached_ |= flag(++counts_[n] == thresholds_[n], n); }

  const counter_kind* kind_;
  std::uint32_t controls_[3]{}; // start and stop of counters 0 and 1, of 2 and 3; reset events
  std::uint32_t counts_[4]{};
  std::uint32_t thresholds_[4]{};
  bool running_[4]{};
  std::uint32_t reached_ = 0;
};

}
