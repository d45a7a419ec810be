#include "read/ipxact/reader.hpp"

#include "read/ipxact/memory_map.hpp"
#include "read/word_alignment.hpp"

#include <tilehal/description/merge.hpp>
#include <tilehal/description/names.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace codegen::ipxact {
namespace {

using description::severity;

[[noreturn]] void refuse(const source_file& file, std::string_view kind, pugi::xml_node culprit,
                         std::string_view message) {
  throw description::diagnostic{severity::error, kind, file.locate(culprit),
                                description::text{message}};
}

bool is_ipxact(pugi::xml_node root) {
  const std::string_view space = namespace_of(root);
  return local_name(root.name()) == "component" &&
         (space.find("/XMLSchema/SPIRIT/") != space.npos ||
          space.find("/XMLSchema/IPXACT/") != space.npos);
}

/// The names of the memory maps behind a big-endian bus interface.
std::set<std::string_view> big_endian_maps(pugi::xml_node component) {
  std::set<std::string_view> names;
  for (const pugi::xml_node bus : child_of(component, "busInterfaces").children())
    if (xml::text_of(child_of(bus, "endianness")) == "big")
      for (const std::string_view role : {"slave", "target"})
        names.insert(attribute_of(child_of(child_of(bus, role), "memoryMapRef"), "memoryMapRef"));
  return names;
}

/// Notes the registers that the component has, but that software on its bus cannot reach directly.
void note_other_maps(pugi::xml_node component, const source_file& file) {
  for (const pugi::xml_node space : child_of(component, "addressSpaces").children())
    if (const pugi::xml_node local = child_of(space, "localMemoryMap"))
      file.report(severity::note, "local-map", local,
                  "a <localMemoryMap> is seen only from inside the component, and is not read");
  for (const pugi::xml_node each : child_of(component, "indirectInterfaces").children())
    if (const pugi::xml_node map = child_of(each, "memoryMapRef"))
      file.report(severity::note, "indirect-map", map,
                  fmt::format("{} is reached through an <indirectInterface>, so its module needs a "
                              "backend that uses that interface's fields",
                              xml::text_of(map)));
}

/// Adds each of `parameters` that the component has to `used`.
void read_component(const source_file& file, std::span<const std::string> parameters,
                    std::set<std::string_view>& used, description::device& chip) {
  const pugi::xml_node root = file.document.root();
  if (!is_ipxact(root))
    refuse(file, "not-ipxact", root,
           fmt::format("<{}> in the namespace '{}' is not an IP-XACT component", root.name(),
                       namespace_of(root)));
  values numbers{root, file, chip.texts};
  for (const std::string& each : parameters)
    if (numbers.set_parameter(each))
      used.insert(each);
  const part_reader reader{file, numbers, chip.texts};
  // The component's other children describe its ports, views and files.
  element component{root, file};
  try {
    reader.describe(chip, component);
  } catch (const defect& found) {
    refuse(file, found.kind, found.culprit, found.message);
  }
  note_other_maps(root, file);

  const std::set<std::string_view> big_endian = big_endian_maps(root);
  for (const pugi::xml_node list : component.take_all({"memoryMaps"})) {
    element maps{list, file};
    for (const pugi::xml_node node : maps.take_all({"memoryMap"}))
      reader.read_part(node, [&](element& map) {
        description::module made;
        reader.describe(made, map);
        made.place.relative = true;
        made.members = read_memory_map(map, big_endian.contains(made.name), reader);
        if (!made.members.empty())
          chip.modules.push_back(std::move(made));
      });
    maps.finish();
  }
  if (chip.modules.empty())
    refuse(file, "no-registers", root,
           "the component has no memory map with a register or a range");
}

/// Vivado calls most maps `S_AXI`, and the device's modules of one name would become one module. So
/// a name that components of different names share gains each component's. Each map is an address
/// space of its own, so all but the first are alternates.
void keep_maps_apart(std::vector<description::device>& components) {
  const auto key_of = [](const description::item& named) {
    return std::string{description::identifier(named.name).view()};
  };
  std::map<std::string, std::set<std::string_view>> owners;
  for (const description::device& component : components)
    for (const description::module& map : component.modules)
      owners[key_of(map)].insert(component.name);
  const std::string_view first =
      std::ranges::min_element(components, {}, &description::device::name)->name;
  for (description::device& component : components)
    for (description::module& map : component.modules) {
      map.alternate = component.name != first || &map != component.modules.data();
      if (owners[key_of(map)].size() > 1)
        map.name = component.texts.keep(description::text{component.name, '_', map.name});
    }
}

/// Two files of one component's name would have their registers mixed in one module.
void refuse_namesakes(const std::vector<description::device>& components,
                      description::diagnostics& found) {
  std::map<std::string_view, const description::device*> by_name;
  for (const description::device& each : components) {
    const description::device& first = *by_name.emplace(each.name, &each).first->second;
    const auto same_map = [](const description::module& a, const description::module& b) {
      return a.name == b.name &&
             std::ranges::equal(a.members, b.members, description::same_facts<description::member>);
    };
    if (&first != &each && !std::ranges::equal(first.modules, each.modules, same_map))
      found.push_back({severity::error, "merge-conflict", each.where,
                       description::text{"the component ", each.name, " has other registers in ",
                                         first.where.file, "; read each file by itself"}});
  }
}

}
}

namespace codegen {

tilehal::description::reading read_components(std::span<const source_text> files,
                                              std::span<const std::string> parameters) {
  using namespace tilehal::description;
  reading out{.needs_guesses = true};
  std::vector<device> components;
  std::set<std::string_view> used;
  for (const source_text& each : files) {
    const std::string_view name = out.result.texts.keep(each.name);
    const xml::document document{each.content, name, out.found};
    try {
      if (document.root())
        ipxact::read_component({document, name, out.found}, parameters, used,
                               components.emplace_back());
    } catch (diagnostic& refused) {
      out.found.push_back(std::move(refused));
    }
  }
  for (const std::string& each : parameters)
    if (!used.contains(each) && out.ok() && !components.empty())
      out.found.push_back({severity::error, "parameter", components.front().where,
                           text{"--parameter ", split_parameter(each).first,
                                ": no component has a parameter with that name or ID"}});
  if (out.ok())
    ipxact::refuse_namesakes(components, out.found);
  if (!out.ok() || components.empty())
    return out;
  ipxact::keep_maps_apart(components);
  for (device& each : components)
    merge(out.result, std::move(each), out.found);
  split_misaligned_words(out);
  return out;
}

}
