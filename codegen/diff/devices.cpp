#include "diff/change_list.hpp"
#include "diff/pairing.hpp"
#include "support/cpp_names.hpp"
#include "support/interrupts.hpp"
#include "support/regs_words.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

namespace codegen::diff {
namespace {

using namespace tilehal::description;

/// One register of a layout. Arrays are expanded, so that registers can be paired whether or not a
/// file writes them as an array.
struct flat_register {
  const member* source;
  std::string name;       ///< "CH3.CTRL"
  std::string cpp;        ///< "ch3.ctrl"
  std::string array_name; ///< "CH{0..7}.CTRL"
  std::uint64_t offset;
};

/// An array's name with its range of labels. A long list of labels is cut to its ends.
std::string name_with_range(const member& each) {
  const std::size_t mark = each.array.count == 0 ? each.name.npos : each.name.find("%s");
  if (mark == each.name.npos)
    return std::string{each.name};
  return fmt::format(
      "{}{{{}..{}}}{}", each.name.substr(0, mark), element_name("%s", each.array, 0).view(),
      element_name("%s", each.array, each.array.count - 1).view(), each.name.substr(mark + 2));
}

void flatten(const std::vector<member>& members, const flat_register& outer,
             std::vector<flat_register>& out) {
  const std::vector<cpp_name> names = cpp_names(members);
  const std::string dot = outer.source == nullptr ? "" : ".";
  for (std::size_t i = 0; i < members.size(); ++i) {
    const member& each = members[i];
    const std::string array_name = outer.array_name + dot + name_with_range(each);
    for (std::uint32_t at = 0; !each.omitted && at < each.array.instances(); ++at) {
      const bool by_index = each.array.count != 0 && names[i].elements.empty();
      flat_register element{
          &each, (outer.name + dot).append(element_name(each.name, each.array, at).view()),
          outer.cpp + dot + names[i].at(at) +
              (by_index ? fmt::format("[{}]", each.array.first + at) : ""),
          array_name, outer.offset + each.offset + at * each.array.stride};
      if (each.is_cluster)
        flatten(each.members, element, out);
      else
        out.push_back(std::move(element));
    }
  }
}

/// A register that keeps its place and the bits of all its fields has only been renamed.
std::string shape_of(const flat_register& each) {
  std::set<std::pair<std::uint32_t, std::uint32_t>> fields;
  for (const field& part : each.source->fields)
    fields.emplace(part.lsb, part.bits);
  std::string shape = fmt::format("{} {}", each.offset, each.source->width);
  for (const auto& [lsb, bits] : fields)
    shape += fmt::format(" {}+{}", lsb, bits);
  return shape;
}

std::string offset_text(std::uint64_t offset) { return fmt::format("offset {:#x}", offset); }

/// Compares the registers of two layouts. What happens to a whole array is reported once.
class layout_comparison {
public:
  /// `shift` is how far the module's address has risen. A register whose offset fell by as much has
  /// not moved.
  layout_comparison(const device& old_chip, const device& new_chip, std::uint64_t shift)
      : old_chip_{old_chip}, new_chip_{new_chip}, shift_{shift} {}

  std::vector<change> changes(const module& old_layout, const module& new_layout) {
    std::vector<flat_register> before, after;
    flatten(old_layout.members, {}, before);
    flatten(new_layout.members, {}, after);
    const auto pairs = pair_up<flat_register>(
        before, after, {&flat_register::name, &flat_register::cpp, shape_of});
    for (const auto& [was, is] : pairs)
      for (const flat_register* each : {was, is})
        if (each != nullptr)
          fates_[each->source].insert(fate_of(was, is));
    for (const auto& [was, is] : pairs)
      compare(was, is);
    return std::move(changes_);
  }

private:
  /// The arrays that an element is in before and after, and how far it moves.
  using fate = std::tuple<const member*, const member*, std::uint64_t>;

  static fate fate_of(const flat_register* was, const flat_register* is) {
    return {was != nullptr ? was->source : nullptr, is != nullptr ? is->source : nullptr,
            was != nullptr && is != nullptr ? is->offset - was->offset : 0};
  }

  void compare(const flat_register* was, const flat_register* is) {
    const flat_register& either = is != nullptr ? *is : *was;
    const bool all_alike = fates_[either.source].size() == 1;
    const fate own = fate_of(was, is);
    const bool is_first = reported_.emplace(get<0>(own), get<1>(own)).second;
    if (all_alike && !is_first)
      return;
    const std::size_t start = changes_.size();
    const part_changes of_register{changes_, "register",
                                   all_alike ? either.array_name : either.name};
    if (was == nullptr || is == nullptr) {
      of_register.exists_only(is != nullptr, offset_text(either.offset));
    } else {
      of_register.compare_names(*was, *is);
      if (is->offset + shift_ != was->offset)
        of_register.compare(change_kind::moved, offset_text(was->offset), offset_text(is->offset));
      // Each element keeps its name, but a driver can no longer index them.
      if (is_first && was->array_name != was->name && is->array_name == is->name)
        of_register.compare(change_kind::encoding, "in the array " + was->array_name,
                            "in no array");
      if (is_first)
        for (change& each : compare_registers(old_chip_, *was->source, new_chip_, *is->source)) {
          each.name.insert(0, either.array_name);
          changes_.push_back(std::move(each));
        }
    }
    for (std::size_t i = start; is != nullptr && i < changes_.size(); ++i)
      changes_[i].in_register = is->source;
  }

  const device &old_chip_, &new_chip_;
  std::uint64_t shift_;
  std::map<const member*, std::set<fate>> fates_;
  std::set<std::pair<const member*, const member*>> reported_;
  std::vector<change> changes_;
};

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
    case change_kind::added: break;
  }
  return "added";
}

std::vector<change> compare(const device& before, const device& after) {
  std::vector<change> changes;
  std::map<std::tuple<const module*, const module*, std::uint64_t>, std::vector<change>> by_layouts;
  const std::vector<named_module> old_modules = modules_of(before), new_modules = modules_of(after);
  for (const auto& [was, is] :
       pair_up<named_module>(old_modules, new_modules,
                             {&named_module::name, &named_module::cpp, &named_module::address})) {
    const named_module& either = is != nullptr ? *is : *was;
    const part_changes of_module{changes, "module", either.name};
    const std::size_t start = changes.size();
    if (was == nullptr || is == nullptr) {
      of_module.exists_only(is != nullptr, either.address);
    } else {
      of_module.compare_names(*was, *is);
      of_module.compare(change_kind::moved, was->address, is->address);
      compare_grids(of_module, was->source->place, is->source->place);
      of_module.compare(change_kind::access, aliases_text(was->layout->aliases),
                        aliases_text(is->layout->aliases), was->layout->aliases.furthest() != 0);
      const std::uint64_t shift = is->source->place.address - was->source->place.address;
      const auto [known, is_new] = by_layouts.try_emplace({was->layout, is->layout, shift});
      if (is_new)
        known->second = layout_comparison{before, after, shift}.changes(*was->layout, *is->layout);
      for (const change& each : known->second)
        changes.emplace_back(each).name.insert(0, is->name + '.');
    }
    for (std::size_t i = start; is != nullptr && i < changes.size(); ++i)
      changes[i].in_module = is->source;
  }
  compare_interrupts(before, after, changes);
  return in_order_of_harm(std::move(changes));
}

}
