#include "write/cpp/tables.hpp"

#include "write/cpp/literals.hpp"

#include <fmt/format.h>

namespace codegen {
namespace {

using namespace tilehal;

/// Appends designated initializers in braces, and leaves out members that have their default.
class initializer {
public:
  explicit initializer(std::string& out) : out_{out} { out_ += '{'; }
  initializer(const initializer&) = delete;
  initializer& operator=(const initializer&) = delete;
  ~initializer() { out_ += '}'; }

  /// Starts a member, whose value the caller appends.
  std::string& member(std::string_view name) {
    return out_.append(out_.back() == '{' ? "." : ", .").append(name).append(" = ");
  }
  void count(std::string_view name, std::uint64_t value, bool always = false) {
    if (value != 0 || always)
      member(name) += fmt::format_int{value}.c_str();
  }
  void bits(std::string_view name, std::uint64_t value, bool always = false) {
    if (value != 0 || always)
      member(name) += number_literal(value);
  }
  void flag(std::string_view name, bool value, bool usual = false) {
    if (value != usual)
      member(name) += value ? "true" : "false";
  }
  /// `type` is an enum of namespace tilehal, and `names` its enumerators; the first is the default.
  template <class Enum>
  void choice(std::string_view name, Enum value, std::string_view type,
              std::initializer_list<std::string_view> names) {
    if (value != Enum{})
      member(name)
          .append("tilehal::")
          .append(type)
          .append("::")
          .append(names.begin()[static_cast<int>(value)]);
  }

private:
  std::string& out_;
};

void add_array(initializer& row, const array_spec& array) {
  if (array.count == 0)
    return;
  initializer shape{row.member("array")};
  shape.count("count", array.count);
  shape.bits("stride", array.stride);
  shape.count("first", array.first);
  if (array.labels != nullptr)
    shape.member("labels") += string_literal(array.labels);
}

void add_access(initializer& row, access_kind access) {
  if (access == access_kind{})
    return;
  initializer kind{row.member("access")};
  kind.flag("readable", access.readable, true);
  kind.flag("writable", access.writable, true);
  kind.choice("on_write", access.on_write, "write_effect",
              {"stores", "one_clears", "one_sets", "one_toggles", "zero_clears", "zero_sets",
               "zero_toggles", "clears", "sets", "acts"});
  kind.choice("on_read", access.on_read, "read_effect",
              {"none", "clears", "sets", "modifies", "external"});
  kind.flag("once", access.once);
}

void add_members(initializer& row, const node_spec& node) {
  row.bits("offset", node.offset, true);
  row.count("width", node.width);
  row.count("word_bits", node.word_bits);
  row.count("first_field", node.first_field);
  row.count("fields", node.fields);
  const auto& words = node.reset.words;
  if ((words[1] | words[2] | words[3]) != 0)
    row.member("reset") += fmt::format("{{{:#x}}}", fmt::join(words, ", "));
  else
    row.bits("reset", words[0]);
  add_array(row, node.array);
  row.bits("window", node.window);
  row.count("descendants", node.descendants);
  row.flag("alternate", node.alternate);
}

void add_members(initializer& row, const field_spec& field) {
  row.count("lsb", field.lsb, true);
  row.count("bits", field.bits, true);
  add_access(row, field.access);
  row.flag("minus_one", field.minus_one);
  row.flag("is_signed", field.is_signed);
  row.flag("reserved", field.reserved);
  row.flag("locked", field.locked);
  row.choice("limit", field.limit, "write_limit", {"none", "range", "enumerated", "as_read"});
  row.bits("minimum", field.minimum);
  row.bits("maximum", field.maximum);
  row.count("first_enumerator", field.first_enumerator);
  row.count("enumerators", field.enumerators);
  add_array(row, field.array);
}

void add_members(initializer& row, const enumerator_spec& named) {
  row.bits("value", named.value, true);
  row.bits("dont_care", named.dont_care);
  row.flag("is_default", named.is_default);
  row.choice("usage", named.usage, "enum_usage", {"both", "read", "write"});
}

template <class Row>
void emit_rows(std::string& out, std::string_view type, const std::vector<Row>& rows) {
  if (rows.empty())
    return;
  out += fmt::format("  static constexpr typename Rows::{0} {0}s[] = {{\n", type);
  for (const Row& each : rows) {
    {
      initializer row{out += "    "};
      row.member("name") += string_literal(each.name);
      add_members(row, each);
    }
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

void emit_tables(std::string& out, const description::layout_tables& tables) {
  out += "template <class Rows> struct Tables {\n";
  emit_rows(out, "node", tables.nodes);
  emit_rows(out, "field", tables.fields);
  emit_rows(out, "enumerator", tables.enumerators);
  const auto array_or_null = [](const auto& rows, const char* name) {
    return rows.empty() ? "nullptr" : name;
  };
  out += fmt::format(
      "  static constexpr typename Rows::layout layout{{{}, {}, {}, {}, {}, {}}};\n}};\n",
      array_or_null(tables.nodes, "nodes"), tables.nodes.size(),
      array_or_null(tables.fields, "fields"), array_or_null(tables.enumerators, "enumerators"),
      number_literal(tables.begin), number_literal(tables.end));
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
