#pragma once

#include <tilehal/aie/stalls/waits.hpp>

#include <cstddef>
#include <map>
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
    if (at_rest)
      result.notes.emplace_back("every channel with work loops for ever and waits for more input, "
                                "as after a design has ended.");
    else // loops that only wait for more input are the least likely to matter, and so come last
      for (const bool last : {false, true})
        for (const auto& [root, each] : groups_)
          if ((has_ended(root) && only_loops(each)) == last)
            result.stalls.push_back(describe(each));
    std::size_t gated = 0;
    for (const tile_reader& tile : array_.tiles()) {
      add_flags(tile, result.stalls);
      gated += tile.switch_runs ? 0 : 1;
    }
    if (result.stalls.empty())
      note_token_routes(result.notes);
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

  [[nodiscard]] stall_step step_of(const actor& who, const std::string& text) const {
    return {{who.column, who.row}, who.unit(), array_.name_of(who) + ' ' + text};
  }

  stall describe(const group& all) {
    stall found{cause_of(all.longest), {}};
    for (const actor& who : all.longest)
      found.chain.push_back(step_of(who, wait_for(who).text));
    for (const actor& who : all.held)
      if (index_in(all.longest, who) == all.longest.size())
        found.others.push_back(step_of(who, wait_for(who).text));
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

  /// A token that is never sent, or never arrives, hangs the firmware and leaves the array idle.
  void note_token_routes(std::vector<std::string>& notes) const {
    for (const tile_reader& tile : array_.tiles())
      for (const actor& channel : array_reader::channels_of(tile))
        if (const unsigned id = array_.state_of(channel).controller_id; id != 0)
          if (const std::string problem = token_route_problem(array_, channel); !problem.empty())
            notes.push_back(array_.name_of(channel) + " has controller id " + std::to_string(id) +
                            ", but " + problem + ", so a wait for its token would never end.");
    if (!array_.is_aie1())
      notes.emplace_back("registers do not show a wait of the firmware, such as for a token that "
                         "was never asked for or has no route.");
  }

  array_reader array_;
  std::map<actor, wait> waits_;
  std::map<actor, group> groups_; ///< by the actor at which their chains end
};

}
