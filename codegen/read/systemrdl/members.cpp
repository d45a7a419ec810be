#include "read/systemrdl/members.hpp"

#include "read/array_shape.hpp"
#include "read/systemrdl/format_code.hpp"
#include "read/systemrdl/side_effects.hpp"
#include "support/msb0.hpp"
#include "support/white_space.hpp"

#include <tilehal/description/merge.hpp>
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

/// Puts the reset value of `source`, which became `part`, in its register's.
void set_reset(description::member& reg, const description::field& part, const instance& source) {
  const register_bits mask = register_bits::mask(part.lsb, part.bits);
  reg.reset = (reg.reset & ~mask) | in_field_order(part, source.reset.value_or(0)) << part.lsb;
  reg.reset_unknown = source.reset ? reg.reset_unknown & ~mask : reg.reset_unknown | mask;
}

description::member without_resets(description::member part) {
  part.reset = part.reset_unknown = {};
  for (description::member& each : part.members)
    each = without_resets(std::move(each));
  return part;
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
  add_member(source, module.members, module.folds);
}

void member_maker::add_member(const instance& source, std::vector<description::member>& members,
                              std::vector<description::fold>& folds) {
  if (!source.singled_out.empty())
    return add_elements(source, members, folds);
  if (std::optional<description::member> made = member_of(source)) {
    make_array(*made, source.dimensions, source.stride, out_.result.texts);
    members.push_back(std::move(*made));
  }
}

/// The elements of one of the model's arrays are all alike, so these become members of their own.
/// If they differ only in their resets, a fold lets a driver reach them by index as well.
void member_maker::add_elements(const instance& array, std::vector<description::member>& members,
                                std::vector<description::fold>& folds) {
  description::fold whole;
  describe(whole, array);
  make_array(whole, array.dimensions, 0, out_.result.texts);
  const std::optional<description::member> usual = member_of(array);
  const std::optional<description::member> pattern =
      usual ? std::optional{without_resets(*usual)} : std::nullopt;
  bool can_fold = array.dimensions.size() == 1;
  for (std::uint32_t i = 0; i < whole.array.count; ++i) {
    const instance& source = array.element(i);
    std::optional<description::member> made = &source == &array ? usual : member_of(source);
    if (!made) {
      can_fold = false;
      continue;
    }
    made->offset = array.offset;
    made->alternate = array.alternate;
    can_fold = can_fold && pattern && description::same_facts(without_resets(*made), *pattern);
    made->name = out_.result.texts.keep(element_name(whole.name, whole.array, i));
    made->offset += i * array.stride;
    members.push_back(std::move(*made));
  }
  if (can_fold && whole.array.count > 1)
    folds.push_back(std::move(whole));
}

/// Makes one element of `source`, or nothing if it has nothing that software can use.
std::optional<description::member> member_maker::member_of(const instance& source) {
  if (!source.is_visible()) {
    if (source.present && source.kind == component_kind::mem)
      report(severity::warning, "no-access", source, "has sw = na, and is left out");
    return std::nullopt;
  }
  if (source.kind == component_kind::reg && source.width > tilehal::max_register_bits) {
    report(severity::warning, "bad-width", source, "is wider than 256 bits, and is left out");
    return std::nullopt;
  }
  description::member made;
  describe(made, source);
  made.offset = source.offset;
  made.alternate = source.alternate;
  if (source.kind == component_kind::reg) {
    fill_register(made, source);
  } else if (source.kind == component_kind::mem &&
             std::ranges::none_of(source.children, &instance::is_visible)) {
    fill_window(made, source);
  } else {
    made.is_cluster = true;
    for (const instance& each : source.children) {
      around_.push_back(&each);
      add_member(each, made.members, made.folds);
      around_.pop_back();
    }
    if (source.kind == component_kind::mem)
      add_entries(made, source);
  }
  if (made.members.empty() && made.fields.empty() && made.window == 0)
    return std::nullopt;
  return made;
}

/// Adds a window on the whole of `mem` beside its virtual registers, unless they fill it.
void member_maker::add_entries(description::member& cluster, const instance& mem) {
  std::uint64_t covered = 0;
  for (const instance& each : mem.children)
    if (each.is_visible() && !each.alternate)
      covered += each.count * each.size;
  if (covered >= mem.size)
    return;
  description::member window;
  describe(window, mem);
  window.name = "entries";
  while (mem.type->child_index.contains(window.name))
    window.name = out_.result.texts.keep(text{"all_", window.name});
  window.alternate = true;
  fill_window(window, mem);
  cluster.members.push_back(std::move(window));
}

void member_maker::fill_window(description::member& window, const instance& source) {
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
  // Hardware that takes only a wider access would act on each part as if it were the whole.
  reg.locked = source.access_width > widest_access;
  if (reg.locked)
    report(
        severity::warning, "access-width", source,
        "needs accesses of more than 64 bits, so it is locked, and is read in words of 64; if "
        "it may be written so too, give it an accesswidth, or 'unset PATH locked' in an overlay");
  reg.big_endian = source.big_endian;
  reg.shadowed = source.has(setting::shadowed);
  reg.fields.reserve(source.children.size());
  std::vector<const instance*> sources; // in step with the fields
  for (const instance& each : source.children) {
    if (each.is_visible()) {
      reg.fields.push_back(field_of(each, source));
      reg.shadowed = reg.shadowed || each.has(setting::shadowed);
      sources.push_back(&each);
    } else if (each.present && each.kind == component_kind::field) {
      report(severity::warning, "no-access", each, "has sw = na, and is left out");
    }
  }
  reg.counter = needs_rereading(source, reg);
  // Where two fields share bits, the write-only one decides, since `write` stores these values.
  for (const bool alternate : {false, true})
    for (std::size_t i = 0; i < sources.size(); ++i)
      if (sources[i]->alternate == alternate)
        set_reset(reg, reg.fields[i], *sources[i]);
}

description::field member_maker::field_of(const instance& source, const instance& reg) {
  description::field made;
  describe(made, source);
  made.lsb = static_cast<std::uint32_t>(source.offset);
  made.bits = static_cast<std::uint32_t>(source.width);
  made.access = access_with_side_effects(source, reg);
  made.alternate = source.alternate;
  made.msb0 = source.msb0 && source.width > 1;
  made.is_signed = source.has(setting::is_signed) && source.width > 1 && source.width <= 64;
  if (source.has(setting::is_signed) && !made.is_signed)
    report(severity::warning, "not-signed", source,
           "has is_signed, but only a field of 2 to 64 bits is a signed number; it gives its bits");
  if (source.encoding != nullptr && source.width <= 64)
    made.shared_enum = enum_name(*source.encoding);
  else if (source.encoding != nullptr)
    report(severity::warning, "wide-enum", source, "is wider than 64 bits, so its enum is dropped");
  if (made.msb0)
    report(severity::note, "bit-order", source,
           "is in msb0 order, so tilehal now reverses its values; a driver or an overlay's "
           "enumerator must not reverse them by hand");
  if (source.has(setting::sw_write_enable))
    report(severity::note, "hardware-notices", source,
           "has swwe or swwel, so the hardware may ignore a write");
  if (is_strobed_by_neighbours(source, reg))
    report(severity::note, "hardware-notices", source,
           "has a write strobe, which a store to any field of its register fires; if that starts "
           "something, an overlay can mark it wacts");
  return made;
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
