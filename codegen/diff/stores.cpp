// Asks the planner that typed access uses, so that `diff` has no idea of its own about a store.

#include "diff/stores.hpp"

#include <tilehal/access/write_plan.hpp>
#include <tilehal/backend/lookup/hex.hpp>
#include <tilehal/core/derive_facts.hpp>
#include <tilehal/description/tables.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

namespace codegen::diff {
namespace {

using namespace tilehal::description;
using tilehal::register_bits;

using store_call = tilehal::detail::intent;

/// What a call does with the bits that it does not name.
struct planned_store {
  register_bits keep;
  register_bits fill;
  bool reads;

  friend bool operator==(const planned_store&, const planned_store&) = default;
};

/// A field, or one element of an array of fields, that a call may name.
struct nameable {
  std::string name;
  register_bits mask;
  bool is_clearable; ///< a flag that `acknowledge` may name
};

/// The tables of one register by itself.
class planned_register {
public:
  explicit planned_register(const member& reg) : chip_{device_of(reg)}, tables_{chip_} {}

  /// What `call` stores if it names the bits `named`, or nothing if it does not compile.
  [[nodiscard]] std::optional<planned_store> plan(store_call call,
                                                  const register_bits& named) const {
    const tilehal::layout_spec layout = tables_.layouts().front().spec();
    const tilehal::node_spec& reg = layout.nodes[0];
    const auto masks = tilehal::detail::masks_of(layout, reg);
    const auto plan = call == store_call::write_back ? plan_write_back(masks)
                                                     : plan_store(call, masks, named, named);
    if (plan.problem != tilehal::detail::mistake::none)
      return std::nullopt;
    const register_bits whole = register_bits::mask(0, reg.width);
    return planned_store{plan.keep & whole, plan.fill & whole, plan.reads()};
  }

  [[nodiscard]] std::vector<nameable> fields() const {
    std::vector<nameable> found;
    const layout_tables& layout = tables_.layouts().front();
    for (std::uint32_t i = 0; i < layout.nodes[0].fields; ++i) {
      const tilehal::field_spec& spec = layout.fields[i];
      const field* source = layout.field_sources[i];
      if (tilehal::detail::mistake_in_writing(spec) != tilehal::detail::mistake::none)
        continue;
      for (std::uint32_t at = 0; at < spec.array.instances(); ++at)
        found.push_back({source != nullptr
                             ? std::string{element_name(source->name, source->array, at).view()}
                             : "",
                         mask_of(spec, at),
                         spec.access.on_write == tilehal::write_effect::one_clears ||
                             spec.access.on_write == tilehal::write_effect::zero_clears});
    }
    return found;
  }

private:
  static device device_of(const member& reg) {
    device chip;
    member& alone = chip.modules.emplace_back().members.emplace_back(reg);
    alone.is_derived = false;
    return chip;
  }

  device chip_;
  tables tables_;
};

/// Sets of fields to name, which between them show every difference in `call`: the fewest that it
/// needs, those with each other field, and all but each field. A plan treats each bit by itself,
/// apart from whether it reads, and the largest sets show that.
std::vector<register_bits> telling_calls(const planned_register& reg, store_call call,
                                         const std::vector<nameable>& fields) {
  if (call == store_call::write_back)
    return {register_bits{}};
  if (call == store_call::acknowledge) {
    std::vector<register_bits> flags;
    for (const nameable& each : fields)
      if (each.is_clearable)
        flags.push_back(each.mask);
    return flags;
  }
  register_bits all, needed;
  for (const nameable& each : fields)
    all |= each.mask;
  const auto all_but = [&](const nameable& left_out) {
    register_bits rest;
    for (const nameable& each : fields)
      rest |= &each == &left_out ? register_bits{} : each.mask;
    return rest;
  };
  for (const nameable& each : fields)
    if (!reg.plan(call, all_but(each)))
      needed |= each.mask;
  std::vector<register_bits> calls{needed};
  for (const nameable& each : fields)
    calls.push_back(needed | each.mask);
  for (const nameable& each : fields)
    calls.push_back(all_but(each));
  calls.push_back(all);
  std::erase(calls, register_bits{});
  return calls;
}

std::string call_text(store_call call, const std::vector<nameable>& fields,
                      const register_bits& named) {
  if (call == store_call::write_back)
    return "write(snapshot)";
  std::string list;
  for (const nameable& each : fields)
    if ((each.mask & ~named) == register_bits{})
      list.append(list.empty() ? "" : ", ").append(each.name);
  return fmt::format("{}({})",
                     call == store_call::write         ? "write"
                     : call == store_call::modify      ? "modify"
                     : call == store_call::acknowledge ? "acknowledge"
                                                       : "write_from_zero",
                     list);
}

std::string store_text(const std::optional<planned_store>& store) {
  if (!store)
    return "does not compile";
  const std::string sets = "sets " + tilehal::to_hex(store->fill);
  return store->reads ? fmt::format("keeps {} and {}", tilehal::to_hex(store->keep), sets) : sets;
}

/// A register of a module, a fold or a family.
struct table_row {
  std::string name;
  const layout_tables* layout;
  std::uint32_t row;

  [[nodiscard]] auto masks() const {
    return tilehal::detail::masks_of(layout->spec(), layout->nodes[row]);
  }
};

/// The registers whose layouts have aliases, by their names in one spelling.
std::map<std::string, table_row> rows_with_aliases(const tables& all) {
  std::map<std::string, table_row> rows;
  const auto add = [&](std::string_view owner, const layout_tables& layout) {
    for (std::uint32_t row = 0; layout.aliases.furthest() != 0 && row < layout.nodes.size();
         ++row) {
      std::string name, key;
      for (std::uint32_t at = row; at != layout_tables::no_row; at = layout.clusters[at]) {
        const tilehal::node_spec& node = layout.nodes[at];
        name.insert(0, fmt::format(".{}", node.name));
        key.insert(0, fmt::format(".{}", identifier(node.name).view()));
      }
      if (!layout.nodes[row].is_cluster()) {
        for (std::size_t at = 0; (at = name.find("%s", at)) != name.npos;)
          name.replace(at, 2, "{}");
        rows.emplace(key.insert(0, identifier(owner).view()),
                     table_row{name.insert(0, owner), &layout, row});
      }
    }
  };
  for (std::size_t i = 0; i < all.modules().size(); ++i)
    add(all.modules()[i].name, all.layouts()[all.layout_index(i)]);
  for (const family_tables& each : all.families())
    add(each.layout.source->name, each.layout);
  return rows;
}

bool has_aliases(const device& chip) {
  return std::ranges::any_of(chip.modules,
                             [](const module& each) { return each.aliases.furthest() != 0; });
}

}

std::vector<change> newly_blocked_aliases(const device& before, const device& after) {
  using enum store_call;
  using tilehal::detail::mistake;
  std::vector<change> changes;
  if (!has_aliases(before) || !has_aliases(after))
    return changes;
  const tables old_tables{before}, new_tables{after};
  const std::map<std::string, table_row> old_rows = rows_with_aliases(old_tables);
  for (const auto& [key, is] : rows_with_aliases(new_tables)) {
    const tilehal::node_spec& node = is.layout->nodes[is.row];
    const auto was = old_rows.find(key);
    if (was == old_rows.end() || !(node.set.blocked || node.clear.blocked || node.toggle.blocked))
      continue;
    const auto old_masks = was->second.masks(), new_masks = is.masks();
    for (const auto& [call, name] :
         {std::pair{set_bits, "set_bits"}, std::pair{clear_bits, "clear_bits"},
          std::pair{toggle_bits, "toggle_bits"}})
      if (const register_bits bits =
              route_for(call, old_masks).bits & route_for(call, new_masks).bits;
          bits != register_bits{} &&
          plan_store(call, old_masks, bits, bits).problem == mistake::none &&
          plan_store(call, new_masks, bits, bits).problem == mistake::alias_blocked)
        part_changes{changes, "register", is.name}.compare(
            change_kind::stores, fmt::format("{} stores to an alias", name),
            "does not compile, since an alias lies on a register");
  }
  return changes;
}

void compare_stores(const part_changes& changes, const member& before, const member& after) {
  using enum store_call;
  const planned_register old_register{before}, new_register{after};
  const std::vector<nameable> fields = old_register.fields();
  for (const store_call call : {modify, write, write_from_zero, write_back, acknowledge})
    for (const register_bits& named : telling_calls(old_register, call, fields))
      if (const auto was = old_register.plan(call, named), is = new_register.plan(call, named);
          was && was != is)
        return changes.compare(change_kind::stores,
                               call_text(call, fields, named) + ' ' + store_text(was),
                               store_text(is));
}

}
