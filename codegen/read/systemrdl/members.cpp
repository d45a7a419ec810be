#include "read/systemrdl/members.hpp"

#include "read/array_shape.hpp"
#include "read/systemrdl/format_code.hpp"
#include "support/white_space.hpp"

#include <tilehal/description/names.hpp>

#include <algorithm>
#include <functional>

namespace codegen::systemrdl {
namespace {

using description::severity;
using description::text;
using tilehal::register_bits;

constexpr std::uint32_t widest_access = 64;

void for_each_field(std::vector<description::member>& members,
                    const std::function<void(description::field&)>& visit) {
  for (description::member& each : members) {
    for_each_field(each.members, visit);
    std::ranges::for_each(each.fields, std::ref(visit));
  }
}

}

std::string_view member_maker::summary_of(std::string_view written) {
  if (written.empty())
    return {};
  const auto [entry, is_new] = summaries_.try_emplace({written.data(), written.size()}, written);
  if (is_new) {
    std::string one_line;
    append_collapsed(one_line, without_format_code(written));
    if (one_line != written)
      entry->second = out_.result.texts.keep(one_line);
  }
  return entry->second;
}

void member_maker::describe(description::item& part, const instance& source) {
  part.name = source.name;
  part.summary = summary_of(source.summary);
  part.where = places_.locate(source.at);
}

void member_maker::report(severity level, std::string_view kind, const instance& subject,
                          std::string_view message) {
  loss& same = losses_.try_emplace(message, loss{level, kind}).first->second;
  if (!report_each_ && !same.named.empty()) {
    ++same.unnamed;
    return;
  }
  text path{module_};
  for (const instance* each : around_)
    path << '.' << each->name << (each->dimensions.empty() ? "" : "[{}]");
  if (subject.kind == component_kind::field)
    path << '.' << subject.name;
  same.named.push_back({std::move(path), subject.at});
}

void member_maker::add(const instance& source, description::module& module) {
  module_ = module.name;
  around_ = {&source};
  add_member(source, module.members);
}

void member_maker::add_member(const instance& source, std::vector<description::member>& members) {
  if (!source.is_visible()) {
    if (source.present && source.kind == component_kind::mem)
      report(severity::warning, "no-access", source, "has sw = na, and is left out");
    return;
  }
  if (source.kind == component_kind::reg && source.width > tilehal::max_register_bits) {
    report(severity::warning, "bad-width", source, "is wider than 256 bits, and is left out");
    return;
  }
  description::member made;
  describe(made, source);
  made.offset = source.offset;
  made.alternate = source.alternate;
  make_array(made, source.dimensions, source.stride, out_.result.texts);
  if (source.kind == component_kind::reg) {
    fill_register(made, source);
  } else if (std::ranges::none_of(source.children, &instance::is_visible)) {
    fill_window(made, source);
  } else {
    made.is_cluster = true;
    for (const instance& each : source.children) {
      around_.push_back(&each);
      add_member(each, made.members);
      around_.pop_back();
    }
    if (source.kind == component_kind::mem)
      report(severity::note, "virtual-registers", source,
             "is a mem with virtual registers, and is reached only through them");
  }
  if (!made.members.empty() || !made.fields.empty() || made.window != 0)
    members.push_back(std::move(made));
}

void member_maker::fill_window(description::member& window, const instance& source) {
  if (source.kind != component_kind::mem)
    return;
  window.window = source.size;
  window.access = source.access;
  window.width = static_cast<std::uint32_t>(
      source.width > tilehal::max_register_bits ? widest_access : source.width);
  window.access_width = window.width > widest_access ? widest_access : 0;
  window.big_endian = source.big_endian;
  window.reset_unknown = register_bits::mask(0, window.width);
  if (source.width > widest_access)
    report(severity::note, "access-width", source,
           "is a mem wider than 64 bits, and is reached in words of 64");
}

void member_maker::fill_register(description::member& reg, const instance& source) {
  reg.width = static_cast<std::uint32_t>(source.width);
  if (source.access_width != source.width || source.width > widest_access)
    reg.access_width = std::min(static_cast<std::uint32_t>(source.access_width), widest_access);
  if (source.access_width > widest_access)
    report(severity::warning, "access-width", source,
           "needs accesses of more than 64 bits, and is reached in words of 64");
  reg.big_endian = source.big_endian;
  reg.fields.reserve(source.children.size());
  for (const instance& each : source.children)
    if (each.is_visible())
      reg.fields.push_back(field_of(each));
    else if (each.present && each.kind == component_kind::field)
      report(severity::warning, "no-access", each, "has sw = na, and is left out");
  set_reset(reg, source);
}

description::field member_maker::field_of(const instance& source) {
  description::field made;
  describe(made, source);
  made.lsb = static_cast<std::uint32_t>(source.offset);
  made.bits = static_cast<std::uint32_t>(source.width);
  made.access = source.access;
  made.alternate = source.alternate;
  if (source.encoding != nullptr && source.width <= 64)
    made.shared_enum = enum_name(*source.encoding);
  else if (source.encoding != nullptr)
    report(severity::warning, "wide-enum", source, "is wider than 64 bits, so its enum is dropped");
  if (source.msb0 && source.width > 1)
    report(severity::warning, "bit-order", source,
           "is in msb0 order, but its values and its reset are not reversed to suit it; if the "
           "lowest bit is the least significant, write [high:low]");
  if (source.has(setting::sw_write_enable))
    report(severity::note, "hardware-notices", source,
           "has swwe or swwel, so the hardware may ignore a write");
  // An effect that is stated already keeps a driver from repeating the access by accident.
  if (source.has(setting::sw_access) && source.access.on_read == tilehal::read_effect::none)
    report(severity::note, "hardware-notices", source,
           "has swacc, so the hardware may act on a read; an overlay can mark it rexternal");
  if (source.has(setting::sw_modified) && source.access.on_write == tilehal::write_effect::stores &&
      !source.access.single_pulse)
    report(severity::note, "hardware-notices", source,
           "has swmod, so the hardware may act on a write; an overlay can mark it wacts");
  return made;
}

void member_maker::set_reset(description::member& reg, const instance& source) {
  // Where two fields share bits, the write-only one decides, since `write` stores these values.
  for (const bool alternate : {false, true}) {
    for (const instance& each : source.children) {
      if (!each.is_visible() || each.alternate != alternate)
        continue;
      const auto lsb = static_cast<unsigned>(each.offset);
      const register_bits mask = register_bits::mask(lsb, static_cast<unsigned>(each.width));
      reg.reset = (reg.reset & ~mask) | each.reset.value_or(0) << lsb;
      reg.reset_unknown = each.reset ? reg.reset_unknown & ~mask : reg.reset_unknown | mask;
    }
  }
}

std::string_view member_maker::enum_name(const enumeration& source) {
  const auto [entry, is_new] = enum_index_.emplace(&source, enums_.size());
  if (is_new) {
    // Scopes may repeat a name that the device can have only once.
    std::string_view name = name_of(*source.name);
    std::size_t& taken = enum_spellings_[std::string{description::identifier(name).view()}];
    for (bool is_free = ++taken == 1; !is_free; taken += is_free ? 0 : 1) {
      name = out_.result.texts.keep(text{name_of(*source.name), '_', taken});
      is_free = enum_spellings_.emplace(description::identifier(name).view(), 1).second;
    }
    enums_.push_back({&source, name});
  }
  return enums_[entry->second].name;
}

std::vector<description::enumerator> member_maker::enumerators_of(const enumeration& source) {
  std::vector<description::enumerator> made;
  made.reserve(source.entries.size());
  for (const enumeration::entry& each : source.entries)
    made.push_back({{.name = name_of(*each.name),
                     .summary = summary_of(each.summary),
                     .where = places_.locate(each.name->begin)},
                    each.value.words[0]});
  return made;
}

void member_maker::settle_enums() {
  std::unordered_map<std::string_view, enum_use*> by_name;
  for (enum_use& each : enums_)
    by_name[each.name] = &each;
  for (description::module& each : out_.result.modules)
    for_each_field(each.members, [&](const description::field& user) {
      if (!user.shared_enum.empty())
        ++by_name[user.shared_enum]->fields;
    });
  for (description::module& each : out_.result.modules)
    for_each_field(each.members, [&](description::field& user) {
      if (!user.shared_enum.empty() && by_name[user.shared_enum]->fields == 1)
        user.enumerators = enumerators_of(*by_name[std::exchange(user.shared_enum, {})]->source);
    });
  for (const enum_use& each : enums_)
    if (each.fields > 1)
      out_.result.enumerations.push_back(
          {{.name = each.name, .where = places_.locate(each.source->name->begin)},
           enumerators_of(*each.source)});
}

void member_maker::finish() {
  settle_enums();
  for (auto& [message, each] : losses_) {
    for (auto& [words, at] : each.named) {
      if (each.unnamed != 0)
        words << " (and " << each.unnamed << " more, which --all-warnings names)";
      out_.found.push_back({each.level, each.kind, places_.locate(at), words << ' ' << message});
    }
  }
}

}
