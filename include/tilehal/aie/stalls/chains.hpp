#pragma once

#include <tilehal/aie/stalls/hints.hpp>
#include <tilehal/aie/stalls/idle_array.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

// Joins the single waits into chains, and gathers the chains that have one cause.
namespace tilehal::inline TILEHAL_ABI::aie::detail {

class stall_finder {
public:
  explicit stall_finder(const stall_source& source) : array_{source} {}

  stall_report report() {
    for (const tile_reader& tile : array_.tiles()) {
      for (const actor& channel : array_reader::channels_of(tile))
        follow(channel);
      if (tile.has_core())
        follow({tile.column, tile.row});
    }

    stall_report result;
    const bool at_rest = is_at_rest();
    const auto add_groups = [&](weight wanted) {
      for (const auto& [root, each] : groups_)
        if (!at_rest && weight_of(root, each) == wanted)
          result.stalls.push_back(describe(each, wanted));
    };
    add_groups(weight::certain);
    std::size_t gated = 0;
    for (const tile_reader& tile : array_.tiles()) {
      add_flags(tile, result.stalls);
      gated += tile.switch_runs ? 0 : 1;
    }
    add_groups(weight::may_follow);
    add_groups(weight::may_be_normal);
    note_dead_routes(result.notes);
    if (result.stalls.empty() && !array_.is_aie1())
      add_token_faults(array_, result);
    if (at_rest)
      result.notes.emplace_back("every channel with work loops for ever and waits for more input, "
                                "as after a design has ended.");
    if (result.stalls.empty())
      note_what_is_unseen(array_, result.notes);
    if (gated != 0)
      result.notes.push_back(
          std::to_string(gated) +
          " tile(s) were left out, since their clock is gated or they read as all ones.");
    return result;
  }

private:
  /// All that is held up by one cause.
  struct group {
    std::vector<actor> longest; ///< chain
    std::vector<actor> held;
  };

  /// How sure it is that a group's cause is a fault of its own.
  enum class weight : std::uint8_t {
    certain,
    may_follow,   ///< from a stopped channel that may have been meant to release its lock
    may_be_normal ///< endless loops wait for more input
  };

  const wait& wait_for(const actor& who) {
    auto found = waits_.find(who);
    if (found == waits_.end())
      found = waits_.emplace(who, wait_of(array_, who)).first;
    return found->second;
  }

  static std::size_t index_in(const std::vector<actor>& all, const actor& who) {
    std::size_t index = 0;
    while (index < all.size() && all[index] != who)
      ++index;
    return index;
  }

  void follow(const actor& first) {
    if (!wait_for(first).is_held)
      return;
    std::vector<actor> chain{first};
    actor root = first;
    while (const std::optional<actor> next = wait_for(chain.back()).next) {
      root = *next;
      if (const std::size_t again = index_in(chain, root); again < chain.size()) {
        // A cycle is known by its least member, wherever a chain enters it.
        for (std::size_t n = again; n < chain.size(); ++n)
          root = chain[n] < root ? chain[n] : root;
        break;
      }
      chain.push_back(root);
    }
    if (wait_for(first).is_presumed && cause_of(chain) == stall_cause::running)
      return;
    group& same_cause = groups_[root];
    same_cause.held.push_back(first);
    if (chain.size() > same_cause.longest.size())
      same_cause.longest = chain;
  }

  stall_cause cause_of(const std::vector<actor>& chain) {
    const wait& last = wait_for(chain.back());
    return last.next ? stall_cause::cycle : last.cause;
  }

  /// Whether this is how a design looks that has ended. A compiler leaves the tiles' chains in
  /// endless loops, so they and their cores always end up waiting for the next input.
  bool is_at_rest() {
    bool input_has_ended = false;
    for (const auto& [root, each] : groups_) {
      if (!only_loops(each) || !(has_ended(root) || wait_for(root).wants_unknown_lock))
        return false;
      for (const actor& who : each.held) // registers do not show whether a core loops
        input_has_ended = input_has_ended || (has_ended(root) && who.is != actor::kind::core);
    }
    return input_has_ended;
  }

  /// Whether `who` is a sender with no task, or a core that has finished.
  bool has_ended(const actor& who) {
    const wait& state = wait_for(who);
    if (who.is == actor::kind::core)
      return !state.is_held && array_.tile_of(who).core_shows("Core_Done");
    return who.is == actor::kind::mm2s && !state.next && state.cause == stall_cause::idle_channel;
  }

  /// Whether each channel that is held up runs a chain with no end.
  [[nodiscard]] bool only_loops(const group& all) const {
    for (const actor& who : all.held)
      if (who.is != actor::kind::core &&
          !array_.tile_of(who).chain_from(array_.state_of(who).descriptor).is_endless)
        return false;
    return true;
  }

  /// Whether `waiter` lacks a lock that some descriptors would release if they were run, and
  /// `other` is a channel of its tile that runs nothing.
  bool may_follow_from(const actor& waiter, const actor& other) {
    const wait& state = wait_for(other);
    return wait_for(waiter).lacks == wait::lack::channel && other.is != actor::kind::core &&
           other.column == waiter.column && other.row == waiter.row && !state.next &&
           (state.cause == stall_cause::idle_channel || state.cause == stall_cause::error ||
            state.cause == stall_cause::stopped || state.cause == stall_cause::queue_overflow);
  }

  weight weight_of(const actor& root, const group& all) {
    for (const auto& other : groups_) {
      if (may_follow_from(root, other.first))
        return weight::may_follow;
      if (may_follow_from(other.first, root))
        return weight::certain;
    }
    for (const actor& who : all.held) // registers do not show whether a core loops
      if (who.is != actor::kind::core && has_ended(root) && only_loops(all))
        return weight::may_be_normal;
    return weight::certain;
  }

  [[nodiscard]] stall_step step_of(const actor& who, const std::string& text) const {
    return {{who.column, who.row}, who.unit(), array_.name_of(who) + ' ' + text};
  }

  stall describe(const group& all, weight sureness) {
    stall found{cause_of(all.longest), {}};
    for (const actor& who : all.longest)
      found.chain.push_back(step_of(who, wait_for(who).text));
    for (const actor& who : all.held)
      if (index_in(all.longest, who) == all.longest.size())
        found.others.push_back(step_of(who, wait_for(who).text));

    found.is_certain = sureness == weight::certain;
    if (sureness == weight::may_be_normal) {
      found.hints.emplace_back(
          "this is normal if all input has come, since each channel that waits "
          "here loops for ever.");
      return found;
    }
    const actor& last = all.longest.back();
    for (const auto& other : groups_)
      if (may_follow_from(last, other.first))
        found.hints.push_back("this may just follow from the fault of " +
                              array_.name_of(other.first) +
                              ", if that channel was meant to run those descriptors.");
    for (const actor& who : all.longest)
      if (!wait_for(who).hint.empty())
        found.hints.push_back(wait_for(who).hint);
    for (const std::string& hint : hints_for(array_, all.longest, wait_for(last)))
      if (hinted_.insert(hint).second)
        found.hints.push_back(hint);
    return found;
  }

  /// Adds the sticky flags of `tile` that no chain has ended at.
  void add_flags(const tile_reader& tile, std::vector<stall>& stalls) {
    for (const actor& channel : array_reader::channels_of(tile))
      if (array_.state_of(channel).overflow &&
          wait_for(channel).cause != stall_cause::queue_overflow)
        stalls.push_back({stall_cause::queue_overflow, {step_of(channel, lost_a_task)}});
    if (!tile.dma_runs)
      return;
    for (const found_field& flags : tile.map->dma.lock_errors) {
      const std::uint32_t word = tile.word_of(flags, 0);
      for (unsigned n = 0; n < flags.count(); ++n)
        if (flags.value_in(word, n) != 0)
          stalls.push_back(
              {stall_cause::error,
               {{{tile.column, tile.row},
                 "locks",
                 tile.name() + " lock " + std::to_string(flags.field->array.index_at(n)) +
                     " has an error: " + std::string{field_finder::plain_name(flags)} + '.'}}});
    }
  }

  /// A gap in a route is met from both of its sides, but registers do not show which belong
  /// together.
  void note_dead_routes(std::vector<std::string>& notes) {
    std::set<actor::kind> sides;
    for (const auto& [root, each] : groups_)
      if (cause_of(each.longest) == stall_cause::dead_route)
        sides.insert(root.is);
    if (sides.contains(actor::kind::s2mm) && sides.contains(actor::kind::mm2s))
      notes.emplace_back("a sender and a receiver both have a dead route. If they belong together, "
                         "one missing or wrong connection may explain both.");
  }

  array_reader array_;
  std::map<actor, wait> waits_;
  std::map<actor, group> groups_; ///< by the actor at which their chains end
  std::set<std::string> hinted_;  ///< so that a hint on a tile is given once
};

}
