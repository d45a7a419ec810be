#include "write/svd/writer.hpp"

#include "write/sharing_note.hpp"
#include "write/svd/members.hpp"
#include "write/svd/xml_text.hpp"

#include <tilehal/description/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <unordered_map>

namespace codegen {
namespace {

using namespace svd_out;

/// A module, or one tile of it.
struct peripheral {
  const module* source;
  std::uint64_t address;
  bool is_first; ///< whether it is the first peripheral of its module
};

/// The widest access that any register needs, and whether they are all big-endian.
device_defaults defaults_of(const device& chip) {
  std::uint32_t widest = 0;
  bool all_big = true;
  const auto visit = [&](const auto& self, const std::vector<member>& members) -> void {
    for (const member& each : members) {
      if (each.omitted)
        continue;
      self(self, each.members);
      widest = std::max(widest, each.is_cluster ? 0 : word_bits(each));
      all_big = all_big && (each.is_cluster || each.big_endian);
    }
  };
  for (const module& each : chip.modules)
    if (!each.omitted)
      visit(visit, each.members);
  return {std::max(widest, 32U), all_big && widest != 0};
}

class device_writer {
public:
  explicit device_writer(const write_request& asked)
      : asked_{asked}, chip_{asked.chip}, stated_{defaults_of(chip_)} {}

  std::string write() {
    if (!list_peripherals())
      return {};
    pugi::xml_document document;
    pugi::xml_node root = document.append_child("device");
    add_device_heading(root);
    pugi::xml_node all = root.append_child("peripherals");
    // Many tools need a base to come before what is derived from it.
    for (const bool derived : {false, true})
      for (std::size_t i = 0; i < peripherals_.size(); ++i)
        if (!peripherals_[i].source->like.empty() == derived)
          add_peripheral(all.append_child("peripheral"), i);
    beyond_.finish(root, asked_.found);

    std::ostringstream out;
    out << svd_mark << ". Edit the description, not this file. -->\n";
    document.save(out, "  ", pugi::format_indent | pugi::format_no_declaration,
                  pugi::encoding_utf8);
    return std::move(out).str();
  }

private:
  bool refuse(std::string_view kind, text message) {
    asked_.found.push_back({severity::error, kind, chip_.where, std::move(message)});
    return false;
  }

  bool list_peripherals() {
    std::vector<wanted_name> wanted;
    for (const module& each : chip_.modules) {
      if (each.omitted) {
        beyond_.note_defective(each);
        continue;
      }
      const tilehal::placement& place = each.place;
      if (wanted.size() + std::size_t{place.columns.size()} * place.rows.size() >
          limits::peripherals)
        return refuse("limit",
                      text{"with one for each tile, the SVD file would be past the limit of ",
                           limits::peripherals, " peripherals"});
      const std::size_t first = peripherals_.size();
      first_of_.emplace(each.name, first);
      place.for_each_tile([&](tilehal::coord tile) {
        peripherals_.push_back({&each, place.address_of(tile), peripherals_.size() == first});
        wanted.push_back(
            {place.tiled ? fmt::format("{}_{}_{}", each.name, tile.column.value(), tile.row.value())
                         : std::string{each.name}});
      });
    }
    names_ = choose_names(wanted);
    return !names_.empty() ||
           refuse("no-peripherals", text{"an SVD file needs at least one module"});
  }

  void add_device_heading(pugi::xml_node root) const {
    root.append_attribute("schemaVersion") = "1.3";
    root.append_attribute("xmlns:xs") = "http://www.w3.org/2001/XMLSchema-instance";
    root.append_attribute("xs:noNamespaceSchemaLocation") = "CMSIS-SVD.xsd";
    const std::string name = identifier_characters(chip_.name.empty() ? asked_.name : chip_.name);
    add(root, "name", name);
    add(root, "version", "1");
    add(root, "description", chip_.summary.empty() ? name : description_text(chip_.summary));
    if (stated_.big_endian) {
      // Only a <cpu> has a byte order. The schema requires the rest, of which nothing is known.
      const pugi::xml_node cpu = root.append_child("cpu");
      add(cpu, "name", "other");
      add(cpu, "revision", "r0p0");
      add(cpu, "endian", "big");
      add(cpu, "nvicPrioBits", "0");
      add(cpu, "vendorSystickConfig", "false");
    }
    add(root, "addressUnitBits", "8");
    add(root, "width", std::to_string(stated_.bus_width));
  }

  void add_peripheral(pugi::xml_node node, std::size_t index) {
    const auto& [source, address, is_first] = peripherals_[index];
    const std::size_t base = first_of_.at(source->like.empty() ? source->name : source->like);
    const bool spelt_out = is_first && source->like.empty();
    if (!spelt_out)
      node.append_attribute("derivedFrom") = names_[base].name.c_str();
    add_heading(node, names_[index], is_first ? source->summary : "");
    // Modules whose base is given at run time overlap the others, once that base is taken as 0.
    if ((source->alternate || source->place.relative) && names_.size() > 1)
      add(node, "alternatePeripheral", names_[other_view(index)].name);
    if (source->place.tiled)
      add(node, "groupName", choose_names({{std::string{source->name}}}).front().name);
    add(node, "baseAddress", to_hex(address));
    if (source->place.relative)
      beyond_.add_relative_base(names_[index].name, address);
    if (!source->place.tiled)
      beyond_.add_original(names_[index].name, names_[index], *source);
    if (spelt_out)
      add_address_blocks(node, source->members);
    if (is_first)
      add_own_parts(node, *source, names_[index]);
    if (!spelt_out)
      repeat_clusters(node, index, base);
  }

  /// pyOCD gives a derived peripheral none of its base's clusters. So one with clusters repeats all
  /// its registers, unless there are too many of them, as in a large grid.
  void repeat_clusters(pugi::xml_node node, std::size_t index, std::size_t base) {
    constexpr std::size_t most_copies = 64;
    const std::vector<member>& members = peripherals_[base].source->members;
    if (std::ranges::none_of(members,
                             [](const member& each) { return each.is_cluster && !each.omitted; }))
      return;
    if (++copies_[base] > most_copies)
      return beyond_.note("pyOCD will not show the clusters of this derived peripheral",
                          *peripherals_[index].source);
    members_.add_members(node.append_child("registers"), members, "");
    beyond_.add_shared_registers(names_[index].name);
  }

  /// The peripheral that the one at `index` is a second view of: the nearest at or below it.
  std::size_t other_view(std::size_t index) {
    if (first_views_.empty())
      for (std::size_t i = 0; i < peripherals_.size(); ++i)
        if (!peripherals_[i].source->alternate)
          first_views_.emplace(peripherals_[i].address, i);
    const auto nearest = first_views_.lower_bound(peripherals_[index].address);
    return nearest != first_views_.end() && nearest->second != index ? nearest->second
           : index == 0                                              ? 1
                                                                     : 0;
  }

  void add_own_parts(pugi::xml_node node, const module& source, const chosen_name& name) {
    beyond_.note_if_renamed(name, source);
    if (source.place.relative)
      beyond_.note("SVD has no base that is given at run time, so other tools take this one as 0",
                   source);
    for (const interrupt& each : source.interrupts) {
      if (each.omitted)
        continue;
      const chosen_name own = choose_names({{std::string{each.name}}}).front();
      beyond_.note_if_renamed(own, each);
      const pugi::xml_node line = node.append_child("interrupt");
      add_heading(line, own, each.summary);
      add(line, "value", std::to_string(each.number));
    }
    if (!source.like.empty())
      return;
    beyond_.add(name.name, options_beyond_svd(source));
    const pugi::xml_node registers = node.append_child("registers");
    members_.add_members(registers, source.members, name.name);
    if (!registers.first_child())
      node.remove_child(registers);
  }

  const write_request& asked_;
  const device& chip_;
  device_defaults stated_;
  extension beyond_;
  member_writer members_{chip_, stated_, beyond_};
  std::vector<peripheral> peripherals_;
  std::vector<chosen_name> names_;                             ///< in step with `peripherals_`
  std::unordered_map<std::string_view, std::size_t> first_of_; ///< by the module's name
  std::unordered_map<std::size_t, std::size_t> copies_;        ///< of each base's registers
  std::map<std::uint64_t, std::size_t, std::greater<>> first_views_; ///< by address
};

}

std::string write_svd(const write_request& asked) {
  note_unwritten_sharing(asked);
  return device_writer{asked}.write();
}

}
