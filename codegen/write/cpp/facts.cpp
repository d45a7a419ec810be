#include "write/cpp/facts.hpp"

#include "write/cpp/initializer.hpp"
#include "write/literals.hpp"

#include <tilehal/core/derive_facts.hpp>

#include <fmt/format.h>

namespace codegen {
namespace {

namespace facts = tilehal::detail;

template <class Bits>
void add_route(initializer& masks, std::string_view name, const facts::alias_route<Bits>& route) {
  if (route.bits == 0)
    return;
  initializer own{masks.member(name)};
  own.bits("bits", route.bits);
  own.bits("distance", route.distance);
  own.bits("mode", route.mode);
  own.flag("blocked", route.blocked);
}

template <class Bits> void emit_masks(std::string& out, const facts::register_masks<Bits>& masks) {
  initializer all{out};
  facts::for_each_mask([&](const char* name, const Bits& mask) { all.bits(name, mask); }, masks);
  add_route(all, "set", masks.set);
  add_route(all, "clear", masks.clear);
  add_route(all, "toggle", masks.toggle);
  all.flag("write_only", masks.write_only);
  all.flag("read_only", masks.read_only);
  all.flag("shared", masks.shared);
}

void add_shape(initializer& row, const facts::register_shape& shape) {
  constexpr facts::register_shape usual;
  if (shape == usual)
    return;
  initializer own{row.member("shape")};
  if (shape.word_bits != usual.word_bits)
    own.count("word_bits", shape.word_bits);
  if (shape.words != usual.words)
    own.count("words", shape.words, true);
  own.flag("word_addressed", shape.word_addressed);
  own.flag("high_first", shape.high_first);
  own.flag("big_endian", shape.big_endian);
  own.flag("counter", shape.counter);
  own.flag("shadowed", shape.shadowed);
  own.bits("mode", shape.mode);
}

}

std::vector<tilehal::field_spec> emit_facts(std::string& out,
                                            const tilehal::description::layout_tables& tables) {
  const tilehal::layout_spec layout = tables.spec();
  const facts::layout_extent extent = facts::extent_of(layout);
  out += fmt::format("  static constexpr typename Rows::extent extent{{{}, {}, {}}};\n",
                     number_literal(extent.first), number_literal(extent.last), extent.alignment);
  if (tables.nodes.empty())
    return {};
  std::vector<tilehal::field_spec> special_fields;
  std::string wide_masks, names;
  std::uint32_t wide_count = 0;
  // Clang cannot index a template's array in a constant expression unless its size is stated.
  out += fmt::format("  static constexpr typename Rows::facts registers[{}] = {{\n",
                     tables.nodes.size());
  for (std::uint32_t i = 0; i < tables.nodes.size(); ++i) {
    const tilehal::node_spec& node = tables.nodes[i];
    const facts::register_facts own = facts::facts_of(layout, node);
    const std::size_t first_special = special_fields.size();
    names = node.name;
    for (std::uint32_t row = node.first_field, end = row + tables.field_rows(i); row < end; ++row) {
      names.append(1, '\0').append(tables.fields[row].name);
      if (facts::is_special(layout, tables.fields[row]))
        special_fields.push_back(tables.fields[row]);
    }
    {
      initializer row{out += "    "};
      row.member("names") += string_literal(names);
      row.bits("offset", own.offset);
      if (!node.is_cluster())
        emit_masks(row.member("masks"), own.masks);
      add_shape(row, own.shape);
      add_array(row, own.array);
      row.bits("window", own.window);
      row.count("first_special", special_fields.size() != first_special ? first_special : 0);
      if (own.shape.words * own.shape.word_bits > 64) {
        row.count("wide_masks", wide_count++);
        emit_masks(wide_masks += "    ", facts::masks_of(layout, node));
        wide_masks += ",\n";
      }
    }
    out += ",\n";
  }
  out += "  };\n";
  if (wide_count != 0)
    out += fmt::format("  static constexpr typename Rows::wide wide_masks[{}] = {{\n{}  }};\n",
                       wide_count, wide_masks);
  return special_fields;
}

}
