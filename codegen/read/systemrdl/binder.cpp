#include "read/systemrdl/binder.hpp"

#include "read/systemrdl/limits.hpp"

#include <tilehal/description/limits.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace codegen::systemrdl {
namespace {

/// The most levels of instances: a module, its clusters, a register, a field and a signal.
constexpr std::uint32_t deepest = tilehal::description::limits::cluster_depth + 4;

[[noreturn]] void refuse_second(const assignment& repeated) {
  throw fault{"repeated-property", repeated.name->begin,
              fmt::format("this body already assigns {}, or a property that excludes it",
                          repeated.rule->name)};
}

/// Checks that what follows an instance's name suits its kind.
void check_suffixes(const node& instance, component_kind kind) {
  const bool is_field = kind == component_kind::field;
  const bool is_vector = is_field || kind == component_kind::signal;
  const auto require = [&](bool holds, const node& at, std::string_view complaint) {
    if (!holds)
      throw fault{"bad-instance", at.begin,
                  fmt::format("the {} {} {}", name_of(kind), name_of(*instance.first), complaint)};
  };
  std::size_t brackets = 0;
  for (const node* each = instance.first->next; each != nullptr; each = each->next) {
    const syntax suffix = each->kind;
    if (suffix == syntax::index || suffix == syntax::bit_range) {
      require(++brackets == 1 || !is_vector, *each, "can have only one pair of brackets");
      require(suffix == syntax::index || is_field, *each, "cannot have a range of bits");
    } else if (suffix == syntax::initial_value) {
      require(is_field, *each, "cannot have a reset value");
    } else {
      require(!is_vector, *each, "has no address, so it cannot have @, += or %=");
      require(suffix != syntax::stride || brackets != 0, *each,
              "has a stride, but is not an array");
      require(suffix != syntax::alignment || instance.find(syntax::address) == nullptr, *each,
              "cannot have both @ and %=");
    }
  }
}

}

void binder::add_file(const node& body) { bind_body(body, {}); }

void binder::bind_body(const node& body, body_state state) {
  for (const node& statement : body.children()) {
    switch (statement.kind) {
      case syntax::component: bind_component(statement, state); break;
      case syntax::instantiation: bind_instantiation(statement); break;
      case syntax::assignment: bind_own(statement, state); break;
      case syntax::default_assignment: bind_default(*statement.first, state); break;
      case syntax::dynamic_assignment: bind_dynamic(statement, state); break;
      case syntax::enum_definition: scopes_.add_enumeration(statement); break;
      case syntax::struct_definition: scopes_.add_structure(statement); break;
      default:
        if (const std::string_view name = scopes::declared_name(*statement.first);
            find_property(name) != nullptr || !user_properties_.insert(name).second)
          throw fault{"repeated-name", statement.first->begin,
                      fmt::format("there is already a property named {}", name)};
    }
  }
}

void binder::bind_component(const node& component, const body_state& outer) {
  const node& keyword = *component.find(syntax::keyword);
  const node *const name = component.find(syntax::name), *const instances =
                                                             component.find(syntax::instances);
  definition& defined = design_.definitions.emplace_back(
      definition{component_named(keyword.text()), name != nullptr ? name_of(*name) : "", &keyword});
  const component_kind holder = scopes_.current().kind;
  // A field may be defined wherever a register may be.
  if (!may_hold(holder, defined.kind) &&
      !(defined.kind == component_kind::field && may_hold(holder, component_kind::reg)))
    throw fault{"bad-instance", keyword.begin,
                fmt::format("{} cannot be defined inside {}", keyword.text(), name_of(holder))};
  if (name == nullptr && instances == nullptr)
    throw fault{"syntax", keyword.begin,
                fmt::format("this {} needs a name, before its body or after it", keyword.text())};

  for (const assignment& each : outer.defaults)
    if (each.rule->applies_to(defined.kind))
      defined.assignments.push_back(each);
  scopes_.enter(defined);
  if (const node* parameters = component.find(syntax::parameters))
    for (const node& each : parameters->children())
      scopes_.add_parameter(each);
  bind_body(*component.find(syntax::body), {outer.defaults});
  scopes_.leave();

  if (name != nullptr)
    scopes_.add_type(*name, &defined);
  if (scopes_.at_root() && defined.kind == component_kind::addrmap)
    bind_root_addrmap(defined, component);
  else if (instances != nullptr)
    bind_instances(defined, *instances, std::nullopt);
}

/// SystemRDL 1.0 instantiates the top, which 2.0 only defines. Such an instance is used only for
/// its name.
void binder::bind_root_addrmap(definition& defined, const node& component) {
  design_.addrmaps.push_back(&defined);
  const node* const instances = component.find(syntax::instances);
  if (instances == nullptr)
    return;
  const node& instance = *instances->find(syntax::instance);
  if (defined.name.empty())
    defined.name = name_of(*instance.first);
  if (const node* address = instance.inside(syntax::address)) {
    scopes_.resolve(*address);
    design_.root_addresses[&defined] = address;
  }
  if (instances->first != &instance || instance.first->next != nullptr || instance.next != nullptr)
    design_.warnings.push_back({"root-instance", instance.begin,
                                "an addrmap's instance at the root is ignored, with its address, "
                                "size and parameters; put it inside another addrmap"});
}

void binder::bind_instantiation(const node& statement) {
  const definition& type = scopes_.component(*statement.find(syntax::name));
  if (scopes_.at_root() && type.kind == component_kind::addrmap) {
    const node& instance = *statement.find(syntax::instances)->find(syntax::instance);
    if (const node* address = instance.inside(syntax::address)) {
      scopes_.resolve(*address);
      design_.root_addresses[&type] = address;
    }
    design_.warnings.push_back(
        {"root-instance", statement.begin,
         "an addrmap's instance at the root is ignored; put it inside another addrmap"});
    return;
  }
  std::optional<std::uint32_t> primary;
  if (const node* name = statement.inside(syntax::alias)) {
    const definition& holder = scopes_.current();
    const auto found = holder.child_index.find(name_of(*name));
    if (found == holder.child_index.end() || type.kind != component_kind::reg ||
        holder.children[found->second].type->kind != component_kind::reg ||
        holder.children[found->second].primary)
      throw fault{"bad-alias", name->begin,
                  fmt::format("an alias is a reg, and {} must be an earlier reg in this body that "
                              "is not an alias itself",
                              name_of(*name))};
    primary = found->second;
  }
  bind_instances(type, *statement.find(syntax::instances), primary);
}

void binder::bind_instances(const definition& type, const node& instances,
                            std::optional<std::uint32_t> primary) {
  const component_kind holder = scopes_.current().kind;
  if (scopes_.at_root() ? type.kind != component_kind::signal : !may_hold(holder, type.kind))
    throw fault{"bad-instance", instances.begin,
                fmt::format("an instance of {} cannot stand directly inside {}", name_of(type.kind),
                            scopes_.at_root() ? "a file" : name_of(holder))};
  const auto* const arguments = bind_arguments(type, instances);
  for (const node& each : instances.children())
    if (each.kind == syntax::instance)
      bind_instance({&type, &each, arguments, primary});
}

const argument_list* binder::bind_arguments(const definition& type, const node& instances) {
  if (instances.first->kind != syntax::named_value)
    return nullptr;
  argument_list& arguments = design_.argument_lists.emplace_back();
  for (const node* each = instances.first; each->kind == syntax::named_value; each = each->next) {
    const node& name = *each->first;
    const auto found = type.parameter_index.find(name_of(name));
    if (found == type.parameter_index.end())
      throw fault{"unknown-name", name.begin,
                  fmt::format("{} has no parameter {}", type.name, name_of(name))};
    if (!arguments.emplace(found->second, name.next).second)
      throw fault{"repeated-name", name.begin,
                  fmt::format("the parameter {} is given twice", name_of(name))};
    scopes_.resolve(*name.next);
  }
  return &arguments;
}

void binder::bind_instance(declaration declared) {
  const node& name = *declared.instance->first;
  check_suffixes(*declared.instance, declared.type->kind);
  scopes_.resolve(*declared.instance);
  definition& holder = scopes_.current();
  if (holder.parameter_index.contains(name_of(name)) ||
      !holder.child_index.emplace(scopes::declared_name(name), holder.children.size()).second)
    throw fault{
        "repeated-name", name.begin,
        fmt::format("there is already an instance or a parameter named {} here", name_of(name))};
  holder.children.push_back(declared);
  holder.instances = std::min(holder.instances + declared.type->instances, limits::instances + 1);
  if ((holder.depth = std::max(holder.depth, declared.type->depth + 1)) > deepest)
    throw fault{"limit", name.begin,
                fmt::format("instances nest past the limit of {} levels", deepest)};
}

void binder::bind_default(const node& statement, body_state& state) {
  const auto bound = bind_property(*statement.first, statement.inside(syntax::initial_value), {});
  if (!bound || bound->rule->sets == setting::none)
    return;
  const setting which = bound->rule->sets;
  if (!state.own_defaults.insert(which).second && bears_on_software(which))
    refuse_second(*bound);
  std::erase_if(state.defaults, [&](const assignment& each) { return each.rule->sets == which; });
  state.defaults.push_back(*bound);
}

void binder::bind_own(const node& statement, body_state& state) {
  if (scopes_.at_root())
    throw fault{"syntax", statement.begin,
                fmt::format("{} is assigned outside any component, where only a default can be",
                            statement.first->text())};
  definition& target = scopes_.current();
  const auto bound =
      bind_property(*statement.first, statement.inside(syntax::initial_value), target.kind);
  if (!bound || bound->rule->sets == setting::none)
    return;
  const setting which = bound->rule->sets;
  if (bears_on_software(which) && !state.assigned.insert({{}, which}).second)
    refuse_second(*bound);
  target.assignments.push_back(*bound);
}

void binder::bind_dynamic(const node& statement, body_state& state) {
  const node& reference = *statement.first;
  const node* const name = reference.inside(syntax::property);
  if (name == nullptr)
    throw fault{"syntax", reference.begin, "expected '->' and a property after this instance"};
  if (name->text() == "constraint_disable") // constraints are skipped, with their names
    return;
  const std::optional<child_path> path = scopes_.descendant(reference);
  if (!path) {
    scopes_.resolve(reference); // a signal of an outer body has no bearing on software
    if (const property* rule = find_property(name->text());
        rule != nullptr && !rule->applies_to(component_kind::signal))
      throw fault{"unknown-name", reference.begin,
                  fmt::format("{} is not an instance in this body", name_of(*reference.first))};
    return;
  }
  const definition* target = &scopes_.current();
  for (const std::uint32_t child : *path)
    target = target->children[child].type;
  const auto bound = bind_property(*name, statement.inside(syntax::initial_value), target->kind);
  if (!bound)
    return;
  const setting which = bound->rule->sets;
  const bool to_element = reference.find(syntax::index) != nullptr;
  if (to_element && !bears_on_access(which))
    return;
  for (const node& step : reference.children())
    if (step.kind == syntax::index)
      scopes_.resolve(step);
  if (!bound->rule->dynamic)
    throw fault{"bad-property", name->begin,
                fmt::format("{} cannot be assigned with '->'", name->text())};
  if (bears_on_software(which) && !to_element && !state.assigned.insert({*path, which}).second)
    refuse_second(*bound);
  scopes_.current().dynamic_assignments.push_back(
      {*bound, *path, &reference,
       bound->value != nullptr ? scopes_.descendant(*bound->value) : std::nullopt});
}

/// Reports, once, a property whose meaning is not known.
void binder::drop_property(const node& name) {
  const std::string_view spelling = name_of(name);
  if (!dropped_properties_.insert(spelling).second)
    return;
  if (user_properties_.contains(spelling))
    return design_.dropped_properties.push_back(&name);
  // To pass over a misspelt `onwrite` would let a driver harm the field.
  if (const std::string hint = misspelling_hint(spelling); !hint.empty())
    throw fault{"unknown-property", name.begin,
                fmt::format("the property {} is not declared{}", spelling, hint)};
  design_.warnings.push_back(
      {"unknown-property", name.begin,
       fmt::format("the property {} is not declared; it is ignored", spelling)});
}

/// Gives nothing for a property whose meaning is not known, or that has none on `target`.
std::optional<assignment> binder::bind_property(const node& name, const node* value,
                                                std::optional<component_kind> target) {
  const std::string_view spelling = name_of(name);
  const property* rule = find_property(spelling);
  if (const property* known = find_well_known_property(spelling);
      known != nullptr && (!target || known->applies_to(*target)))
    rule = known;
  if (rule == nullptr) {
    drop_property(name);
    if (!user_properties_.contains(spelling))
      return std::nullopt;
  }
  if (rule != nullptr && target && !rule->applies_to(*target)) {
    fault misplaced{"bad-property", name.begin,
                    fmt::format("{} is not a property of {}", spelling, name_of(*target))};
    if (bears_on_software(rule->sets))
      throw std::move(misplaced);
    design_.warnings.push_back(std::move(misplaced));
    return std::nullopt;
  }
  if (rule != nullptr && rule->sets == setting::encode) {
    if (value == nullptr || value->kind != syntax::reference || value->first->next != nullptr)
      throw fault{"bad-property", name.begin, "encode needs the name of an enum"};
    return assignment{rule, &name, nullptr, &scopes_.enumeration_named(*value->first)};
  }
  try {
    if (value != nullptr)
      scopes_.resolve(*value);
  } catch (fault& unknown) { // such as `sw = ro`
    const auto words = keywords_of(rule != nullptr ? rule->sets : setting::none);
    if (!words.empty() && std::ranges::count(words, spelling) == 0) // not a short form
      unknown.message += fmt::format("; {} is one of {}", spelling, fmt::join(words, ", "));
    throw;
  }
  return rule != nullptr ? std::optional{assignment{rule, &name, value}} : std::nullopt;
}

}
