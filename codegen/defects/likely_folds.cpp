#include "defects/likely_sharing.hpp"
#include "defects/series.hpp"
#include "support/lower_case.hpp"
#include "support/sharing.hpp"

#include <tilehal/description/join.hpp>
#include <tilehal/description/sharing/matching.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <functional>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

namespace codegen {
namespace {

using namespace defects;

/// Shorter series are rarely indexed at run time, and would crowd out the useful suggestions.
constexpr std::uint32_t fewest_registers = 3, fewest_fields = 4;

/// A row of pins or channels has at least this many fields, and appears in several registers.
constexpr std::uint32_t fewest_in_a_row = 8;

/// A list of folds up to this long can be read whole.
constexpr std::size_t most_lines_in_full = 30;

/// An overlay line, without the path of the module or cluster that it is about.
struct advice {
  std::string_view rule;
  std::string rest;
  bool is_minor = false; ///< it folds fields that are not a row of pins or channels
};

/// The last step of a line that folds one register's fields.
struct field_fold {
  std::string spelling;
  std::uint32_t count;

  friend bool operator<(const field_fold& a, const field_fold& b) {
    return a.spelling < b.spelling;
  }
};

/// `name` without the underscores and brackets at its ends.
std::string bare_name(std::string_view name) {
  const std::size_t first = std::min(name.find_first_not_of("_[]"), name.size());
  return std::string{name.substr(first, name.find_last_not_of("_[]") + 1 - first)};
}

template <class Part> std::vector<Part> copies_of(const std::vector<const Part*>& parts) {
  std::vector<Part> copies;
  copies.reserve(parts.size());
  for (const Part* each : parts)
    copies.push_back(*each);
  return copies;
}

/// Looks through the members of one module or cluster. Each goes into one suggestion at most.
class fold_finder {
public:
  fold_finder(const std::vector<member>& members, const std::vector<fold>& folds,
              sharing_trials& trials)
      : members_{members}, trials_{trials}, names_{members}, series_{find_series(members)} {
    for (const member& each : members)
      by_name_.emplace(each.name, &each);
    for (const fold& each : folds)
      take_members_of(each);
  }

  /// Fields come first, while their registers still have their own names.
  std::vector<advice> find() {
    find_runs();
    find_interrupt_bits();
    find_field_arrays();
    find_halves();
    find_clusters();
    find_lettered_clusters("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    find_lettered_clusters("abcdefghijklmnopqrstuvwxyz");
    find_register_arrays();
    return std::move(found_);
  }

private:
  void take_members_of(const fold& known) {
    names_.claim(known.register_name.empty() ? without_index(known.name).view()
                                             : known.register_name);
    for (const std::string_view name : known.registers)
      taken_.insert(member_called(name));
    if (known.makes == fold::kind::plain)
      taken_.insert(member_called(element_name(known.name, known.array, 0)));
    if (known.makes == fold::kind::clusters)
      for (const series<member>& each : series_)
        if (detail::star_in(known.pattern, each.array_name()))
          taken_.insert(each.parts.begin(), each.parts.end());
  }

  [[nodiscard]] const member* member_called(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found != by_name_.end() ? found->second : nullptr;
  }

  [[nodiscard]] bool are_free(const std::vector<const member*>& parts) const {
    return std::ranges::none_of(parts, [&](const member* each) { return taken_.contains(each); });
  }

  /// Suggests the fold `asked`, if it can be made of `parts` and `name` is free. `words` are its
  /// text in the overlay line.
  void offer(const fold& asked, const std::vector<const member*>& parts, std::string_view name,
             std::string words) {
    if (!are_free(parts) || names_.contains(name) || !trials_.can_fold(asked, copies_of(parts)) ||
        !names_.claim(name))
      return;
    taken_.insert(parts.begin(), parts.end());
    found_.push_back({"fold", std::move(words)});
  }

  void offer_run(const std::vector<const member*>& registers, const std::string& pattern,
                 const series<field>& run, std::uint32_t bits) {
    fold asked;
    asked.makes = fold::kind::run;
    for (const member* each : registers)
      asked.registers.push_back(each->name);
    const std::string name = bare_name(common_stem(asked.registers)), fields = run.array_name();
    asked.name = fields;
    asked.array = run.shape;
    asked.pattern = pattern;
    asked.bits = bits;
    offer(asked, registers, name,
          fmt::format("{}.{} into {}.{}{}", names_.step_for(asked.registers), pattern, name,
                      run.spelling(), bits == 0 ? "" : fmt::format(" bits {}", bits)));
  }

  /// Registers such as AFRL and AFRH, whose numbered fields go on counting from one to the next.
  void find_runs() {
    std::vector<std::pair<const member*, series<field>>> filled;
    for (const member& each : members_)
      if (each.array.count == 0 && is_usable(each))
        if (auto own = find_series(each.fields); own.size() == 1)
          filled.emplace_back(&each, std::move(own.front()));
    std::ranges::sort(filled, {},
                      [](const auto& each) { return std::pair{each.first->offset, each.first}; });
    for (std::size_t start = 0, end = 0; start < filled.size(); start = end) {
      series<field> run = filled[start].second;
      std::vector<const member*> registers{filled[start].first};
      for (end = start + 1; end < filled.size(); ++end) {
        const series<field>& next = filled[end].second;
        if (next.shape.first != run.shape.first + run.shape.count || next.after != run.after)
          break;
        run.before = std::string{common_stem({run.before, next.before})};
        run.shape.count += next.shape.count;
        registers.push_back(filled[end].first);
      }
      if (registers.size() > 1 && !run.before.empty())
        offer_run(registers, run.before + '*' + run.after, run, 0);
    }
  }

  /// The registers of Arm's interrupt controllers that have a bit for each interrupt.
  void find_interrupt_bits() {
    for (const series<member>& each : series_)
      for (const std::string_view ending : {"iser", "icer", "ispr", "icpr", "iabr"}) {
        const std::vector<field>& fields = each.parts.front()->fields;
        if (!lower_case(each.before).ends_with(ending) || each.is_array() || fields.size() > 1)
          continue;
        const bool named =
            !fields.empty() && is_simple_name(fields[0].name) && fields[0].array.count == 0;
        offer_run(each.parts, "*",
                  {std::string{named ? fields[0].name : "IRQ"},
                   "",
                   {.count = each.shape.count * each.parts.front()->width}},
                  1);
      }
  }

  /// One line serves all the registers whose series end in the same numbers.
  void find_field_arrays() {
    std::map<field_fold, std::vector<std::string_view>> registers;
    for (const member& each : members_)
      if (is_usable(each) && each.folds.empty() && !taken_.contains(&each))
        for (const field_fold& array : field_folds(each))
          registers[array].push_back(each.name);
    for (const auto& [array, names] : registers)
      found_.push_back({"fold", names_.step_for(names) + '.' + array.spelling,
                        names.size() == 1 || array.count < fewest_in_a_row});
  }

  std::vector<field_fold> field_folds(const member& reg) {
    std::vector<field_fold> spellings;
    std::set<std::string> with_stars;
    std::unordered_set<const field*> used;
    name_set names{reg.fields};
    std::uint32_t first = 0;
    for (const series<field>& each : find_series(reg.fields)) {
      const std::string name = each.array_name();
      fold asked;
      asked.name = name;
      asked.array = each.shape;
      if (each.is_array() || each.shape.count < fewest_fields ||
          std::ranges::any_of(
              each.parts, [&](auto* part) { return used.contains(part); }) ||
          !trials_.can_fold(asked, copies_of(each.parts)) || !names.claim(without_index(name)))
        continue;
      used.insert(each.parts.begin(), each.parts.end());
      spellings.push_back({each.spelling(), each.shape.count});
      with_stars.insert(each.after.empty() ? '*' + each.indices() : "");
      first = each.shape.first;
    }
    // A few numbered bits among many others are seldom meant as an array.
    if (2 * used.size() <= reg.fields.size())
      return {};
    const auto would_be_caught = [&](const field& each) {
      return !used.contains(&each) && each.name.ends_with(std::to_string(first));
    };
    if (with_stars.size() == 1 && !with_stars.begin()->empty() &&
        std::ranges::none_of(reg.fields, would_be_caught))
      return {{*with_stars.begin(), spellings.front().count}};
    return spellings.size() <= 2 ? spellings : std::vector<field_fold>{};
  }

  void find_halves() {
    constexpr std::pair<std::string_view, std::string_view> endings[] = {
        {"L", "H"}, {"LO", "HI"}, {"LOW", "HIGH"}, {"LSB", "MSB"},
        {"l", "h"}, {"lo", "hi"}, {"low", "high"}, {"lsb", "msb"}};
    const auto is_number = [](const member& half) {
      return is_usable(half) && detail::is_one_number(detail::fields_of_half(half));
    };
    for (const member& low : members_)
      for (const auto& [low_end, high_end] : endings) {
        if (!low.name.ends_with(low_end) || low.array.count != 0)
          continue;
        const std::string stem{low.name.substr(0, low.name.size() - low_end.size())};
        const member* high = member_called(stem + std::string{high_end});
        if (high == nullptr || !is_number(low) || !is_number(*high) || !are_free({&low, high}) ||
            (!low.fields.empty() && low.fields[0].bits != low.width) ||
            !obstacle_to_joining(low, *high, stem).view().empty() || !names_.claim(bare_name(stem)))
          continue;
        taken_.insert({&low, high});
        found_.push_back(
            {"join", fmt::format("{} {} into {}", low.name, high->name, bare_name(stem))});
      }
  }

  /// Finds series with the same indices and stride that could be an array of clusters. It first
  /// tries those with a common prefix, such as CH0_CTRL and CH0_TOP, and then those whose registers
  /// alternate, such as CCR1, CNDTR1, CCR2, CNDTR2.
  void find_clusters() {
    for (const bool by_start : {true, false}) {
      std::map<std::tuple<std::string, std::string, std::uint64_t>,
               std::vector<const series<member>*>>
          groups;
      for (const series<member>& each : series_)
        if (are_free(each.parts) &&
            (by_start ? !each.before.empty() && each.after.starts_with('_')
                      : each.after.empty() && each.shape.stride > byte_size(*each.parts.front())))
          groups[{by_start ? each.before : "", each.indices(), each.shape.stride}].push_back(&each);
      for (const auto& [key, group] : groups)
        if (group.size() > 1)
          offer_cluster(group, by_start);
    }
  }

  void offer_cluster(const std::vector<const series<member>*>& group, bool by_start) {
    std::vector<std::string_view> starts;
    starts.reserve(group.size());
    for (const series<member>* each : group)
      starts.push_back(each->before);
    // The star must stand for something, so CCR and CCRX keep their whole names.
    const std::string stem{by_start ? starts[0] : common_stem(starts)};
    const bool has_stem =
        by_start || (bare_name(stem).size() >= 3 && std::ranges::count(starts, stem) == 0);
    const series<member> all{by_start   ? stem
                             : has_stem ? stem + '*'
                                        : "*",
                             by_start ? "_*" : "", group[0]->shape};
    const std::string pattern = all.array_name(),
                      name = has_stem && !bare_name(stem).empty() ? bare_name(stem) : "CH";
    const std::string array_name = name + "%s";
    fold asked;
    asked.makes = fold::kind::clusters;
    asked.name = array_name;
    asked.array = all.shape;
    asked.pattern = pattern;
    std::vector<const member*> parts;
    for (const series<member>* each : group)
      parts.insert(parts.end(), each->parts.begin(), each->parts.end());
    offer(asked, parts, name, all.spelling() + " into " + name);
  }

  /// Finds ports whose registers start with a letter that counts up through `letters`: PA_CTRL,
  /// PB_CTRL.
  void find_lettered_clusters(std::string_view letters) {
    std::map<std::string_view, std::map<char, std::vector<const member*>>> ports;
    for (const member& each : members_)
      if (const std::size_t end = each.name.find('_');
          end != each.name.npos && end > 1 && is_usable(each) && !taken_.contains(&each))
        ports[each.name.substr(0, end - 1)][each.name[end - 1]].push_back(&each);
    for (auto& [stem, by_letter] : ports) {
      fold asked;
      std::vector<const member*> parts;
      for (std::size_t i = 0; i < letters.size() && by_letter[letters[i]].size() > 1; ++i) {
        asked.array.labels.push_back(letters.substr(i, 1));
        std::ranges::copy(by_letter[letters[i]], std::back_inserter(parts));
      }
      const std::string name = fmt::format("{}%s", stem), pattern = name + "_*";
      asked.makes = fold::kind::clusters;
      asked.name = name;
      asked.pattern = pattern;
      asked.array.count = static_cast<std::uint32_t>(asked.array.labels.size());
      if (asked.array.count >= fewest_registers && stem.find('%') == stem.npos)
        offer(asked, parts, stem,
              fmt::format("{0}{{{1}}}_* into {0}", stem, fmt::join(asked.array.labels, ",")));
    }
  }

  void find_register_arrays() {
    for (const series<member>& each : series_) {
      const std::string name = each.array_name();
      fold asked;
      asked.name = name;
      asked.array = each.shape;
      if (!each.is_array() && each.shape.count >= fewest_registers)
        offer(asked, each.parts, without_index(name), each.spelling());
    }
  }

  static bool is_usable(const member& reg) {
    return !reg.is_cluster && !reg.omitted && reg.identifier.empty() && is_simple_name(reg.name);
  }

  const std::vector<member>& members_;
  sharing_trials& trials_;
  name_set names_;
  std::vector<series<member>> series_;
  std::unordered_map<std::string_view, const member*> by_name_;
  std::unordered_set<const member*> taken_;
  std::vector<advice> found_;
};

/// The advice for a module or cluster, after that for the clusters in it.
std::vector<advice> advice_for(const std::vector<member>& members, const std::vector<fold>& folds,
                               sharing_trials& trials) {
  std::vector<advice> all;
  for (const member& each : members)
    if (each.is_cluster && !each.omitted && each.identifier.empty() && is_simple_name(each.name))
      for (const advice& inner : advice_for(each.members, each.folds, trials))
        all.push_back({inner.rule, overlay::shown(each.name) + '.' + inner.rest, inner.is_minor});
  std::ranges::move(fold_finder{members, folds, trials}.find(), std::back_inserter(all));
  return all;
}

/// The advice for a device, with whole paths.
std::vector<advice> advice_for(const device& chip) {
  std::unordered_map<std::string_view, std::vector<std::string_view>> sharers;
  for (const module& each : chip.modules)
    sharers[each.like.empty() ? each.name : each.like].push_back(each.name);

  // Modules get one line together only if all their advice is the same, so that each module's
  // lines keep their order.
  struct group {
    std::vector<advice> lines;
    std::vector<std::string_view> modules{};
  };
  std::vector<group> groups;
  std::unordered_map<std::string, std::size_t> group_of;
  sharing_trials trials{chip};
  for (const module& each : chip.modules) {
    if (each.omitted || !each.like.empty() || !each.identifier.empty() ||
        !is_simple_name(each.name))
      continue;
    std::vector<advice> lines = advice_for(each.members, each.folds, trials);
    std::string key;
    for (const advice& line : lines)
      key += line.rest + '\n';
    const auto [entry, is_new] = group_of.try_emplace(key, groups.size());
    if (is_new)
      groups.push_back({std::move(lines)});
    std::ranges::copy(sharers[each.name], std::back_inserter(groups[entry->second].modules));
  }

  std::vector<advice> lines;
  const name_set names{chip.modules};
  for (const group& each : groups) {
    const std::string modules = each.lines.empty() ? "" : names.step_for(each.modules);
    for (const advice& line : each.lines)
      lines.push_back({line.rule, modules + '.' + line.rest, line.is_minor});
  }
  return lines;
}

std::vector<std::string> spelt_out(const std::vector<advice>& all) {
  std::vector<std::string> lines;
  lines.reserve(all.size());
  for (const advice& each : all)
    lines.push_back(fmt::format("{} {}", each.rule, each.rest));
  return lines;
}

}

std::vector<std::string> suggest_folds(const device& chip) { return spelt_out(advice_for(chip)); }

std::vector<std::string> suggest_main_folds(const device& chip) {
  std::vector<advice> all = advice_for(chip);
  const std::size_t left_out =
      all.size() > most_lines_in_full ? std::erase_if(all, std::mem_fn(&advice::is_minor)) : 0;
  std::vector<std::string> lines = spelt_out(all);
  if (left_out != 0)
    lines.push_back(fmt::format("# --all-folds shows {} more, for numbered fields.", left_out));
  return lines;
}

}
