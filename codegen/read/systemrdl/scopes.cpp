#include "read/systemrdl/scopes.hpp"

#include "read/expression/arithmetic.hpp"
#include "read/expression/limits.hpp"
#include "read/expression/literal.hpp"
#include "read/systemrdl/frame.hpp"

#include <fmt/format.h>

namespace codegen::systemrdl {
namespace {

using expression::value_kind;

[[noreturn]] void refuse_repeat(const node& name, std::string_view what) {
  throw fault{"repeated-name", name.begin,
              fmt::format("there is already {} named {} here", what, name_of(name))};
}

/// The default value of a struct's member, by its type.
std::optional<expression::value> default_of(const node& typed_name) {
  const std::string_view type = typed_name.first->text();
  if (typed_name.find(syntax::brackets) != nullptr)
    return {
        {.kind = value_kind::array, .parts = std::make_shared<std::vector<expression::value>>()}};
  if (type == "boolean")
    return expression::value::boolean(false);
  if (type == "string")
    return {{.kind = value_kind::string}};
  if (type == "accesstype" || type == "addressingtype")
    return {{.kind = value_kind::keyword, .text = type == "accesstype" ? "rw" : "regalign"}};
  return std::nullopt;
}

/// Follows the names of a `reference` down from `holder`.
child_path follow(const definition* holder, const node& reference) {
  child_path path;
  std::string_view holder_name;
  for (const node& step : reference.children()) {
    if (step.kind != syntax::name)
      continue;
    const auto child = holder->child_index.find(name_of(step));
    if (child == holder->child_index.end())
      throw fault{"unknown-name", step.begin,
                  fmt::format("{} has no instance named {}", holder_name, name_of(step))};
    path.push_back(child->second);
    holder = holder->children[child->second].type;
    holder_name = name_of(step);
  }
  return path;
}

}

scopes::scopes(design& whole, expression::evaluator& values) : design_{whole}, values_{values} {
  enter(whole.root);
}

std::string_view scopes::declared_name(const node& token) {
  if (is_keyword(token.text()))
    throw fault{"syntax", token.begin,
                fmt::format("{0} is a keyword; as a name it is written \\{0}", token.text())};
  return name_of(token);
}

void scopes::add_type(const node& name, named_type type) {
  const auto [entry, is_new] = open_.back().types.emplace(declared_name(name), type);
  if (!is_new)
    throw repeated_type{{"repeated-name", name.begin,
                         fmt::format("there is already a type named {}", name_of(name))},
                        entry->first.data()};
}

const named_type& scopes::type_named(const node& name) const {
  for (std::size_t i = open_.size(); i-- != 0;)
    if (const auto found = open_[i].types.find(name_of(name)); found != open_[i].types.end())
      return found->second;
  throw fault{
      "unknown-name", name.begin,
      fmt::format("no type named {} is defined before this point; if another file defines it, "
                  "name that file first",
                  name_of(name))};
}

template <class Type> const Type& scopes::type_as(const node& name, std::string_view what) const {
  if (const auto* found = std::get_if<const Type*>(&type_named(name)))
    return **found;
  throw fault{"wrong-type", name.begin, fmt::format("{} is not {}", name_of(name), what)};
}

const definition& scopes::component(const node& name) const {
  return type_as<definition>(name, "a component");
}

const enumeration& scopes::enumeration_named(const node& name) const {
  return type_as<enumeration>(name, "an enum");
}

void scopes::add_enumeration(const node& enum_definition) {
  enumeration& added = design_.enumerations.emplace_back(enumeration{enum_definition.first});
  for (const node* each = added.name->next; each != nullptr; each = each->next)
    add_enumerator(added, *each);
  add_type(*added.name, &added);
}

void scopes::add_enumerator(enumeration& owner, const node& enumerator) {
  const auto evaluate = [&](const node& expression, value_kind kind) {
    resolve(expression);
    return values_.evaluate(expression, frame{design_}, kind);
  };
  values_.allow(expression::limits::steps_per_part);
  enumeration::entry added{enumerator.first, {}, {}};
  if (const node* stated = enumerator.inside(syntax::initial_value))
    added.value = evaluate(*stated, value_kind::number).bits;
  else if (!owner.entries.empty())
    added.value = expression::add(owner.entries.back().value, 1);
  for (const node& each : enumerator.children()) {
    const node* const stated = each.inside(syntax::initial_value);
    if (each.kind != syntax::assignment || stated == nullptr)
      continue;
    const std::string_view name = each.first->text();
    if (name == "desc" || (name == "name" && added.summary.empty()))
      added.summary = evaluate(*stated, value_kind::string).text;
    else if (name != "name")
      design_.warnings.push_back(
          {"unknown-property", each.begin,
           fmt::format("an enumerator has no property {}; it is ignored", name)});
  }
  if (!owner.index.emplace(declared_name(*added.name), owner.entries.size()).second)
    refuse_repeat(*added.name, "an enumerator");
  owner.entries.push_back(added);
  owner.bits = std::max(owner.bits, expression::bit_length(added.value));
}

void scopes::add_structure(const node& struct_definition) {
  structure& added = structures_.emplace_back();
  added.is_abstract = struct_definition.find(syntax::keyword) != nullptr;
  if (const node* base = struct_definition.inside(syntax::base)) {
    added.base = &type_as<structure>(*base, "a struct");
    if ((added.depth = added.base->depth + 1) > expression::limits::nesting)
      throw fault{
          "limit", base->begin,
          fmt::format("structs derive past the limit of {} levels", expression::limits::nesting)};
  }
  for (const node& each : struct_definition.children())
    if (each.kind == syntax::typed_name &&
        !added.members.emplace(declared_name(*each.first->next), default_of(each)).second)
      refuse_repeat(*each.first->next, "a member");
  add_type(*struct_definition.find(syntax::name), &added);
}

value_kind scopes::kind_of(const node& type_name) const {
  const std::string_view word = type_name.text();
  if (word == "bit" || word == "longint" || word == "boolean")
    return value_kind::number;
  if (word == "string")
    return value_kind::string;
  if (word == "accesstype" || word == "addressingtype" || word == "onreadtype" ||
      word == "onwritetype")
    return value_kind::keyword;
  if (std::holds_alternative<const enumeration*>(type_named(type_name)))
    return value_kind::number;
  type_as<structure>(type_name, "a type that a parameter can have");
  return value_kind::structure;
}

void scopes::add_parameter(const node& typed_name) {
  const node &type = *typed_name.first, &name = *type.next;
  const bool is_array = typed_name.find(syntax::brackets) != nullptr;
  const value_kind element = kind_of(type);
  const node* const default_value = typed_name.inside(syntax::initial_value);
  if (default_value != nullptr)
    resolve(*default_value);
  definition& owner = current();
  if (!owner.parameter_index.emplace(declared_name(name), owner.parameters.size()).second)
    refuse_repeat(name, "a parameter");
  owner.parameters.push_back({&name, is_array ? value_kind::array : element,
                              !is_array && type.text() == "boolean", default_value});
}

void scopes::resolve(const node& expression) {
  if (expression.kind == syntax::number) {
    if (expression.size <=
        64) // a longer one may be past our limit, which counts only if it is used
      expression::number_literal(expression, expression::dialect::systemrdl);
  } else if (expression.kind == syntax::enum_literal) {
    const enumeration& owner = enumeration_named(*expression.first);
    const node& name = *expression.first->next;
    const auto entry = owner.index.find(name_of(name));
    if (entry == owner.index.end())
      throw fault{"unknown-name", name.begin,
                  fmt::format("{} has no enumerator {}", name_of(*owner.name), name_of(name))};
    design_.meanings[&expression] = expression::value{.bits = owner.entries[entry->second].value};
  } else if (expression.kind == syntax::struct_literal) {
    resolve_struct_literal(expression);
  } else if (expression.kind == syntax::reference) {
    resolve_reference(expression);
  }
  for (const node& each : expression.children())
    resolve(each);
}

void scopes::resolve_reference(const node& reference) {
  const std::string_view word = reference.first->text(), name = name_of(*reference.first);
  if (word == "true" || word == "false" || is_value_keyword(word))
    return;
  // Parameters are visible in nested bodies. An instance of an outer body hides none of them,
  // unless it is a signal.
  const definition* outer_holder = nullptr;
  for (std::size_t i = open_.size(); i-- != 0;) {
    const definition& body = *open_[i].body;
    if (const auto found = body.parameter_index.find(name); found != body.parameter_index.end()) {
      design_.meanings[&reference] = parameter_use{&body, found->second};
      return;
    }
    const auto child = body.child_index.find(name);
    if (child == body.child_index.end())
      continue;
    outer_holder = outer_holder != nullptr ? outer_holder : &body;
    if (&body == &current() || body.children[child->second].type->kind == component_kind::signal) {
      outer_holder = &body;
      break;
    }
  }
  if (outer_holder == nullptr)
    throw fault{
        "unknown-name", reference.begin,
        fmt::format("no parameter or instance named {} is declared before this point", name)};
  follow(outer_holder, reference);
}

void scopes::resolve_struct_literal(const node& literal) {
  const node& name = *literal.first;
  const structure& type = type_as<structure>(name, "a struct");
  if (type.is_abstract)
    throw fault{"wrong-type", name.begin, fmt::format("the struct {} is abstract", name_of(name))};
  std::unordered_map<std::string_view, const node*> given;
  for (const node* each = name.next; each != nullptr; each = each->next)
    if (!given.emplace(name_of(*each->first), each).second)
      refuse_repeat(*each->first, "a member");
  auto defaults = std::make_shared<std::vector<expression::value>>();
  for (const structure* part = &type; part != nullptr; part = part->base) {
    for (const auto& [member, fallback] : part->members) {
      if (given.erase(member) != 0)
        continue;
      if (!fallback)
        throw fault{"wrong-type", name.begin,
                    fmt::format("this {} has no value for its member {}", name_of(name), member)};
      values_.spend(4, literal);
      defaults->emplace_back(*fallback).name = member;
    }
  }
  design_.meanings[&literal] = expression::value{.kind = value_kind::structure, .parts = defaults};
  for (const node* each = name.next; each != nullptr; each = each->next)
    if (given.contains(name_of(*each->first)))
      throw fault{"unknown-name", each->begin,
                  fmt::format("{} has no member {}", name_of(name), name_of(*each->first))};
}

std::optional<child_path> scopes::descendant(const node& reference) const {
  if (reference.kind != syntax::reference || is_keyword(reference.first->text()) ||
      !current().child_index.contains(name_of(*reference.first)))
    return std::nullopt;
  return follow(&current(), reference);
}

}
