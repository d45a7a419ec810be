#include "bringup/records.hpp"
#include "support/json_text.hpp"
#include "support/regs_words.hpp"

#include <tilehal/description/regs/access_words.hpp>

namespace codegen::bringup {
namespace {

using tilehal::to_hex;

/// Many readers of JSON keep numbers as doubles, which hold this many bits exactly.
constexpr unsigned exact_bits = 53;

json field_object(const decoded_field& field) {
  json object;
  object["name"] = field.name;
  object["lsb"] = field.lsb;
  object["bits"] = unsigned{field.spec->bits};
  return object;
}

json field_with_value(const decoded_field& field) {
  json object = field_object(field);
  object["hex"] = to_hex(field.value);
  if (field.spec->bits <= exact_bits) {
    const long long value = std::stoll(field.number(), nullptr, 0);
    object["value"] = value;
    if (field.spec->minus_one)
      object["actual"] = value + 1;
  }
  if (field.enumerator != nullptr)
    object["enum"] = field.enumerator;
  return object;
}

}

std::string as_json(const record& entry) {
  json object;
  if (!entry.action.empty())
    object["action"] = entry.action;
  if (entry.general_name.empty())
    object["address"] = to_hex(entry.address);
  if (entry.site) {
    object["name"] = entry.name();
    object["module"] = entry.site->module->name;
    if (entry.site->module->where.tiled && entry.general_name.empty()) {
      object["column"] = std::int64_t{entry.site->tile.column};
      object["row"] = std::int64_t{entry.site->tile.row};
    }
    object["register"] = entry.site->path;
    if (entry.site->alias != tilehal::alias_kind::none)
      object["alias"] = alias_name(entry.site->alias);
  }
  if (!entry.skipped.empty()) {
    object["skipped"] = entry.skipped;
    return json_text(object);
  }
  object["value"] = to_hex(entry.value, entry.bits);
  if (entry.reset)
    object["reset"] = to_hex(*entry.reset, entry.bits);
  if (entry.kept)
    object["kept"] = to_hex(*entry.kept, entry.bits);
  if (entry.toggled)
    object["toggled"] = to_hex(*entry.toggled, entry.bits);
  json& fields = object["fields"] = json::array();
  for (const decoded_field& each : entry.fields)
    fields.push_back(field_with_value(each));
  return json_text(object);
}

std::string description_as_json(const catalog& device, const match& found) {
  const register_site& site = found.site;
  json object;
  object["name"] = found.name();
  object["module"] = site.module->name;
  object["register"] = site.path;
  object["summary"] = std::string{device.source_of(site).summary};
  object["address"] = to_hex(site.address);
  object["relative"] = device.lacks_base(*site.module);
  if (site.module->where.tiled) {
    object["column"] = std::int64_t{site.tile.column};
    object["row"] = std::int64_t{site.tile.row};
    object["columns"] = regs::set_word(site.module->where.columns);
    object["rows"] = regs::set_word(site.module->where.rows);
  }
  object["width"] = unsigned{site.node->width};
  object["access_width"] = unsigned{site.node->word_bits};
  object["reset"] = to_hex(site.node->reset, site.node->width);
  if (const register_bits unknown = device.source_of(site).reset_unknown; unknown != 0)
    object["reset_unknown"] = to_hex(unknown, site.node->width);
  if (site.node->window != 0)
    object["window"] = to_hex(site.node->window);
  for (const auto& [key, holds] : {std::pair{"counter", site.node->counter},
                                   {"shadowed", site.node->shadowed},
                                   {"high_first", site.node->high_first},
                                   {"big_endian", site.node->big_endian},
                                   {"word_addressed", site.node->word_addressed}})
    if (holds)
      object[key] = true;
  if (site.node->acts_as != tilehal::alias_kind::none)
    object[alias_name(site.node->acts_as) + std::string{"s"}] =
        std::string{device.source_of(site).acts_on};
  for (const auto& [name, address] : aliases_of(site))
    object["aliases"][name] = to_hex(address);
  json& fields = object["fields"] = json::array();
  for (const decoded_field& each : device.fields_of(site, site.node->reset)) {
    if (!found.wants(each))
      continue;
    json field = field_object(each);
    field["access"] = std::string{tilehal::description::access_words(each.spec->access).view()};
    field["minus_one"] = each.spec->minus_one;
    field["signed"] = each.spec->is_signed;
    if (each.spec->msb0)
      field["msb0"] = true;
    if (each.spec->access.single_pulse)
      field["singlepulse"] = true;
    if (each.spec->limit == tilehal::write_limit::always)
      field["always"] = to_hex(each.spec->minimum);
    field["reset"] = to_hex(each.value);
    field["summary"] = device.source_of(site, each).summary;
    json& values = field["enumerators"] = json::array();
    for (std::uint32_t i = 0; i < each.spec->enumerators; ++i) {
      const auto& named = site.module->layout.enumerators[each.spec->first_enumerator + i];
      json& value = values.emplace_back();
      value["name"] = named.name;
      value["hex"] = to_hex(named.value);
    }
    fields.push_back(std::move(field));
  }
  return json_text(object);
}

}
