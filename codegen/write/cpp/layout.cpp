#include "write/cpp/layout.hpp"

#include "write/comments.hpp"
#include "write/cpp/bit_fields.hpp"
#include "write/cpp/enums.hpp"
#include "write/cpp/tables.hpp"
#include "write/literals.hpp"

#include <tilehal/core/derive_facts.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

// Every class is a template, and every register and field a reference, so that a compiler
// instantiates only those that a program uses.
namespace codegen {
namespace {

using namespace description;

/// The template argument that picks an element or a whole array, after its comma.
std::string position_argument(const array_shape& array, std::uint32_t position) {
  if (array.count == 0)
    return "";
  return position == scope_name::whole ? ", tilehal::any_element" : fmt::format(", {}", position);
}

/// A field's initializer, and the end of its line. clangd finds no comment for a member of a class
/// template, but shows its initializer. So the initializer repeats the field's description.
std::string initializer_showing(std::string_view summary) {
  constexpr std::size_t longest = 400;
  std::string shown = comment_text(summary);
  if (shown.size() > longest)
    shown.replace(std::min(shown.rfind(' ', longest), longest), shown.npos, "...");
  return shown.empty() ? "{};\n" : string_literal(shown).insert(0, 1, '{').append("};\n");
}

class layout_emitter {
public:
  layout_emitter(std::string& out, const layout_tables& tables, const shared_enum_classes& shared,
                 diagnostics& found)
      : out_{out}, tables_{tables}, shared_{shared}, found_{found} {}

  bool emit(std::string_view declarations) {
    out_ += "using tilehal::Cluster, tilehal::Field, tilehal::Layout, tilehal::Register, "
            "tilehal::Window;\n\n";
    emit_tables(out_, tables_, declarations);
    // `Root` is in the type of every register and field, so a short name for it shortens errors and
    // debug files. It differs between builds with and without exceptions, as its base does.
    out_ += "\ninline namespace TILEHAL_ABI {\n"
            "struct Root : tilehal::detail::root<Tables<tilehal::detail::table_rows>> {\n"
            "  using scope = Root;\n};\n}\n";
    // Every program instantiates this class. That is quickest if its members' types do not depend
    // on its arguments, and the empty pack still keeps each member from being made until it is
    // used.
    const std::string body = members(tables_.source->members, 0, "");
    out_.append("\ntemplate <class Self, class... None> struct Members : Layout<Self> {\n")
        .append(body);
    out_ += "};\n\nusing Registers = Members<Root>;\n";
    if (!bit_fields_.empty())
      out_.append("\n#if defined(TILEHAL_DEBUG_FIELDS)\n").append(bit_fields_).append("#endif\n");
    return uses_shared_;
  }

private:
  void emit_class(std::string_view name, std::string_view base, std::string_view body) {
    out_.append("\ntemplate <class Self> struct ").append(name).append(" : ").append(base);
    out_.append("<Self> {\n").append(body).append("};\n");
  }

  /// Class names join a path with underscores, so two paths can give one name.
  std::string unique_class(std::string_view kind, std::string_view path) {
    std::string name = std::string{kind}.append(path);
    if (!classes_.insert(name).second)
      name += fmt::format("_N{}", classes_.size() + repeats_++);
    return name;
  }

  /// Emits the classes of `all`, whose entries are at `node` or later, and gives their
  /// declarations.
  std::string members(const std::vector<member>& all, std::uint32_t node, const std::string& path) {
    std::string body, type;
    for (const scope_name& name : identifiers_of(all, found_)) {
      const member& each = all[name.index];
      if (name.position == scope_name::whole) {
        while (tables_.node_sources[node] != &each)
          ++node;
        type = class_of(each, node, path + '_' + std::string{name.spelling.view()});
      }
      append_comment(body, "  ", comment_on(each, name.position));
      body.append("  static constexpr const ")
          .append(type)
          .append(path.empty() ? "<tilehal::detail::place<Root, "
                               : "<tilehal::detail::place<Self, ");
      body.append(fmt::format_int{node}.c_str())
          .append(position_argument(each.array, name.position)) += '>';
      if (!each.is_cluster && each.window == 0 && each.fields.empty())
        body.append(", ").append(number_literal(codes_of(each, node).front()));
      body.append(">& ")
          .append(name.spelling.view())
          .append(path.empty() ? "{None{}...};\n" : "{};\n");
    }
    return body;
  }

  std::string class_of(const member& each, std::uint32_t node, const std::string& path) {
    if (!each.is_cluster && each.window != 0)
      return "Window";
    if (!each.is_cluster && each.fields.empty())
      return "Field";
    const char* base = each.is_cluster ? "Cluster" : "Register";
    const std::string body =
        each.is_cluster ? members(each.members, node + 1, path) : fields(each, node, path);
    std::string name = unique_class(base, path);
    emit_class(name, base, body);
    return name;
  }

  /// The code of each of a register's rows in the table of fields.
  std::vector<std::uint64_t> codes_of(const member& reg, std::uint32_t node) {
    constexpr unsigned most = tilehal::detail::field_facts::most_fields;
    const tilehal::layout_spec layout = tables_.spec();
    tilehal::detail::field_facts_walk walk{layout, tables_.nodes[node]};
    std::vector<std::uint64_t> codes(tables_.field_rows(node));
    if (codes.size() > most)
      found_.push_back(
          {severity::error, "limit", reg.where,
           text{reg.name, " has ", codes.size(), " fields, past the limit of ", most}});
    for (std::uint64_t& each : codes)
      each = walk.next().code();
    return codes;
  }

  std::string fields(const member& reg, std::uint32_t node, const std::string& path) {
    std::string body, names;
    std::vector<bit_field> shown;
    const std::vector<std::uint64_t> codes = codes_of(reg, node);
    const std::uint32_t first = tables_.nodes[node].first_field;
    std::uint32_t index = first;
    for (const scope_name& name : identifiers_of(reg.fields, found_)) {
      const field& each = reg.fields[name.index];
      if (name.position == scope_name::whole) {
        while (tables_.field_sources[index] != &each)
          ++index;
        names = enum_of(each, path, name.spelling);
      }
      if (name.position != scope_name::whole || each.array.count == 0)
        shown.push_back(bit_field_for(each, name, shared_.contains(each.shared_enum) ? "" : names));
      const std::string position = position_argument(each.array, name.position);
      append_comment(body, "  ", comment_on(each, reg, name.position));
      body.append("  static constexpr const Field<Self, ")
          .append(number_literal(codes[index - first]));
      if (!names.empty() || !position.empty())
        body.append(", ").append(names.empty() ? "tilehal::detail::No_names" : names);
      body.append(position)
          .append(">& ")
          .append(name.spelling.view())
          .append(initializer_showing(each.summary));
    }
    append_bit_fields(bit_fields_, node, tables_.nodes[node], shown);
    return body;
  }

  /// The class with a field's enumerators, emitted first if it is the field's own; empty for none.
  std::string enum_of(const field& each, const std::string& path, std::string_view spelling) {
    if (const auto shared = shared_.find(each.shared_enum); shared != shared_.end()) {
      uses_shared_ = true;
      return shared->second;
    }
    if (!has_enumerators(each.enumerators))
      return "";
    std::string name = unique_class("Enum", path + '_' + std::string{spelling});
    emit_enum(out_ += '\n', name, each.enumerators, each.bits, found_);
    return name;
  }

  std::string& out_;
  const layout_tables& tables_;
  const shared_enum_classes& shared_;
  diagnostics& found_;
  std::string bit_fields_;
  std::unordered_set<std::string> classes_;
  std::size_t repeats_ = 0;
  bool uses_shared_ = false;
};

}

bool emit_layout(std::string& out, const layout_tables& tables, const shared_enum_classes& shared,
                 diagnostics& found, std::string_view declarations) {
  return layout_emitter{out, tables, shared, found}.emit(declarations);
}

}
