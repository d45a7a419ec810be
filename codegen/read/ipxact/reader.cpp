#include "read/ipxact/reader.hpp"

#include "read/ipxact/memory_map.hpp"

#include <fmt/core.h>

#include <algorithm>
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

void read_component(const source_file& file, std::span<const std::string> parameters,
                    description::device& chip) {
  const pugi::xml_node root = file.document.root();
  if (!is_ipxact(root))
    refuse(file, "not-ipxact", root,
           fmt::format("<{}> in the namespace '{}' is not an IP-XACT component", root.name(),
                       namespace_of(root)));
  values numbers{root, parameters, file, chip.texts};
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
        made.alternate = !chip.modules.empty(); // each map is an address space of its own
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

}
}

namespace codegen {

tilehal::description::reading read_ipxact(std::string_view xml, std::string_view file,
                                          std::span<const std::string> parameters) {
  using tilehal::description::diagnostic;
  tilehal::description::reading out{.needs_guesses = true};
  const std::string_view name = out.result.texts.keep(file);
  const xml::document document{xml, name, out.found};
  try {
    if (out.ok())
      ipxact::read_component({document, name, out.found}, parameters, out.result);
  } catch (diagnostic& refused) {
    out.found.push_back(std::move(refused));
  }
  return out;
}

}
