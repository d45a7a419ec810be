#include "diff/arrays.hpp"
#include "diff/change_list.hpp"
#include "diff/pairing.hpp"
#include "support/cpp_names.hpp"
#include "support/traits.hpp"

#include <fmt/format.h>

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

void flatten(const std::vector<member>& members, const flat_register& outer,
             std::vector<flat_register>& out) {
  const std::vector<cpp_name> names = cpp_names(members);
  const std::string dot = outer.source == nullptr ? "" : ".";
  for (std::size_t i = 0; i < members.size(); ++i) {
    const member& each = members[i];
    const std::string array_name = outer.array_name + dot + name_with_range(each.name, each.array);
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
  layout_comparison(const device& old_chip, const device& new_chip, std::uint64_t shift)
      : old_chip_{old_chip}, new_chip_{new_chip}, shift_{shift} {}

  std::vector<change> changes(const module& old_layout, const module& new_layout) {
    std::vector<flat_register> before, after;
    flatten(old_layout.members, {}, before);
    flatten(new_layout.members, {}, after);
    for (const flat_register& each : before)
      old_names_.insert(each.source->name);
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
      // `set_bits` and its kin on the register that a new twin serves now store to the twin.
      if (was == nullptr && old_names_.contains(either.source->acts_on))
        of_register.compare(change_kind::access, "", twin_traits(*either.source));
    } else {
      of_register.compare_names(*was, *is);
      if (is->offset + shift_ != was->offset)
        of_register.compare(change_kind::moved, offset_text(was->offset), offset_text(is->offset));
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
  std::set<std::string_view> old_names_;
  std::vector<change> changes_;
};

}

std::vector<change> compare_layouts(const device& old_chip, const module& before,
                                    const device& new_chip, const module& after,
                                    std::uint64_t shift) {
  return layout_comparison{old_chip, new_chip, shift}.changes(before, after);
}

}
