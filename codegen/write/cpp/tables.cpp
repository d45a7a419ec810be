#include "write/cpp/tables.hpp"

#include "write/cpp/facts.hpp"
#include "write/cpp/initializer.hpp"
#include "write/literals.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace codegen {
namespace {

using namespace tilehal;

// The C++ names of the tables' enumerators. With no default case, the compiler reports a missing
// one.

std::string_view spelling(write_effect effect) {
  switch (effect) {
    case write_effect::stores: return "write_effect::stores";
    case write_effect::one_clears: return "write_effect::one_clears";
    case write_effect::one_sets: return "write_effect::one_sets";
    case write_effect::one_toggles: return "write_effect::one_toggles";
    case write_effect::zero_clears: return "write_effect::zero_clears";
    case write_effect::zero_sets: return "write_effect::zero_sets";
    case write_effect::zero_toggles: return "write_effect::zero_toggles";
    case write_effect::clears: return "write_effect::clears";
    case write_effect::sets: return "write_effect::sets";
    case write_effect::acts: return "write_effect::acts";
    case write_effect::unknown: return "write_effect::unknown";
    case write_effect::suspect: return "write_effect::suspect";
  }
  return {};
}

std::string_view spelling(read_effect effect) {
  switch (effect) {
    case read_effect::none: return "read_effect::none";
    case read_effect::clears: return "read_effect::clears";
    case read_effect::sets: return "read_effect::sets";
    case read_effect::modifies: return "read_effect::modifies";
    case read_effect::external: return "read_effect::external";
    case read_effect::suspect: return "read_effect::suspect";
  }
  return {};
}

std::string_view spelling(alias_kind kind) {
  switch (kind) {
    case alias_kind::none: return "alias_kind::none";
    case alias_kind::set: return "alias_kind::set";
    case alias_kind::clear: return "alias_kind::clear";
    case alias_kind::toggle: return "alias_kind::toggle";
  }
  return {};
}

std::string_view spelling(write_limit limit) {
  switch (limit) {
    case write_limit::none: return "write_limit::none";
    case write_limit::range: return "write_limit::range";
    case write_limit::enumerated: return "write_limit::enumerated";
    case write_limit::as_read: return "write_limit::as_read";
    case write_limit::always: return "write_limit::always";
  }
  return {};
}

std::string_view spelling(enum_usage usage) {
  switch (usage) {
    case enum_usage::both: return "enum_usage::both";
    case enum_usage::read: return "enum_usage::read";
    case enum_usage::write: return "enum_usage::write";
  }
  return {};
}

template <class Enum>
  requires std::is_enum_v<Enum>
void add_choice(initializer& row, std::string_view name, Enum value) {
  if (value != Enum{})
    row.member(name).append("tilehal::").append(spelling(value));
}

void add_access(initializer& row, access_kind access) {
  if (access == access_kind{})
    return;
  initializer kind{row.member("access")};
  kind.flag("readable", access.readable, true);
  kind.flag("writable", access.writable, true);
  add_choice(kind, "on_write", access.on_write);
  add_choice(kind, "on_read", access.on_read);
  kind.flag("once", access.once);
  kind.flag("single_pulse", access.single_pulse);
}

void add_alias(initializer& row, std::string_view name, alias_spec alias) {
  if (alias.twin == 0 && !alias.blocked)
    return;
  initializer own{row.member(name)};
  own.count("twin", alias.twin);
  own.flag("blocked", alias.blocked);
}

void add_members(initializer& row, const node_spec& node) {
  row.bits("offset", node.offset, true);
  row.count("width", node.width);
  row.count("word_bits", node.word_bits);
  row.count("first_field", node.first_field);
  row.count("fields", node.fields);
  row.bits("reset", node.reset);
  add_array(row, node.array);
  row.bits("window", node.window);
  row.count("descendants", node.descendants);
  row.flag("alternate", node.alternate);
  row.flag("counter", node.counter);
  row.flag("high_first", node.high_first);
  row.flag("big_endian", node.big_endian);
  row.flag("word_addressed", node.word_addressed);
  row.bits("reset_varies", node.reset_varies);
  row.bits("reset_unknown", node.reset_unknown);
  row.flag("shadowed", node.shadowed);
  add_choice(row, "acts_as", node.acts_as);
  row.count("acts_on", node.acts_on);
  row.bits("mode", node.mode);
  add_alias(row, "set", node.set);
  add_alias(row, "clear", node.clear);
  add_alias(row, "toggle", node.toggle);
}

void add_members(initializer& row, const field_spec& field) {
  row.count("lsb", field.lsb, true);
  row.count("bits", field.bits, true);
  add_access(row, field.access);
  row.flag("minus_one", field.minus_one);
  row.flag("is_signed", field.is_signed);
  row.flag("reserved", field.reserved);
  row.flag("locked", field.locked);
  add_choice(row, "limit", field.limit);
  row.bits("minimum", field.minimum);
  row.bits("maximum", field.maximum);
  row.count("first_enumerator", field.first_enumerator);
  row.count("enumerators", field.enumerators);
  add_array(row, field.array);
  row.count("run_length", field.run_length);
  row.flag("partial", field.partial);
  row.flag("msb0", field.msb0);
}

void add_members(initializer& row, const enumerator_spec& named) {
  row.bits("value", named.value, true);
  row.bits("dont_care", named.dont_care);
  row.flag("is_default", named.is_default);
  add_choice(row, "usage", named.usage);
}

template <class Row> void emit_row(std::string& out, const Row& each) {
  initializer row{out};
  row.member("name") += string_literal(each.name);
  add_members(row, each);
}

/// Most fields have only a name and their bits. Without designators, those compile faster.
void emit_row(std::string& out, const field_spec& field) {
  if (field.access != access_kind{} || field.minus_one || field.is_signed || field.reserved ||
      field.locked || field.limit != write_limit::none || field.enumerators != 0 ||
      field.array.count != 0 || field.partial || field.msb0)
    return emit_row<field_spec>(out, field);
  out.append("{")
      .append(string_literal(field.name))
      .append(", ")
      .append(fmt::format_int{field.lsb}.c_str());
  out.append(", ").append(fmt::format_int{field.bits}.c_str()) += '}';
}

template <class Row>
void emit_rows(std::string& out, std::string_view type, std::string_view name,
               const std::vector<Row>& rows) {
  if (rows.empty())
    return;
  out += fmt::format("  static constexpr typename Rows::{} {}[{}] = {{\n", type, name, rows.size());
  for (const Row& each : rows) {
    emit_row(out += "    ", each);
    out += ",\n";
  }
  out += "  };\n";
}

void add_axis(initializer& where, std::string_view name, const axis& along) {
  initializer numbers{where.member(name)};
  numbers.count("first", along.first, true);
  numbers.count("last", along.last, true);
  numbers.bits("stride", along.stride);
  numbers.bits("gaps", along.gaps);
}

}

void emit_tables(std::string& out, const description::layout_tables& tables,
                 std::string_view declarations) {
  out.append("template <class Rows> struct Tables {\n").append(declarations);
  const std::vector<field_spec> special_fields = emit_facts(out, tables);
  emit_rows(out, "field", "special_fields", special_fields);
  emit_rows(out, "node", "nodes", tables.nodes);
  emit_rows(out, "field", "fields", tables.fields);
  emit_rows(out, "enumerator", "enumerators", tables.enumerators);
  const auto array_or_null = [](const auto& rows, const char* name) {
    return rows.empty() ? "nullptr" : name;
  };
  const alias_offsets& aliases = tables.aliases;
  const std::string alias_list =
      aliases == alias_offsets{}
          ? ""
          : fmt::format(", {{{:#x}, {:#x}, {:#x}}}", aliases.set, aliases.clear, aliases.toggle);
  out += fmt::format(
      "  static constexpr typename Rows::layout layout{{{}, {}, {}, {}, {}, {}{}}};\n}};\n",
      array_or_null(tables.nodes, "nodes"), tables.node_count,
      array_or_null(tables.fields, "fields"), array_or_null(tables.enumerators, "enumerators"),
      number_literal(tables.begin), number_literal(tables.end), alias_list);
}

std::string placement_initializer(const placement& where) {
  std::string out;
  {
    initializer row{out};
    row.bits("address", where.address, true);
    row.flag("relative", where.relative);
    row.flag("tiled", where.tiled);
    if (where.tiled) {
      add_axis(row, "columns", where.columns);
      add_axis(row, "rows", where.rows);
    }
  }
  return out;
}

}
