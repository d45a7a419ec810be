#include "write/html/data.hpp"

#include "diff/change.hpp"
#include "support/field_elements.hpp"
#include "support/json_text.hpp"
#include "support/printable.hpp"
#include "support/regs_words.hpp"
#include "support/sharing.hpp"
#include "support/traits.hpp"
#include "support/white_space.hpp"

#include <tilehal/backend/lookup/hex.hpp>
#include <tilehal/description/regs/access_words.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_map>

namespace codegen {
namespace {

using namespace tilehal::description;
using tilehal::to_hex;

std::string shown(std::string_view text) { return printable(on_one_line(text)); }

void set_unless_empty(json& object, const char* key, std::string_view text) {
  if (!text.empty())
    object[key] = shown(text);
}

json named_object(std::string_view name, std::string_view summary, std::string_view cpp) {
  json object{{"name", shown(name)}};
  set_unless_empty(object, "about", summary);
  set_unless_empty(object, "cpp", cpp);
  return object;
}

json axis_object(const tilehal::axis& along) {
  return {{"first", along.first},
          {"last", along.last},
          {"stride", to_hex(along.stride)},
          {"gaps", to_hex(along.gaps)}};
}

json array_object(const array_shape& array, const cpp_name& name) {
  json object{{"count", array.count},
              {"stride", to_hex(array.stride)},
              {"first", array.first},
              {"cpp", name.elements}};
  if (!array.labels.empty() || !array.dimensions.empty())
    for (std::uint32_t at = 0; at < array.count; ++at)
      object["labels"].push_back(shown(element_name("%s", array, at)));
  return object;
}

/// The way to a part from its module, as people and as C++ spell it.
struct route {
  std::string name;
  std::string cpp;
  std::uint64_t offset = 0;

  [[nodiscard]] route then(const item& part, const array_shape& array, const cpp_name& spelling,
                           std::uint64_t distance) const {
    std::string range;
    if (array.count != 0)
      range = fmt::format("{{{}..{}}}", element_name("%s", array, 0).view(),
                          element_name("%s", array, array.count - 1).view());
    std::string own{part.name};
    if (const std::size_t mark = own.find("%s"); mark != own.npos)
      own.replace(mark, 2, range);
    const char* dot = name.empty() ? "" : ".";
    return {name + dot + own, cpp + dot + spelling.whole, offset + distance};
  }
};

/// Adds to `list` each array that a fold makes of `all`, or of the parts inside them.
void add_folds(json& list, const std::vector<member>& all, const route& outer) {
  const auto add = [&list](const route& to, const item& array, std::uint32_t count,
                           const char* of) {
    json object = named_object(to.name, array.summary, to.cpp);
    object.update({{"offset", to_hex(to.offset)}, {"count", count}, {"of", of}});
    list.push_back(std::move(object));
  };
  const std::vector<cpp_name> names = cpp_names(all);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const member& each = all[i];
    if (each.omitted)
      continue;
    const route here = outer.then(each, each.array, names[i], each.offset);
    if (each.is_derived)
      add(here, each, each.array.count, each.is_cluster ? "cluster" : "register");
    add_folds(list, each.members, here);
    if (std::ranges::none_of(
            each.fields, [](const field& part) { return part.is_derived || part.run_length != 0; }))
      continue;
    const std::vector<cpp_name> field_names = cpp_names(each.fields);
    for (std::size_t at = 0; at < each.fields.size(); ++at) {
      const field& part = each.fields[at];
      array_shape elements = part.array;
      elements.count = std::max(elements.count, part.run_length);
      if (!part.omitted && (part.is_derived || part.run_length != 0))
        add(here.then(part, elements, field_names[at], 0), part, elements.count, "field");
    }
  }
}

class data_writer {
public:
  data_writer(std::string& html, const write_request& asked)
      : html_{html}, asked_{asked}, chip_{asked.chip} {}

  void write() {
    json head =
        named_object(chip_.name.empty() ? asked_.name : chip_.name, chip_.summary, asked_.name);
    const std::vector<diff::change> changes = asked_.before_overlays != nullptr
                                                  ? diff::compare(*asked_.before_overlays, chip_)
                                                  : std::vector<diff::change>{};
    for (const diff::change& each : changes)
      if (each.in_register != nullptr)
        changed_.try_emplace(each.in_register, changed_.size());

    // Layouts are most of the data, so each is turned into text as soon as it is made.
    html_ += "{\"layouts\":[";
    for (const module& each : chip_.modules)
      if (!each.omitted && each.like.empty()) {
        html_ += layouts_.empty() ? "\n" : ",\n";
        layouts_.try_emplace(each.name, layouts_.size());
        append(members(each.members));
      }
    head["modules"] = modules();
    diagnostics left_out;
    const std::optional<device> shared = copy_with_shared_parts(chip_, left_out);
    head["families"] = families(left_out);
    head["folds"] = json::object();
    if (shared)
      for (const module& each : shared->modules)
        if (!each.omitted && each.like.empty())
          add_folds(head["folds"][std::to_string(layouts_.at(each.name))], each.members, {});
    head["enums"] = std::move(enums_);
    head["changes"] = json::array();
    for (const diff::change& each : changes)
      head["changes"].push_back(change_object(each));
    html_ += "],\n\"device\":";
    append(head);
    html_ += '}';
  }

private:
  void append(const json& value) {
    for (const char each : json_text(value))
      if (each == '<')
        html_ += "\\u003c";
      else
        html_ += each;
  }

  json modules() {
    json list = json::array();
    const std::vector<cpp_name> names = cpp_names(chip_.modules);
    for (std::size_t i = 0; i < chip_.modules.size(); ++i) {
      const module& each = chip_.modules[i];
      if (each.omitted)
        continue;
      module_indices_[&each] = list.size();
      json& object = list.emplace_back(named_object(each.name, each.summary, names[i].whole));
      object["layout"] = layouts_.at(each.like.empty() ? each.name : each.like);
      object["address"] = to_hex(each.place.address);
      object["relative"] = each.place.relative;
      if (each.place.tiled)
        object["grid"] = {{"columns", axis_object(each.place.columns)},
                          {"rows", axis_object(each.place.rows)}};
      const tilehal::alias_offsets& aliases = layout_of(chip_, each).aliases;
      for (const auto& [word, offset] : regs::alias_words(aliases))
        object["aliases"][word] = to_hex(offset);
      for (const interrupt& line : each.interrupts)
        if (!line.omitted)
          object["interrupts"].emplace_back(named_object(line.name, line.summary, ""))["number"] =
              line.number;
    }
    return list;
  }

  json families(const diagnostics& left_out) {
    json list = json::array();
    const std::vector<cpp_name> names = cpp_names(device_scope(chip_));
    std::map<std::string_view, std::size_t> listed;
    for (const auto& [module, index] : module_indices_)
      listed.emplace(module->name, index);
    for (std::size_t i = 0; i < chip_.families.size(); ++i) {
      const family& each = chip_.families[i];
      if (each.omitted)
        continue;
      json& object = list.emplace_back(
          named_object(each.name, each.summary, names[chip_.modules.size() + i].whole));
      object["modules"] = object["notes"] = json::array();
      for (const std::string_view name : each.modules)
        if (const auto found = listed.find(name); found != listed.end())
          object["modules"].push_back(found->second);
      for (const diagnostic& note : left_out)
        if (note.where.file == each.where.file && note.where.line == each.where.line &&
            note.where.column == each.where.column)
          object["notes"].push_back(shown(note.message));
    }
    return list;
  }

  json members(const std::vector<member>& all) {
    json list = json::array();
    const std::vector<cpp_name> names = cpp_names(all);
    for (std::size_t i = 0; i < all.size(); ++i) {
      const member& each = all[i];
      if (each.omitted)
        continue;
      json& object = list.emplace_back(named_object(each.name, each.summary, names[i].whole));
      object["offset"] = to_hex(each.offset);
      if (each.array.count != 0)
        object["array"] = array_object(each.array, names[i]);
      if (each.is_cluster)
        object["members"] = members(each.members);
      else
        add_register(object, each);
    }
    return list;
  }

  void add_register(json& object, const member& reg) {
    object["width"] = reg.width;
    object["size"] = to_hex(byte_size(reg));
    object["reset"] = to_hex(reg.reset);
    if (reg.reset_unknown != 0)
      object["unknown"] = to_hex(reg.reset_unknown);
    if (word_bits(reg) < reg.width)
      object["word"] = word_bits(reg);
    if (reg.window != 0)
      object["window"] = true;
    set_unless_empty(object, "traits", bus_traits(reg));
    if (reg.acts_as != tilehal::alias_kind::none)
      object["twin"] = {{"acts", acts_words[static_cast<std::size_t>(reg.acts_as)]},
                        {"on", shown(reg.acts_on)}};
    if (const auto changed = changed_.find(&reg); changed != changed_.end())
      object["changed"] = changed->second;
    const field whole = sole_field(reg);
    json& fields = object["fields"] = json::array();
    for (const field_element& each :
         reg.fields.empty() ? std::vector{field_element{&whole, "", "", 0}} : field_elements(reg))
      fields.push_back(field_object(each, reg));
  }

  json field_object(const field_element& element, const member& reg) {
    const field& part = *element.source;
    json object = named_object(element.name, part.summary, element.cpp);
    if (!element.cpp.empty() && part.array.count > limits::named_elements)
      object["cpp"] = fmt::format("{}[{}]", element.cpp,
                                  part.array.first + (element.lsb - part.lsb) / part.array.stride);
    object["lsb"] = element.lsb;
    object["bits"] = part.bits;
    object["access"] = access_traits(part) + (reg.locked && !part.locked ? " locked" : "");
    if (part.limit == tilehal::write_limit::range)
      object["range"] = json::array({to_hex(part.minimum), to_hex(part.maximum)});
    if (part.limit == tilehal::write_limit::always)
      object["always"] = to_hex(part.minimum);
    set_unless_empty(object, "traits", value_traits(part));
    if (const std::vector<enumerator>& values = enumerators_of(chip_, part); !values.empty())
      object["enum"] = enum_index(values);
    return object;
  }

  /// Lists of enumerators that are alike are stored once.
  std::size_t enum_index(const std::vector<enumerator>& values) {
    const auto [known, is_new] = enum_by_address_.try_emplace(&values);
    if (!is_new)
      return known->second;
    json list = json::array();
    const std::vector<cpp_name> names = cpp_names(values);
    for (std::size_t i = 0; i < values.size(); ++i) {
      const enumerator& each = values[i];
      if (each.omitted)
        continue;
      json& object = list.emplace_back(named_object(each.name, each.summary, names[i].whole));
      object["value"] = to_hex(each.value);
      if (each.dont_care != 0)
        object["ignored"] = to_hex(each.dont_care);
      if (each.is_default)
        object["fallback"] = true;
      if (each.usage != tilehal::enum_usage::both)
        object["only"] = each.usage == tilehal::enum_usage::read ? "read" : "written";
    }
    const auto [same, is_unlike_others] = enum_by_text_.try_emplace(json_text(list), enums_.size());
    if (is_unlike_others)
      enums_.push_back(std::move(list));
    return known->second = same->second;
  }

  json change_object(const diff::change& each) {
    json object{{"kind", word_for(each.kind)},
                {"part", each.part},
                {"name", shown(each.name)},
                {"before", shown(each.before)},
                {"after", shown(each.after)}};
    if (each.in_module != nullptr)
      object["module"] = module_indices_.at(each.in_module);
    if (each.in_register != nullptr)
      object["register"] = changed_.at(each.in_register);
    return object;
  }

  std::string& html_;
  const write_request& asked_;
  const device& chip_;
  json enums_ = json::array();
  std::unordered_map<std::string, std::size_t> enum_by_text_;
  std::map<const void*, std::size_t> enum_by_address_;
  std::map<std::string_view, std::size_t> layouts_;
  std::map<const module*, std::size_t> module_indices_;
  std::map<const member*, std::size_t> changed_;
};

}

void append_reference_data(std::string& html, const write_request& asked) {
  data_writer{html, asked}.write();
}

}
