#include "read/systemrdl/rules.hpp"

#include "read/access_tables.hpp"

#include "read/expression/arithmetic.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace codegen::systemrdl {
namespace {

using expression::bit_length;
using tilehal::write_effect;

void check_single_pulse(const instance& field, const char* at) {
  const write_effect effect = field.access.on_write;
  if (field.width != 1 || !field.access.writable || field.reset.value_or(0) != 0 ||
      (effect != write_effect::stores && effect != write_effect::one_sets &&
       effect != write_effect::one_toggles))
    throw fault{"bad-field", at,
                fmt::format("{} is singlepulse, so it must be one bit that resets to 0 and that "
                            "software sets by writing 1",
                            field.name)};
}

void check_alias(const instance& alias, const instance& primary) {
  if (!primary.present || alias.width != primary.width ||
      (!primary.dimensions.empty() && alias.dimensions != primary.dimensions))
    throw fault{"bad-alias", alias.at,
                fmt::format("{} is an alias of {}, which must be present, and have its width and "
                            "dimensions",
                            alias.name, primary.name)};
  for (const instance& field : alias.children) {
    const auto found = primary.type->child_index.find(field.name);
    const instance* twin =
        found != primary.type->child_index.end() ? &primary.children[found->second] : nullptr;
    if (field.is_visible() &&
        (twin == nullptr || twin->offset != field.offset || twin->width != field.width))
      throw fault{"bad-alias", alias.at,
                  fmt::format("{} is an alias of {}, which has no field {} in the same bits",
                              alias.name, primary.name, field.name)};
  }
}

void check_bridge(const instance& bridge, bool is_top) {
  std::size_t maps = 0, others = 0;
  for (const instance& each : bridge.children)
    if (each.is_visible())
      ++(each.kind == component_kind::addrmap ? maps : others);
  if (!is_top || maps < 2 || others != 0)
    throw fault{"bad-bridge", bridge.at,
                fmt::format("{} is a bridge, so it must be the top, and hold two or more addrmaps "
                            "and nothing else",
                            bridge.name)};
}

/// What must be assigned to a field before `field->name` means anything, if that is known here.
std::optional<setting> needed_to_refer_to(std::string_view name) {
  const property* const rule = find_property(name);
  if (rule == nullptr)
    return std::nullopt;
  if (rule->sets == setting::reset || rule->sets == setting::hw_write_enable ||
      rule->sets == setting::incr_threshold || rule->sets == setting::decr_threshold)
    return rule->sets;
  if (name.starts_with("incr") || name.starts_with("decr") || name.ends_with("flow"))
    return setting::counter;
  return std::nullopt;
}

/// The rules on dynamic assignments whose values refer to other instances below `parent`.
void check_references(const instance& parent) {
  using named_property = std::pair<std::span<const std::uint32_t>, std::string_view>;
  const auto before = [](const named_property& a, const named_property& b) {
    return a.second != b.second ? a.second < b.second
                                : std::ranges::lexicographical_compare(a.first, b.first);
  };
  std::map<named_property, const dynamic_assignment*, decltype(before)> links;
  const auto below = [&](const child_path& path) {
    const instance* found = &parent;
    for (const std::uint32_t child : path)
      found = &found->children[child];
    return found;
  };
  for (const dynamic_assignment& each : parent.type->dynamic_assignments) {
    if (!each.source || !below(each.target)->present)
      continue;
    const node* const name = each.value->inside(syntax::property);
    if (name == nullptr && each.source == each.target && each.rule->sets == setting::reset)
      throw fault{"bad-reference", each.value->begin, "a field cannot be its own reset value"};
    if (name == nullptr)
      continue;
    const instance& source = *below(*each.source);
    if (const auto needed = needed_to_refer_to(name->text()); needed && !source.has(*needed))
      throw fault{"bad-reference", name->begin,
                  fmt::format("{} has no {} to refer to", source.name, name->text())};
    links[{each.target, each.rule->name}] = &each;
    const auto back = links.find({*each.source, name->text()});
    if (back != links.end() && back->second->source == each.target &&
        back->second->value->inside(syntax::property)->text() == each.rule->name)
      throw fault{"bad-reference", each.value->begin, "these properties refer to each other"};
  }
}

}

void check_field(const instance& field, const settings& given) {
  const auto refuse = [&](std::string_view kind, setting cause, std::string_view complaint) {
    throw fault{kind, given.find(cause)->name->begin, fmt::format("{} {}", field.name, complaint)};
  };
  if (field.reset && bit_length(*field.reset) > field.width)
    refuse("reset-too-wide", setting::reset,
           fmt::format("has {} bits, and its reset value needs {}", field.width,
                       bit_length(*field.reset)));
  if (field.encoding != nullptr && field.encoding->bits > field.width)
    refuse("enumerator-too-wide", setting::encode,
           fmt::format("has {} bits, and its enum needs {}", field.width, field.encoding->bits));
  if (field.access.on_read != tilehal::read_effect::none && !field.access.readable)
    refuse("bad-field", setting::on_read, "has an effect on a read, but cannot be read");
  if (field.access.on_write != write_effect::stores && !field.access.writable)
    refuse("bad-field", setting::on_write, "has an effect on a write, but cannot be written");
  if (field.access.single_pulse)
    check_single_pulse(field, given.find(setting::single_pulse)->name->begin);
  if (field.has(setting::hw_write_enable) &&
      !access_tables::rights[given.choice(setting::hw).value_or(0)].writable)
    refuse("bad-field", setting::hw_write_enable,
           "has a write enable for hardware, which cannot write it");
}

void check_contents(const instance& parent, bool is_top) {
  if (parent.kind != component_kind::mem &&
      std::ranges::none_of(parent.children, [](const instance& each) {
        return each.present && each.kind != component_kind::signal;
      }))
    throw fault{"empty", parent.at,
                fmt::format("the {} {} has no {}", name_of(parent.kind), parent.name,
                            parent.kind == component_kind::reg ? "field" : "register")};
  if (parent.has(setting::bridge))
    check_bridge(parent, is_top);
  for (std::size_t i = 0; i < parent.children.size(); ++i)
    if (const auto primary = parent.type->children[i].primary;
        primary && parent.children[i].present)
      check_alias(parent.children[i], parent.children[*primary]);
  check_reset_signals(parent.children);
  check_references(parent);
}

void check_reset_signals(std::span<const instance> siblings) {
  for (const setting which : {setting::field_reset, setting::cpuif_reset}) {
    const instance* first = nullptr;
    for (const instance& each : siblings) {
      if (!each.present || !each.has(which))
        continue;
      if (first != nullptr)
        throw fault{"bad-signal", each.at,
                    fmt::format("{} is the same kind of reset as {}", each.name, first->name)};
      first = &each;
    }
  }
}

}
