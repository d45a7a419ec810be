#include "diff/arrays.hpp"
#include "diff/change_list.hpp"
#include "diff/pairing.hpp"
#include "diff/stores.hpp"
#include "support/cpp_names.hpp"
#include "support/interrupts.hpp"
#include "support/regs_words.hpp"
#include "support/sharing.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

namespace codegen::diff {
namespace {

using namespace tilehal::description;

struct named_module {
  const module *source, *layout;
  std::string name, cpp, address;
};

std::vector<named_module> modules_of(const device& chip) {
  std::vector<named_module> modules;
  const std::vector<cpp_name> names = cpp_names(chip.modules);
  for (std::size_t i = 0; i < chip.modules.size(); ++i)
    if (const module& each = chip.modules[i]; !each.omitted)
      modules.push_back(
          {&each, &layout_of(chip, each), std::string{each.name}, names[i].whole,
           fmt::format("{}{:#x}", each.place.relative ? "base+" : "", each.place.address)});
  return modules;
}

std::string aliases_text(const tilehal::alias_offsets& aliases) {
  return aliases.furthest() == 0 ? "no aliases"
                                 : fmt::format("aliases set {:#x} clear {:#x} toggle {:#x}",
                                               aliases.set, aliases.clear, aliases.toggle);
}

void compare_grids(const part_changes& changes, const tilehal::placement& before,
                   const tilehal::placement& after) {
  const auto text = [](const tilehal::placement& where) {
    return !where.tiled ? "no grid"
                        : fmt::format("columns {} stride {:#x}, rows {} stride {:#x}",
                                      regs::set_word(where.columns), where.columns.stride,
                                      regs::set_word(where.rows), where.rows.stride);
  };
  const auto covers = [](const tilehal::axis& wider, const tilehal::axis& along) {
    for (std::uint32_t number = along.first; number <= along.last; ++number)
      if (along.contains(number) && !wider.contains(number))
        return false;
    return true;
  };
  const bool same_strides =
      before.columns.stride == after.columns.stride && before.rows.stride == after.rows.stride;
  changes.compare(same_strides ? change_kind::resized : change_kind::moved, text(before),
                  text(after),
                  !same_strides || before.tiled != after.tiled ||
                      !covers(after.columns, before.columns) || !covers(after.rows, before.rows));
}

/// One side of a comparison.
class revision {
public:
  explicit revision(const device& stated) : chip{stated} {
    diagnostics already_reported;
    copy_ = copy_with_shared_parts(chip, already_reported);
  }

  const device& chip;

  /// The device with the layouts of its families and the arrays of its folds.
  [[nodiscard]] const device& complete() const { return copy_ ? *copy_ : chip; }
  [[nodiscard]] complete_layout complete(const module& layout) const {
    return {complete(),
            complete().modules[static_cast<std::size_t>(&layout - chip.modules.data())]};
  }

private:
  std::optional<device> copy_;
};

/// Moves each of `more` to `changes`, unless it only repeats one that breaks a driver already: a
/// field that moves in a register moves in every fold of it, and the index of a removed part leads
/// nowhere.
void add_unless_repeated(std::vector<change>& changes, std::vector<change> more) {
  std::set<std::tuple<change_kind, std::string_view, std::string, std::string>> known;
  bool removes_part = false;
  for (const change& each : changes)
    if (each.breaks_driver) {
      known.emplace(each.kind, each.part, each.before, each.after);
      removes_part = removes_part || each.kind == change_kind::removed;
    }
  for (change& each : more)
    if (!known.contains({each.kind, each.part, each.before, each.after}) &&
        !(removes_part && each.after == "nothing"))
      changes.push_back(std::move(each));
}

class module_comparison {
public:
  module_comparison(const revision& before, const revision& after)
      : before_{before}, after_{after} {}

  std::vector<change> changes() {
    const std::vector<named_module> old_modules = modules_of(before_.chip),
                                    new_modules = modules_of(after_.chip);
    for (const auto& [was, is] :
         pair_up<named_module>(old_modules, new_modules,
                               {&named_module::name, &named_module::cpp, &named_module::address})) {
      const named_module& either = is != nullptr ? *is : *was;
      const part_changes of_module{changes_, "module", either.name};
      const std::size_t start = changes_.size();
      if (was == nullptr || is == nullptr)
        of_module.exists_only(is != nullptr, either.address);
      else
        compare(of_module, *was, *is);
      for (std::size_t i = start; is != nullptr && i < changes_.size(); ++i)
        changes_[i].in_module = is->source;
    }
    return std::move(changes_);
  }

private:
  void compare(const part_changes& of_module, const named_module& was, const named_module& is) {
    const std::size_t start = changes_.size();
    of_module.compare_names(was, is);
    of_module.compare(change_kind::moved, was.address, is.address);
    compare_grids(of_module, was.source->place, is.source->place);
    // Even a new alias changes a driver's accesses, since `set_bits` and its kin then use it.
    of_module.compare(change_kind::access, aliases_text(was.layout->aliases),
                      aliases_text(is.layout->aliases));
    for (const change& each : layout_changes(*was.layout, *is.layout,
                                             is.source->place.address - was.source->place.address))
      changes_.emplace_back(each).name.insert(0, is.name);
    // Modules that share a layout are one C++ type, and a driver may pass one for another.
    const named_module& first = *first_sharers_.try_emplace(was.layout, &is).first->second;
    if (first.layout != is.layout && !any_breaks(std::span{changes_}.subspan(start)))
      of_module.compare(change_kind::encoding, "the same type as " + first.name, "another type");
  }

  const std::vector<change>& layout_changes(const module& before, const module& after,
                                            std::uint64_t shift) {
    const auto [known, is_new] = by_layouts_.try_emplace({&before, &after, shift});
    std::vector<change>& found = known->second;
    if (is_new) {
      found = compare_layouts(before_.chip, before, after_.chip, after, shift);
      for (change& each : found)
        each.name.insert(0, 1, '.');
      add_unless_repeated(found,
                          compare_arrays(before_.complete(before), after_.complete(after), false));
    }
    return found;
  }

  const revision &before_, &after_;
  std::map<std::tuple<const module*, const module*, std::uint64_t>, std::vector<change>>
      by_layouts_;
  std::map<const module*, const named_module*> first_sharers_; ///< by their old layout
  std::vector<change> changes_;
};

/// Adds what breaks a driver that is written for a family.
void compare_families(const device& before, const device& after, std::vector<change>& changes) {
  const std::vector<cpp_name> old_names = cpp_names(device_scope(before)),
                              new_names = cpp_names(device_scope(after));
  std::map<std::string_view, const family*> new_families;
  for (std::size_t i = 0; i < after.families.size(); ++i)
    new_families.emplace(new_names[after.modules.size() + i].whole, &after.families[i]);
  std::vector<change> found;
  for (std::size_t i = 0; i < before.families.size(); ++i) {
    const family& was = before.families[i];
    const part_changes of_family{found, "family", std::string{was.name}};
    const auto is = new_families.find(old_names[before.modules.size() + i].whole);
    if (was.omitted)
      continue;
    if (is == new_families.end()) {
      of_family.exists_only(false, std::string{comma_list(was.modules).view()});
      continue;
    }
    const std::vector<const module*> layouts = members_of(after, *is->second);
    for (const std::string_view name : was.modules)
      if (const module* kept = find_named(after.modules, name);
          kept != nullptr && std::ranges::count(layouts, &layout_of(after, *kept)) == 0)
        of_family.exists_only(false, fmt::format("its member {}", name));
    of_family.compare(change_kind::access, aliases_text(was.layout.aliases),
                      aliases_text(is->second->layout.aliases));
    for (change& each : compare_arrays({before, was.layout}, {after, is->second->layout}, true))
      found.emplace_back(std::move(each)).name.insert(0, was.name);
  }
  add_unless_repeated(changes, std::move(found));
}

/// Adds what breaks a driver that names a shared enum itself, and not through a field.
void compare_enums(const device& before, const device& after, std::vector<change>& changes) {
  const std::vector<cpp_name> old_names = cpp_names(before.enumerations),
                              new_names = cpp_names(after.enumerations);
  std::map<std::string_view, const enumeration*> new_enums;
  for (std::size_t i = 0; i < new_names.size(); ++i)
    new_enums.emplace(new_names[i].whole, &after.enumerations[i]);
  std::vector<change> found;
  for (std::size_t i = 0; i < old_names.size(); ++i) {
    const enumeration& was = before.enumerations[i];
    const auto is = new_enums.find(old_names[i].whole);
    if (!was.omitted)
      compare_enumerators(found, std::string{was.name}, was.enumerators,
                          is != new_enums.end() ? is->second->enumerators
                                                : std::vector<enumerator>{});
  }
  std::erase_if(found, [](const change& each) { return !each.breaks_driver; });
  add_unless_repeated(changes, std::move(found));
}

struct named_interrupt {
  std::string name, cpp, number;
};

std::vector<named_interrupt> interrupts_of(const device& chip) {
  std::vector<named_interrupt> interrupts;
  const std::vector<interrupt> all = distinct_interrupts(chip);
  const std::vector<cpp_name> names = cpp_names(all);
  interrupts.reserve(all.size());
  for (std::size_t i = 0; i < all.size(); ++i)
    interrupts.push_back({std::string{all[i].name}, names[i].whole, std::to_string(all[i].number)});
  return interrupts;
}

void compare_interrupts(const device& old_chip, const device& new_chip,
                        std::vector<change>& changes) {
  const std::vector<named_interrupt> before = interrupts_of(old_chip),
                                     after = interrupts_of(new_chip);
  for (const auto& [was, is] : pair_up<named_interrupt>(
           before, after,
           {&named_interrupt::name, &named_interrupt::cpp, &named_interrupt::number})) {
    const named_interrupt& either = is != nullptr ? *is : *was;
    const part_changes of_interrupt{changes, "interrupt", either.name};
    if (was == nullptr || is == nullptr) {
      of_interrupt.exists_only(is != nullptr, either.number);
    } else {
      of_interrupt.compare_names(*was, *is);
      of_interrupt.compare(change_kind::moved, was->number, is->number);
    }
  }
}

/// Changes of one kind keep their order.
std::vector<change> in_order_of_harm(std::vector<change> changes) {
  std::multimap<std::pair<bool, change_kind>, change> sorted;
  for (change& each : changes)
    sorted.emplace(std::pair{!each.breaks_driver, each.kind}, std::move(each));
  changes.clear();
  for (auto& [rank, each] : sorted)
    changes.push_back(std::move(each));
  return changes;
}

}

std::string_view word_for(change_kind kind) {
  switch (kind) {
    case change_kind::removed: return "removed";
    case change_kind::renamed: return "renamed";
    case change_kind::moved: return "moved";
    case change_kind::resized: return "resized";
    case change_kind::access: return "access";
    case change_kind::encoding: return "encoding";
    case change_kind::reset: return "reset";
    case change_kind::stores: return "stores";
    case change_kind::added: break;
  }
  return "added";
}

std::vector<change> compare(const device& before, const device& after) {
  const revision old_revision{before}, new_revision{after};
  std::vector<change> changes = module_comparison{old_revision, new_revision}.changes();
  compare_families(old_revision.complete(), new_revision.complete(), changes);
  add_unless_repeated(changes,
                      newly_blocked_aliases(old_revision.complete(), new_revision.complete()));
  compare_enums(before, after, changes);
  compare_interrupts(before, after, changes);
  return in_order_of_harm(std::move(changes));
}

}
