#include "defects/trial.hpp"

#include "defects/complete.hpp"
#include "overlay/overlay.hpp"
#include "support/identifiers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

namespace codegen {
namespace {

using namespace tilehal::description;

/// The file name under which an overlay is tried. No input can have it.
constexpr std::string_view tried_file = "\n";

/// A copy of `chip` that points into its texts.
device borrowed_copy(const device& chip) {
  return {chip, chip.enumerations, chip.modules, {}, chip.families};
}

/// Errors and warnings, each with the line of the tried overlay that it names, or 0.
using complaints = std::multimap<std::string, std::uint32_t>;

}

class overlay_trial::search {
public:
  search(const overlay_trial& trial, std::string_view overlay) : trial_{trial} {
    for (std::size_t end = 0; !overlay.empty(); overlay.remove_prefix(end)) {
      end = std::min(overlay.find('\n'), overlay.size() - 1) + 1;
      const std::string_view line = lines_.emplace_back(overlay.substr(0, end));
      if (line[0] != '#' && line[0] != '\n' && !line.starts_with("tilehal overlay"))
        rules_.push_back(lines_.size() - 1);
    }
  }

  std::string working_overlay() {
    // A trial costs as much as `generate`, so after this many rounds only a sound start is kept.
    constexpr int most_rounds = 12;
    for (int round = 1; !rules_.empty(); ++round) {
      const complaints found = new_complaints(rules_.size());
      if (found.empty())
        break;
      std::set<std::size_t> blamed;
      for (const auto& [words, line] : found)
        if (line >= first_rule_line && line - first_rule_line < rules_.size())
          blamed.insert(line - first_rule_line);
      if (blamed.empty() || round >= most_rounds) {
        std::size_t rule = first_failing_rule();
        blamed = {rule};
        while (round >= most_rounds && ++rule < rules_.size())
          blamed.insert(rule);
      }
      withdraw(blamed);
    }
    std::string overlay;
    for (const std::string& line : lines_)
      overlay += line;
    return overlay;
  }

private:
  static constexpr std::uint32_t first_rule_line = 2;

  /// What `generate` would say with the first `count` rules.
  [[nodiscard]] complaints run(std::size_t count) const {
    std::string overlay = fmt::format("tilehal overlay {}\n", overlay_version);
    for (std::size_t i = 0; i < count; ++i)
      overlay += lines_[rules_[i]];
    device chip = borrowed_copy(trial_.unrepaired_);
    diagnostics found;
    apply_overlay(chip, overlay, tried_file, found);
    complete(chip, trial_.vendor_files_, found);
    if (first_error(found) == nullptr)
      warn_of_renames(chip, found);
    complaints all;
    for (const diagnostic& each : found)
      if (each.level != severity::note)
        all.emplace(fmt::format("{}:{}: {}", each.where.file, each.where.line, each.message.view()),
                    each.where.file == tried_file ? each.where.line : 0);
    return all;
  }

  complaints new_complaints(std::size_t count) {
    complaints found = run(count);
    if (found.empty())
      return found;
    if (!known_)
      known_ = run(0);
    for (const auto& [words, line] : *known_)
      if (const auto same = found.find(words); same != found.end())
        found.erase(same);
    return found;
  }

  /// A rule that brings a complaint which the rules before it do not. All together must bring one.
  std::size_t first_failing_rule() {
    std::size_t sound = 0, failing = rules_.size();
    while (failing - sound > 1) {
      const std::size_t middle = sound + (failing - sound) / 2;
      (new_complaints(middle).empty() ? sound : failing) = middle;
    }
    return sound;
  }

  void withdraw(const std::set<std::size_t>& blamed) {
    std::vector<std::size_t> kept;
    for (std::size_t i = 0; i < rules_.size(); ++i) {
      std::string& line = lines_[rules_[i]];
      if (!blamed.contains(i))
        kept.push_back(rules_[i]);
      else if (line.starts_with("set "))
        line.insert(0, "# ");
      else
        line.clear();
    }
    rules_ = std::move(kept);
  }

  const overlay_trial& trial_;
  std::vector<std::string> lines_;
  std::vector<std::size_t> rules_; ///< the positions in `lines_` of those that are still in force
  std::optional<complaints> known_;
};

overlay_trial::overlay_trial(const device& unrepaired, std::set<std::string_view> vendor_files)
    : unrepaired_{borrowed_copy(unrepaired)}, vendor_files_{std::move(vendor_files)} {}

std::string overlay_trial::without_failing_rules(std::string_view overlay) const {
  return search{*this, overlay}.working_overlay();
}

}
