#include "read/ipxact/values.hpp"

#include "read/expression/arithmetic.hpp"
#include "read/expression/limits.hpp"
#include "read/expression/parser.hpp"
#include "read/ipxact/dependency.hpp"
#include "support/input_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace codegen::ipxact {

using expression::fault;
using expression::node;
using expression::syntax;
using expression::value;
using tilehal::register_bits;

namespace {

/// Calls `visit` with each use of a name in an expression.
template <std::invocable<const node&> Visit>
void for_each_reference(const node& part, Visit& visit) {
  if (part.kind == syntax::reference)
    visit(part);
  for (const node& each : part.children())
    for_each_reference(each, visit);
}

/// The `left` and `right` of the first vector in a parameter's type. They are null if it has none.
std::pair<pugi::xml_node, pugi::xml_node> vector_of(pugi::xml_node declaration) {
  const pugi::xml_node vector = child_of(child_of(declaration, "vectors"), "vector");
  const pugi::xml_node left = child_of(vector, "left"), right = child_of(vector, "right");
  if (xml::text_of(left).empty() || xml::text_of(right).empty())
    return {};
  return {left, right};
}

}

values::values(pugi::xml_node component, const source_file& file, description::text_pool& texts)
    : file_{file}, is_2009_{namespace_of(component).find("/SPIRIT/") != std::string_view::npos},
      evaluator_{expression::dialect::ipxact, texts} {
  // From 2014 on a parameter has the ID. In 2009 its value has, and so may any other number.
  component.find_node([&](pugi::xml_node each) {
    const pugi::xml_node stated = child_of(each, "value");
    if (const std::string_view id = attribute_of(each, "parameterId"); !id.empty())
      parameters_.emplace(id, parameter{each, stated ? stated : each});
    else if (const std::string_view own = attribute_of(each, "id"); is_2009_ && !own.empty())
      parameters_.emplace(
          own, parameter{local_name(each.name()) == "value" ? each.parent() : each, each});
    return false; // so that every node is visited
  });
  for (auto& [id, each] : parameters_)
    for (const std::string_view used :
         translate_dependency(attribute_of(each.holder, "dependency")).ids)
      if (parameter* source = find(used))
        source->dependants.push_back(&each);
}

values::parameter* values::find(std::string_view id) {
  const auto found = parameters_.find(id);
  return found != parameters_.end() ? &found->second : nullptr;
}

bool values::set_parameter(std::string_view setting) {
  const auto [name, spelling] = split_parameter(setting);
  std::vector<parameter*> changed;
  const bool is_id = parameters_.contains(name);
  for (auto& [id, each] : parameters_)
    if (is_id ? id == name : xml::text_of(child_of(each.declaration, "name")) == name)
      changed.push_back(&each);
  // Vivado declares each parameter twice under one name: for its user, and for the HDL.
  if (changed.size() > 1 && !is_2009_)
    throw description::diagnostic{
        description::severity::error, "parameter", file_.locate(changed[0]->declaration),
        description::text{"--parameter ", name, ": the component has ", changed.size(),
                          " parameters with that name; give a parameterId"}};
  for (parameter* each : changed) {
    each->override_text = spelling;
    each->changed = true;
  }
  for (std::size_t i = 0; i < changed.size(); ++i)
    for (parameter* each : changed[i]->dependants)
      if (!std::exchange(each->changed, true))
        changed.push_back(each);
  return !changed.empty();
}

std::string values::spelling_in(pugi::xml_node holder) const {
  // The schema of 2009 makes these plain decimal numbers, and all others scaled integers.
  constexpr std::string_view decimal[] = {"size",      "width",    "dim",
                                          "bitOffset", "bitWidth", "addressUnitBits"};
  const bool is_scaled = is_2009_ && std::ranges::count(decimal, local_name(holder.name())) == 0 &&
                         !local_name(holder.parent().name()).ends_with("arameter");
  return is_scaled ? from_scaled_integer(xml::text_of(holder)) : xml::text_of(holder);
}

void values::refuse(const formula& given, const fault& found) const {
  const std::string message =
      given.is_dependency ? fmt::format("<{}> depends on a parameter that was set, by '{:.80}': {}",
                                        local_name(given.holder.name()),
                                        attribute_of(given.holder, "dependency"), found.message)
                          : fmt::format("<{}> is '{:.80}': {}", local_name(given.holder.name()),
                                        given.text, found.message);
  if (found.kind == "limit")
    throw description::diagnostic{description::severity::error, "limit", file_.locate(given.holder),
                                  description::text{message}};
  throw defect{"bad-expression", given.holder, message};
}

/// The text of an element of 2009 holds the result of its `dependency`, so that is worked out only
/// if a parameter that it uses has changed.
values::formula values::parse(pugi::xml_node holder, const parameter* owner) {
  const bool overridden = owner != nullptr && owner->override_text;
  dependency stated = translate_dependency(overridden ? "" : attribute_of(holder, "dependency"));
  const bool is_dependency = std::ranges::any_of(
      stated.ids, [&](std::string_view id) { return find(id) != nullptr && find(id)->changed; });
  formula result{holder,
                 texts_.emplace_back(overridden      ? owner->override_text.value_or("")
                                     : is_dependency ? std::move(stated.expression)
                                                     : spelling_in(holder)),
                 nullptr, is_dependency};
  try {
    result.root = &expression::parse_expression(result.text, nodes_);
  } catch (const fault& found) {
    refuse(result, found);
  }
  const auto bind = [&](const node& reference) {
    std::string_view id = reference.first->text();
    if (std::size_t position = 0;
        is_dependency && id.starts_with("id") &&
        std::from_chars(id.data() + 2, id.data() + id.size(), position).ec == std::errc{} &&
        position < stated.ids.size())
      id = stated.ids[position];
    if (parameter* named = find(id))
      meanings_.emplace(&reference, named);
  };
  for_each_reference(*result.root, bind);
  return result;
}

void values::list_used(const node& part, std::vector<parameter*>& used) {
  const auto add = [&](const node& reference) {
    if (const auto named = meanings_.find(&reference); named != meanings_.end())
      used.push_back(named->second);
  };
  for_each_reference(part, add);
}

/// Gives each parameter its value or its failure, after those that it uses. A chain may be of any
/// length, so the parameters that wait are kept in a list, and not on the call stack.
void values::settle(std::vector<parameter*> wanted) {
  struct task {
    parameter* subject;
    std::vector<formula> formulas{}; ///< its value, then the bounds of any vector; empty at first
  };
  std::vector<task> waiting;
  while (!wanted.empty() || !waiting.empty()) {
    for (parameter* each : std::exchange(wanted, {}))
      waiting.push_back({each});
    task next = std::move(waiting.back());
    waiting.pop_back();
    parameter& each = *next.subject;
    try {
      if (!next.formulas.empty()) {
        each.known = with_declared_width(next.formulas, each);
        each.failure.reset();
      } else if (!each.known && !each.failure) {
        // Set this failure first: a look-up before there is a value means that there is a cycle.
        each.failure = {"bad-expression", each.holder,
                        fmt::format("the parameter {} depends on itself",
                                    attribute_of(is_2009_ ? each.holder : each.declaration,
                                                 is_2009_ ? "id" : "parameterId"))};
        next.formulas.push_back(parse(each.holder, &each));
        if (const auto [left, right] = vector_of(each.declaration); left)
          next.formulas.insert(next.formulas.end(), {parse(left, nullptr), parse(right, nullptr)});
        for (const formula& part : next.formulas)
          list_used(*part.root, wanted);
        waiting.push_back(std::move(next));
      }
    } catch (const defect& found) { // it counts only if an expression comes to use the parameter
      each.failure = found;
    }
  }
}

value values::evaluate(const formula& given) {
  evaluator_.allow(expression::limits::steps_per_part);
  evaluator_.require_exact_division(given.is_dependency);
  try {
    return evaluator_.evaluate(*given.root, *this);
  } catch (const fault& found) {
    refuse(given, found);
  }
}

/// A parameter has the width of its type, which decides the bits that it takes in a concatenation.
value values::with_declared_width(std::span<const formula> formulas, const parameter& owner) {
  constexpr std::pair<std::string_view, std::uint32_t> types[] = {
      {"bit", 1}, {"byte", 8}, {"shortint", 16}, {"int", 32}, {"longint", 64}};
  value given = evaluate(formulas[0]);
  const std::string_view type = attribute_of(owner.declaration, "type");
  const auto* const known =
      std::ranges::find_if(types, [&](const auto& each) { return each.first == type; });
  const bool is_vector = formulas.size() > 1 && (known == std::end(types) || type == "bit");
  if (given.kind != expression::value_kind::number || (known == std::end(types) && !is_vector))
    return given;

  std::uint64_t width = is_vector ? 0 : known->second;
  if (is_vector) {
    const std::uint64_t left = evaluate(formulas[1]).bits.words[0],
                        right = evaluate(formulas[2]).bits.words[0];
    width = std::min<std::uint64_t>(std::max(left, right) - std::min(left, right),
                                    tilehal::max_register_bits - 1) +
            1;
  }
  const bool is_negative = evaluator_.is_negative(given.bits);
  if (!is_negative && expression::bit_length(given.bits) > width) {
    if (!is_vector) // editors leave the default type on addresses that are too wide for it
      return given;
    throw defect{
        "bad-expression", owner.holder,
        fmt::format("'{:.80}' does not fit the {} bits of its parameter", formulas[0].text, width)};
  }
  given.width = static_cast<std::uint32_t>(width);
  const std::string_view sign = attribute_of(owner.declaration, "sign");
  if (is_negative && (sign == "unsigned" || (sign.empty() && (type == "bit" || is_vector))))
    given.bits &= register_bits::mask(0, given.width);
  return given;
}

value values::look_up(const node& named) const {
  const std::string_view id = named.first->text();
  const auto found = meanings_.find(&named);
  if (found == meanings_.end() && (id == "true" || id == "false"))
    return value::boolean(id == "true");
  if (found == meanings_.end())
    throw fault{"bad-expression", named.begin, fmt::format("{} is the ID of no parameter", id)};
  const parameter& used = *found->second;
  if (used.failure)
    throw defect{*used.failure};
  return used.known.value_or(value{});
}

register_bits values::any_number(pugi::xml_node holder) {
  const formula given = parse(holder, is_2009_ ? find(attribute_of(holder, "id")) : nullptr);
  std::vector<parameter*> used;
  list_used(*given.root, used);
  settle(std::move(used));
  const value result = evaluate(given);
  if (result.kind != expression::value_kind::number)
    throw defect{"bad-expression", holder,
                 fmt::format("<{}> is not a number", local_name(holder.name()))};
  return result.bits;
}

bool values::is_false(pugi::xml_node holder) {
  return !xml::text_of(holder).empty() && any_number(holder) == 0;
}

std::uint64_t values::number(pugi::xml_node holder, std::uint64_t largest) {
  const register_bits result = any_number(holder);
  if (expression::is_less(largest, result))
    throw defect{"bad-expression", holder,
                 fmt::format("<{}> is outside 0..{:#x}", local_name(holder.name()), largest)};
  return result.words[0];
}

register_bits values::bits(pugi::xml_node holder, std::uint32_t width) {
  const register_bits result = any_number(holder);
  return evaluator_.is_negative(result) ? result & register_bits::mask(0, width) : result;
}

}
