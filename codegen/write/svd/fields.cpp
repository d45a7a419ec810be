#include "write/svd/fields.hpp"

#include "support/msb0.hpp"
#include "write/svd/xml_text.hpp"

#include <tilehal/description/check/fields.hpp>
#include <tilehal/description/names.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace codegen::svd_out {
namespace {

using tilehal::read_effect;
using tilehal::write_effect;
using tilehal::write_limit;

void add_constraint(pugi::xml_node node, const field& part, bool has_values) {
  // The numbers of a range do not lie next to each other once they are reversed.
  if (tilehal::has_range(part.limit) && (!part.msb0 || part.minimum == part.maximum)) {
    const pugi::xml_node range = node.append_child("writeConstraint").append_child("range");
    add(range, "minimum", to_hex(in_field_order(part, part.minimum).words[0]));
    add(range, "maximum", to_hex(in_field_order(part, part.maximum).words[0]));
  } else if (part.limit == write_limit::enumerated && has_values) {
    add(node.append_child("writeConstraint"), "useEnumeratedValues", "true");
  } else if (part.limit == write_limit::as_read) {
    add(node.append_child("writeConstraint"), "writeAsRead", "true");
  }
}

void add_field(pugi::xml_node node, const field& part, const chosen_name& name, bool has_values) {
  add_heading(node, name,
              part.msb0 ? trimmed(fmt::format("{} {}", part.summary, msb0_remark)) : part.summary,
              part.array);
  add(node, "bitOffset", std::to_string(part.lsb));
  add(node, "bitWidth", std::to_string(part.bits));
  add(node, "access", access_word(part.access));
  add_write_effect(node, part.access.on_write);
  add_constraint(node, part, has_values);
  add_read_effect(node, part.access.on_read);
}

}

std::string access_word(tilehal::access_kind access) {
  if (!access.writable)
    return "read-only";
  if (access.once)
    return access.readable ? "read-writeOnce" : "writeOnce";
  return access.readable ? "read-write" : "write-only";
}

void add_write_effect(pugi::xml_node node, write_effect effect) {
  const auto add_word = [&](const char* word) { add(node, "modifiedWriteValues", word); };
  switch (effect) {
    case write_effect::one_clears: return add_word("oneToClear");
    case write_effect::one_sets: return add_word("oneToSet");
    case write_effect::one_toggles: return add_word("oneToToggle");
    case write_effect::zero_clears: return add_word("zeroToClear");
    case write_effect::zero_sets: return add_word("zeroToSet");
    case write_effect::zero_toggles: return add_word("zeroToToggle");
    case write_effect::clears: return add_word("clear");
    case write_effect::sets: return add_word("set");
    case write_effect::stores:
    case write_effect::acts:
    case write_effect::suspect:
    case write_effect::unknown: return;
  }
}

void add_read_effect(pugi::xml_node node, read_effect effect) {
  const auto add_word = [&](const char* word) { add(node, "readAction", word); };
  switch (effect) {
    case read_effect::clears: return add_word("clear");
    case read_effect::sets: return add_word("set");
    case read_effect::modifies: return add_word("modify");
    case read_effect::external: return add_word("modifyExternal");
    case read_effect::suspect:
    case read_effect::none: return;
  }
}

std::vector<field> written_fields(const member& reg) {
  std::vector<field> fields;
  // A register whose fields are all defective must not become one plain value.
  const bool none_sound = std::ranges::all_of(reg.fields, &field::omitted);
  for (const field& each : reg.fields) {
    if (!each.omitted) {
      fields.push_back(each);
      continue;
    }
    const tilehal::access_kind plain{each.access.readable, each.access.writable};
    const bool matters = none_sound || each.access != plain || each.limit == write_limit::always;
    if (!matters || each.lsb >= reg.width || each.bits == 0)
      continue;
    const std::uint64_t room = reg.width - each.lsb;
    const std::uint64_t span =
        each.bits + (each.array.instances() - 1) * std::min(each.array.stride, room);
    field& stand_in = fields.emplace_back();
    stand_in.name = "Reserved";
    stand_in.where = each.where;
    stand_in.lsb = each.lsb;
    stand_in.bits = static_cast<std::uint32_t>(std::min(span, room));
    stand_in.access = each.access;
    stand_in.alternate = true; // its defect may be that it overlaps another
    if (each.limit == write_limit::always && stand_in.bits == each.bits) {
      stand_in.limit = each.limit;
      stand_in.msb0 = each.msb0;
      stand_in.minimum = stand_in.maximum = each.minimum;
    }
  }
  return fields;
}

void add_fields(pugi::xml_node node, const member& reg, const std::string& path,
                value_set_writer& values, extension& beyond) {
  std::vector<wanted_name> wanted;
  for (const field& each : reg.fields) {
    // A rule must name one field, so a Reserved field that needs a rule gets a name of its own.
    const bool has_rule = !options_beyond_svd(each, reg).empty();
    if (is_reserved(each) && has_rule)
      wanted.push_back({fmt::format("Reserved_{}_{}", each.lsb, wanted.size())});
    else
      wanted.push_back({std::string{each.name}, &each.array, is_reserved(each)});
  }
  const std::vector<chosen_name> names = choose_names(wanted);
  pugi::xml_node fields = node.append_child("fields");
  for (std::size_t i = 0; i < names.size(); ++i) {
    const field& each = reg.fields[i];
    beyond.note_if_renamed(names[i], each);
    const std::string own_path = path_to(path, names[i]);
    beyond.add(own_path, options_beyond_svd(each, reg));
    if (!is_reserved(each))
      beyond.add_original(own_path, names[i], each, each.array);
    const pugi::xml_node own = fields.append_child("field");
    add_field(own, each, names[i], values.has_values(each));
    values.add_to(own, each, own_path);
  }
}

}
