#include "read/systemrdl/elaborate.hpp"

#include "read/expression/limits.hpp"
#include "read/systemrdl/limits.hpp"
#include "read/systemrdl/pending.hpp"
#include "read/systemrdl/placement.hpp"
#include "read/systemrdl/rules.hpp"
#include "read/systemrdl/settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <set>

namespace codegen::systemrdl {
namespace {

using expression::value;
using expression::value_kind;

/// What an instance takes from the one around it.
struct context {
  const frame& names;
  std::span<const pending> assignments{}; ///< to it and to what is below it, weakest first
  placement_rules rules{};
  bool present = true;
  bool big_endian = false;
  bool keeps_reset = true; ///< false in a register that is too wide for the model
};

bool holds_instance(const value& given) {
  return given.kind == value_kind::instance ||
         (given.kind == value_kind::structure &&
          std::ranges::count(*given.parts, value_kind::instance, &value::kind) != 0);
}

/// For each child of `top`, the position of the first child that is like it. Children are alike if
/// they are the same addrmap, with no arguments and no dynamic assignment.
std::vector<std::size_t> first_alike(const definition& top) {
  std::set<std::uint32_t> changed;
  for (const dynamic_assignment& each : top.dynamic_assignments)
    if (each.rule->sets != setting::none)
      changed.insert(each.target.front());
  std::map<const definition*, std::size_t> first;
  std::vector<std::size_t> result;
  for (std::uint32_t i = 0; i < top.children.size(); ++i) {
    const declaration& each = top.children[i];
    const bool plain = each.type->kind == component_kind::addrmap && each.arguments == nullptr &&
                       !changed.contains(i);
    result.push_back(plain ? first.emplace(each.type, i).first->second : i);
  }
  return result;
}

class elaborator {
public:
  elaborator(expression::evaluator& values, instance_store& store)
      : values_{values}, store_{store} {}

  instance run(const design& whole, const definition& top, const argument_list& arguments) {
    first_alike_ = first_alike(top);
    check_size(top);
    const frame outside{whole};
    try {
      instance root{.type = &whole.root};
      add_children(root, {outside}, {});
      check_reset_signals(root.children);

      instance made{.kind = top.kind, .name = top.name, .at = top.keyword->begin, .type = &top};
      stated_place ignored;
      fill(made, {&top, nullptr, &arguments, {}}, {outside}, ignored);
      return made;
    } catch (fault& found) {
      if (path_.size() > 1) // a type's text may be right for one instance and wrong for another
        found.message += fmt::format(" (in {})", fmt::join(path_, "."));
      throw;
    }
  }

private:
  /// No parameter changes which instances there are, so they are counted before any is made.
  void check_size(const definition& top) const {
    std::uint64_t total = 0;
    for (std::size_t i = 0; i < top.children.size(); ++i)
      if ((total += first_alike_[i] == i ? top.children[i].type->instances : 1) > limits::instances)
        throw fault{"limit", top.children[i].instance->begin,
                    fmt::format("the design is past the limit of {} instances", limits::instances)};
  }

  void add_parameters(frame& names, const declaration& declared, const frame& outer) {
    const std::vector<parameter>& parameters = declared.type->parameters;
    for (std::uint32_t i = 0; i < parameters.size(); ++i) {
      const parameter& each = parameters[i];
      const bool overridden = declared.arguments != nullptr && declared.arguments->contains(i);
      const node* const source = overridden ? declared.arguments->at(i) : each.default_value;
      if (source == nullptr) {
        values_.spend(1, *each.name);
        names.add(std::nullopt);
        continue;
      }
      const value given = values_.evaluate(*source, overridden ? outer : names, each.kind);
      if (holds_instance(given))
        throw fault{"parameter", source->begin, "a parameter cannot refer to an instance"};
      // A parameter keeps the width of the expression that it is given, whatever its type.
      names.add(each.is_boolean ? value{.width = given.width, .bits = given.bits != 0 ? 1u : 0u}
                                : given);
    }
  }

  /// Fills in an instance whose name and type are set. The caller sets its dimensions and offset.
  void fill(instance& made, const declaration& declared, const context& outer,
            stated_place& place) {
    values_.allow(expression::limits::steps_per_part);
    path_.push_back(made.name);
    frame names{outer.names, *made.type};
    add_parameters(names, declared, outer.names);

    settings given{values_};
    values_.spend(made.type->assignments.size(), *made.type->keyword);
    for (const assignment& each : made.type->assignments)
      given.assign(each, names);
    const node* const reset = made.kind == component_kind::field
                                  ? declared.instance->find(syntax::initial_value)
                                  : nullptr;
    const assignment instance_reset{reset_, reset, reset != nullptr ? reset->first : nullptr};
    if (reset != nullptr)
      given.assign(instance_reset, outer.names);
    for (const pending& each : outer.assignments)
      if (each.path.empty())
        given.assign(*each.given, *each.names);

    made.present = outer.present &&
                   (given.find(setting::is_present) == nullptr || given.is_on(setting::is_present));
    made.summary = given.summary();
    // Each addrmap states its own byte order, and takes none from the addrmap around it.
    made.big_endian =
        made.kind == component_kind::addrmap
            ? given.is_on(setting::byte_order) && given.chooses(setting::byte_order, "bigendian")
            : outer.big_endian;
    set_flags(made, given);
    const context inner{names, outer.assignments, outer.rules, made.present, made.big_endian};
    if (made.kind == component_kind::field)
      fill_field(made, given, *declared.instance, outer, place);
    else if (made.kind != component_kind::signal)
      fill_container(made, given, inner);
    if (made.kind == component_kind::field && !made.type->children.empty())
      add_children(made, inner, {}); // its signals
    path_.pop_back();
  }

  static void set_flags(instance& made, const settings& given) {
    for (const setting which :
         {setting::bridge, setting::sw_write_enable, setting::sw_access, setting::sw_modified,
          setting::hw_write_enable, setting::counter, setting::field_reset, setting::cpuif_reset})
      made.flags[static_cast<std::size_t>(which)] = given.is_on(which);
    for (const setting which :
         {setting::is_signed, setting::shadowed, setting::read_strobe, setting::write_strobe,
          setting::buffer_reads, setting::buffer_writes})
      made.flags[static_cast<std::size_t>(which)] = given.is_true(which);
    for (const setting which : {setting::reset, setting::incr_threshold, setting::decr_threshold,
                                setting::read_trigger, setting::write_trigger})
      made.flags[static_cast<std::size_t>(which)] = given.find(which) != nullptr;
  }

  std::uint64_t positive(const node& expression, const frame& names, std::uint64_t largest) {
    const std::uint64_t number = values_.number(expression, names, largest);
    if (number == 0)
      throw fault{"bad-instance", expression.begin,
                  "a size, stride or alignment must be above 0, and this is 0"};
    return number;
  }

  void fill_field(instance& made, const settings& given, const node& declared, const context& outer,
                  stated_place& place) {
    const std::optional<std::uint64_t> field_width = given.positive(setting::field_width);
    made.width = field_width.value_or(1);
    if (const node* width = declared.inside(syntax::index)) {
      made.width = positive(*width, outer.names, UINT32_MAX);
    } else if (const node* range = declared.inside(syntax::bit_range)) {
      const std::uint64_t left = values_.number(*range, outer.names, UINT32_MAX);
      const std::uint64_t right = values_.number(*range->next, outer.names, UINT32_MAX);
      place.offset = std::min(left, right);
      made.width = std::max(left, right) - *place.offset + 1;
      if (left != right)
        place.msb0 = left < right;
    }
    if (field_width && *field_width != made.width)
      throw fault{"bad-field", made.at,
                  fmt::format("{} has {} bits, but its fieldwidth is {}", made.name, made.width,
                              *field_width)};

    made.access = given.software_access();
    if (const assignment* encode = given.find(setting::encode))
      made.encoding = encode->encoding;
    if (made.has(setting::reset) && outer.keeps_reset) {
      const value reset = given.value_of(setting::reset);
      if (reset.kind == value_kind::number)
        made.reset = reset.bits;
      else if (reset.kind != value_kind::instance)
        throw fault{"bad-property", given.find(setting::reset)->name->begin,
                    "reset must be a number, a field or a signal"};
    }
    if (made.present)
      check_field(made, given);
  }

  /// `inner` is what the children take from `made`, before its own settings are applied.
  void fill_container(instance& made, const settings& given, context inner) {
    const bool is_top = path_.size() == 1;
    if (made.kind == component_kind::addrmap) {
      const auto mode = given.choice(setting::addressing);
      inner.rules = {.mode = mode ? static_cast<addressing>(*mode) : addressing::regalign,
                     .msb0 = given.chooses(setting::bit_order, "msb0")};
    }
    inner.rules.alignment =
        given.power_of_two(setting::alignment, 1).value_or(inner.rules.alignment);
    if (made.kind == component_kind::reg) {
      made.width = given.power_of_two(setting::reg_width, 8).value_or(32);
      made.access_width = given.power_of_two(setting::access_width, 8).value_or(made.width);
      made.size = made.width / 8;
      inner.keeps_reset = made.width <= tilehal::max_register_bits;
      if (made.present && made.access_width > made.width)
        throw fault{"bad-width", given.find(setting::access_width)->name->begin,
                    fmt::format("accesswidth is {}, which is more than the regwidth of {}",
                                made.access_width, made.width)};
    }

    const std::vector<stated_place> places =
        add_children(made, inner, is_top ? first_alike_ : std::span<const std::size_t>{});
    if (made.kind == component_kind::reg)
      place_fields(made, places, inner.rules.msb0);
    else
      made.size = place_children(made, places, inner.rules);
    if (made.kind == component_kind::mem)
      size_memory(made, given);
    if (made.present)
      check_contents(made, is_top);
    if (!made.has(setting::bridge))
      separate_children(made);
  }

  /// Replaces the size, which is that of the memory's virtual registers, with the memory's own.
  static void size_memory(instance& mem, const settings& given) {
    std::uint64_t widest = 0;
    for (const instance& each : mem.children)
      widest = std::max(widest, each.width);
    mem.width = given.positive(setting::mem_width).value_or(widest);
    if (mem.width == 0 || mem.width > UINT32_MAX)
      throw fault{"bad-width", mem.at, fmt::format("{} needs a memwidth below 2^32", mem.name)};
    mem.access = given.software_access();
    const std::uint64_t entry = std::bit_ceil((mem.width + 7) / 8), used = mem.size;
    mem.size = times(given.positive(setting::mem_entries).value_or(1), entry, mem);
    if (mem.present && (used > mem.size || widest > 8 * entry))
      throw fault{"bad-memory", mem.at,
                  fmt::format("the registers of {} do not fit its {} entries of {} bytes", mem.name,
                              mem.size / entry, entry)};
  }

  /// Makes the children of `parent`, and returns what each says about its place. For each child,
  /// `alike` may name an earlier one whose contents it shares.
  std::vector<stated_place> add_children(instance& parent, const context& inner,
                                         std::span<const std::size_t> alike) {
    const std::vector<declaration>& declared = parent.type->children;
    std::map<std::size_t, std::vector<pending>> assignments = by_child(*parent.type, inner);
    std::vector<stated_place> places(declared.size());
    parent.children = store_.emplace_back(declared.size());
    for (std::size_t i = 0; i < declared.size(); ++i) {
      instance& child = parent.children[i];
      const bool repeats = !alike.empty() && alike[i] != i;
      if (repeats)
        child = parent.children[alike[i]];
      child.kind = declared[i].type->kind;
      child.name = name_of(*declared[i].instance->first);
      child.at = declared[i].instance->begin;
      child.type = declared[i].type;
      const std::span<const pending> all =
          assignments.contains(i) ? assignments[i] : std::span<pending>{};
      std::vector<pending> for_whole;
      std::ranges::copy_if(all, std::back_inserter(for_whole),
                           [](const pending& each) { return each.first_index() == nullptr; });
      context around = inner;
      around.assignments = for_whole;
      const std::uint64_t expanded_before = expanded_;
      if (!repeats)
        fill(child, declared[i], around, places[i]);
      if (child.kind != component_kind::field && child.kind != component_kind::signal)
        places[i] = read_allocation(child, *declared[i].instance, inner.names);
      if (for_whole.size() != all.size()) {
        around.assignments = all;
        count_elements(child, child.type->instances + expanded_ - expanded_before);
        single_out_elements(child, declared[i], around);
      }
    }
    return places;
  }

  /// An array whose elements differ is written out, so each element's instances count.
  void count_elements(const instance& array, std::uint64_t instances_in_each) {
    if (array.count > limits::instances ||
        (expanded_ += array.count * instances_in_each) > limits::instances)
      throw fault{"limit", array.at,
                  fmt::format("with each element of {} counted, the design is past the limit of {} "
                              "instances",
                              array.name, limits::instances)};
  }

  /// Elaborates again each element of `array` that an assignment in `around` names by its index.
  void single_out_elements(instance& array, const declaration& declared, context around) {
    const auto elements = by_element(array, around.assignments, values_);
    array.singled_out = store_.emplace_back(elements.size());
    auto made = array.singled_out.begin();
    for (const auto& [position, assignments] : elements) {
      *made = {.kind = array.kind,
               .name = array.name,
               .at = array.at,
               .type = array.type,
               .position = position};
      around.assignments = assignments;
      stated_place ignored;
      fill(*made++, declared, around, ignored);
    }
  }

  /// Groups the dynamic assignments to descendants of a `type` by the child that leads to them.
  /// Those of an outer body come last, so they override those of an inner one.
  std::map<std::size_t, std::vector<pending>> by_child(const definition& type,
                                                       const context& inner) {
    std::map<std::size_t, std::vector<pending>> assignments;
    const auto pass_on = [&](const pending& each) {
      values_.spend(1, *each.given->name);
      if (!each.path.empty() && each.given->rule->sets != setting::none)
        assignments[each.path.front()].push_back({each.given, each.names, each.path.subspan(1)});
    };
    for (const dynamic_assignment& each : type.dynamic_assignments)
      pass_on({&each, &inner.names, each.target});
    std::ranges::for_each(inner.assignments, pass_on);
    return assignments;
  }

  /// Sets the dimensions and the stride, and returns what `@` and `%=` say.
  stated_place read_allocation(instance& made, const node& declared, const frame& names) {
    made.dimensions.clear();
    made.count = 1;
    made.stride = made.size;
    stated_place place;
    for (const node& each : declared.children()) {
      if (each.kind == syntax::index) {
        made.dimensions.push_back(
            static_cast<std::uint32_t>(positive(*each.first, names, UINT32_MAX)));
        made.count = times(made.count, made.dimensions.back(), made);
      } else if (each.kind == syntax::address) {
        place.offset = values_.number(*each.first, names);
      } else if (each.kind == syntax::stride) {
        made.stride = positive(*each.first, names, UINT64_MAX);
      } else if (each.kind == syntax::alignment) {
        place.alignment = positive(*each.first, names, UINT64_MAX);
      }
    }
    if (made.present && made.stride < made.size)
      throw fault{"bad-array", made.at,
                  fmt::format("{} has a stride of {:#x}, but each element takes {:#x} bytes",
                              made.name, made.stride, made.size)};
    return place;
  }

  expression::evaluator& values_;
  instance_store& store_;
  const property* reset_ = find_property("reset");
  std::vector<std::size_t> first_alike_;
  std::uint64_t expanded_ = 0;         ///< the instances in arrays whose elements differ
  std::vector<std::string_view> path_; ///< the instances that are being made, from the top down
};

}

instance elaborate(const design& whole, const definition& top, const argument_list& arguments,
                   expression::evaluator& values, instance_store& store) {
  return elaborator{values, store}.run(whole, top, arguments);
}

}
