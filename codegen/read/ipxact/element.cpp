#include "read/ipxact/element.hpp"

#include "support/suggestions.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace codegen::ipxact {
namespace {

/// Elements that have no bearing on access. The reader gathers all parameters beforehand.
constexpr std::string_view without_bearing[] = {
    "accessHandles",  "alternateGroups",  "description", "displayName",      "modeRef",
    "parameters",     "readResponse",     "shared",      "shortDescription", "testable",
    "typeIdentifier", "vendorExtensions", "volatile"};

/// Elements of a register or a field whose loss would change the accesses that a driver makes.
constexpr std::string_view decisive[] = {"access", "addressOffset", "bitOffset",         "bitWidth",
                                         "size",   "readAction",    "modifiedWriteValue"};

bool is_blank(pugi::xml_node node) { return !node.first_child() && xml::text_of(node).empty(); }

std::string_view prefix_of(std::string_view name) {
  return name.substr(0, name.size() - local_name(name).size());
}

}

std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

std::string_view namespace_of(pugi::xml_node node) {
  const std::string_view prefix = prefix_of(node.name());
  const std::string declaration =
      prefix.empty() ? "xmlns" : "xmlns:" + std::string{prefix.substr(0, prefix.size() - 1)};
  for (; node; node = node.parent())
    if (const pugi::xml_attribute found = node.attribute(declaration.c_str()))
      return found.value();
  return {};
}

std::string_view attribute_of(pugi::xml_node node, std::string_view name) {
  return node
      .find_attribute([&](pugi::xml_attribute each) { return local_name(each.name()) == name; })
      .value();
}

pugi::xml_node child_of(pugi::xml_node node, std::string_view name) {
  return node.find_child([&](pugi::xml_node each) { return local_name(each.name()) == name; });
}

element::element(pugi::xml_node node, const source_file& file) : node_{node}, file_{file} {
  adopt(node);
}

void element::adopt(pugi::xml_node inner) {
  for (const pugi::xml_node each : inner.children()) {
    if (each.type() != pugi::node_element)
      continue;
    const bool is_ours = prefix_of(each.name()) == prefix_of(inner.name()) ||
                         namespace_of(each) == namespace_of(inner);
    children_.push_back({is_ours ? local_name(each.name()) : each.name(), each});
  }
}

std::string element::name() const {
  const std::string stated = xml::text_of(child_of(node_, "name"));
  return stated.empty() ? fmt::format("this <{}>", local_name(node_.name())) : stated;
}

pugi::xml_node element::take(std::string_view name) {
  const auto found = std::ranges::find(children_, name, &child::name);
  if (found == children_.end())
    return {};
  found->taken = true;
  return is_blank(found->node) ? pugi::xml_node{} : found->node;
}

pugi::xml_node element::require(std::string_view name) {
  const pugi::xml_node found = take(name);
  if (!found)
    throw defect{"element-missing", node_, fmt::format("{} has no <{}>", this->name(), name)};
  return found;
}

std::vector<pugi::xml_node> element::take_all(std::initializer_list<std::string_view> names) {
  std::vector<pugi::xml_node> found;
  for (child& each : children_) {
    if (std::ranges::find(names, each.name) == names.end())
      continue;
    each.taken = true;
    if (!is_blank(each.node))
      found.push_back(each.node);
  }
  return found;
}

void element::refuse_definition_reference() const {
  for (const child& each : children_)
    if (each.name.ends_with("DefinitionRef"))
      throw defect{
          "unsupported", each.node,
          fmt::format("<{}> names a type in another file, which is not supported", each.name)};
}

bool element::is_decisive(const child& unused) const {
  const std::string_view kind = local_name(node_.name());
  if ((kind != "field" && kind != "register" && kind != "alternateRegister") ||
      is_blank(unused.node))
    return false;
  suggestions near{unused.name};
  for (const std::string_view each : decisive)
    near.consider(each);
  if (near.nearest().empty())
    return false;
  const child& first = *std::ranges::find(children_, unused.name, &child::name);
  return !first.taken || xml::text_of(first.node) != xml::text_of(unused.node);
}

void element::finish() const {
  std::string holder;
  for (const child& each : children_) {
    if (each.taken || std::ranges::find(without_bearing, each.name) != std::end(without_bearing))
      continue;
    holder = holder.empty() ? name() : holder;
    if (is_decisive(each))
      throw defect{"element-ignored", each.node,
                   fmt::format("<{}> in {:.200} is misspelt, misplaced or contradicts an earlier "
                               "one, so the access is in doubt",
                               each.name, holder)};
    file_.warn("element-ignored", each.node,
               fmt::format("<{}> in {:.200} is repeated, misplaced or not supported; it is ignored",
                           each.name, holder));
  }
}

}
