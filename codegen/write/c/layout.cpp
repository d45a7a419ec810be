#include "write/c/layout.hpp"

#include "support/field_reset.hpp"
#include "support/msb0.hpp"
#include "write/comments.hpp"
#include "write/literals.hpp"

#include <tilehal/core/derive_facts.hpp>
#include <tilehal/description/names.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace codegen::c {
namespace {

using tilehal::array_spec;
using tilehal::field_spec;
using tilehal::node_spec;
using tilehal::register_bits;

/// A sum of a constant and of indices times their strides, as the body of a macro.
struct indexed_sum {
  std::uint64_t constant = 0;
  std::vector<std::string> indices{};
  std::vector<std::pair<std::string, std::uint64_t>> terms{}; ///< a position, and its stride

  /// Adds a parameter for each dimension of `array`, if it is one.
  void add(const array_spec& array) {
    std::uint32_t inner = array.count;
    for (std::uint32_t dimension = 0; array.count != 0 && dimension < array.rank(); ++dimension) {
      inner /= array.extent(dimension);
      indices.push_back(fmt::format("i{}", indices.size()));
      terms.emplace_back(position_of(indices.back(), array), inner * array.stride);
    }
  }

  [[nodiscard]] std::string parameters() const {
    return indices.empty() ? "" : fmt::format("({})", fmt::join(indices, ", "));
  }

  /// `spell` gives a number its spelling, and so the sum its type.
  template <std::invocable<std::uint64_t> Spell> [[nodiscard]] std::string body(Spell spell) const {
    std::string sum = spell(constant);
    for (const auto& [position, stride] : terms)
      sum += fmt::format(" + {} * {}", position, spell(stride));
    return terms.empty() ? sum : '(' + sum + ')';
  }

private:
  static std::string position_of(const std::string& index, const array_spec& array) {
    if (!array.numbered)
      return as_unsigned(array.first == 0 ? index : fmt::format("({}) - {}", index, array.first));
    std::string sum = "(0x0u";
    for (std::uint32_t position = 1; position < array.count; ++position)
      // An assembler has no `?:`, and its comparisons give -1 for true.
      sum += fmt::format(" + ({} & 1u) * {}u",
                         as_unsigned(fmt::format("({}) == {}", index, array.index_at(position))),
                         position);
    return sum + ')';
  }
};

/// Adds an array's size and first index, or the index of each element that has a label.
void add_shape(macros& list, const array_shape& shape, const array_spec& array) {
  if (array.count == 0)
    return;
  list.push_back({"_COUNT", std::to_string(array.count)});
  for (std::size_t i = 0; i < shape.dimensions.size(); ++i)
    list.push_back({fmt::format("_COUNT{}", i), std::to_string(shape.dimensions[i])});
  if (array.first != 0)
    list.push_back({"_FIRST", std::to_string(array.first)});
  std::unordered_set<std::string> labels;
  for (std::uint32_t i = 0; i < shape.labels.size(); ++i) {
    std::string suffix = '_' + upper_case_word(identifier(text{"index_", shape.labels[i]}));
    while (!labels.insert(suffix).second)
      suffix += fmt::format("_{}", i);
    list.push_back({suffix, std::to_string(array.index_at(i))});
  }
}

/// The body of a macro that reverses the low `bits` bits of its parameter `n`.
std::string reversal(std::uint32_t bits, bool long_long) {
  std::vector<std::string> terms;
  terms.reserve(bits);
  for (std::uint32_t bit = 0; bit < bits; ++bit)
    terms.push_back(fmt::format(
        "{} * {}", as_unsigned(fmt::format("({} + (n)) >> {} & 1", bits > 31 ? "0x0ll" : "0", bit)),
        literal(std::uint64_t{1} << (bits - 1 - bit), long_long)));
  return fmt::format("({})", fmt::join(terms, " | "));
}

register_bits suspects_in(const member& reg) {
  const auto is_suspect = [](const auto& part) {
    return part.access.writable && part.access.on_write == tilehal::write_effect::suspect;
  };
  register_bits bits =
      reg.fields.empty() && is_suspect(reg) ? register_bits::mask(0, reg.width) : 0;
  for (const field& each : reg.fields)
    if (is_suspect(each) && detail::lies_within(each, reg.width))
      bits |= detail::field_mask(each);
  return bits;
}

class layout_writer {
public:
  layout_writer(macro_file& out, const layout_tables& layout, const enum_names& shared)
      : out_{out}, layout_{layout}, spec_{layout.spec()}, shared_{shared} {
    for (std::uint32_t i = 0; i < layout.node_count; ++i)
      nodes_.emplace(layout.node_sources[i], &layout.nodes[i]);
  }

  void define_members(const std::vector<member>& members, const std::string& outer,
                      const indexed_sum& base) {
    for (const scope_name& name : name_scope(members)) {
      if (name.position != scope_name::whole)
        continue;
      const member& each = members[name.index];
      const node_spec& node = *nodes_.at(&each);
      indexed_sum offset = base;
      offset.constant += each.offset;
      offset.add(node.array);
      const bool long_long = layout_.end > UINT32_MAX;
      macros list{{"_OFFSET", offset.body([&](std::uint64_t n) { return literal(n, long_long); }),
                   offset.parameters()}};
      add_shape(list, each.array, node.array);
      if (each.array.count != 0)
        list.push_back({"_STRIDE", literal(each.array.stride)});
      if (!each.is_cluster)
        add_register(list, each, node);
      out_.text += '\n';
      const std::string own =
          out_.define(outer, name.spelling, each, comment_on(each, scope_name::whole), list);
      if (each.is_cluster)
        define_members(each.members, own, offset);
      else
        define_fields(each, node, own);
    }
  }

private:
  void add_register(macros& list, const member& reg, const node_spec& node) const {
    list.push_back({"_WIDTH", std::to_string(reg.width)});
    if (node.word_bits != reg.width)
      list.push_back({"_ACCESS_WIDTH", std::to_string(node.word_bits)});
    for (unsigned i = 0; node.words() > 1 && i < node.words(); ++i)
      list.push_back({fmt::format("_WORD{}_OFFSET", i), literal(node.word_offset(i))});
    if (reg.window != 0)
      list.push_back({"_SIZE", literal(reg.window)});
    if (reg.big_endian)
      list.push_back({"_BIG_ENDIAN", "1"});
    if (reg.shadowed)
      list.push_back({"_SHADOWED", "1"});
    add_bits(list, "_RESET", reg.reset, reg);
    if (reg.reset_unknown != register_bits{})
      add_bits(list, "_RESET_UNKNOWN", reg.reset_unknown, reg);
    add_sparing(list, reg, node);
  }

  /// Adds what a write must do with the bits that it does not mean to change.
  void add_sparing(macros& list, const member& reg, const node_spec& node) const {
    const auto all = tilehal::detail::masks_of(spec_, node);
    const register_bits unsparable = all.harmed | all.suspects | all.disputed | all.unreadable;
    add_bits(list, "_SPARE_ZEROS", (all.zeros & ~all.always) | (all.always & ~all.always_value),
             reg);
    add_bits(list, "_SPARE_ONES", (all.ones & ~all.always) | all.always_value, reg);
    if (unsparable != register_bits{})
      add_bits(list, "_UNSPARABLE", unsparable, reg);
    if (const register_bits suspects = suspects_in(reg); suspects != register_bits{})
      add_bits(list, "_SUSPECTS", suspects, reg);
    if (const register_bits effects = all.read_effects | all.read_suspects;
        effects != register_bits{})
      add_bits(list, "_READ_EFFECTS", effects, reg);
  }

  void define_fields(const member& reg, const node_spec& node, const std::string& outer) {
    std::unordered_map<const field*, const field_spec*> specs;
    for (std::uint32_t i = node.first_field; i < node.first_field + node.fields; ++i)
      specs.emplace(layout_.field_sources[i], &layout_.fields[i]);
    for (const scope_name& name : name_scope(reg.fields)) {
      if (name.position != scope_name::whole)
        continue;
      const field& each = reg.fields[name.index];
      std::string comment = comment_on(each, reg, scope_name::whole);
      // The macros of a shared enum are not reversed, so an `msb0` field has its own.
      const auto shared = shared_.find(each.shared_enum);
      const bool copies = shared != shared_.end() && each.msb0;
      if (shared != shared_.end() && !copies)
        comment += fmt::format(" (its values are {}_*)", shared->second.prefix);
      define_enumerators(
          out_,
          out_.define(outer, name.spelling, each, comment,
                      field_macros(each, specs.at(&each)->array, reg)),
          in_field_order(each, copies ? shared->second.source->enumerators : each.enumerators));
    }
  }

  static macros field_macros(const field& each, const array_spec& array, const member& reg) {
    indexed_sum sum{each.lsb};
    sum.add(array);
    const std::string shift = sum.body([&](std::uint64_t n) {
      // The GNU assembler takes a suffix on any number but a bare 0.
      return array.count == 0 ? std::to_string(n) : n == 0 ? literal(0) : fmt::format("{}u", n);
    });
    macros list{{"_SHIFT", shift, sum.parameters()}, {"_WIDTH", std::to_string(each.bits)}};
    if (array.count == 0) {
      add_bits(list, "_MASK", register_bits::mask(each.lsb, each.bits), reg);
      if (const auto reset = reset_of(reg, each.lsb, each.bits); reset && each.bits <= 64)
        list.push_back({"_RESET", literal(reset->words[0], reg.width > 32)});
    } else if (reg.width <= 64) {
      const std::string low = literal(tilehal::detail::low_bits(each.bits), reg.width > 32);
      list.push_back({"_MASK", fmt::format("({} << {})", low, shift), sum.parameters()});
    }
    add_shape(list, each.array, array);
    if (each.msb0 && each.bits <= 64)
      list.push_back({"_REVERSE", reversal(each.bits, reg.width > 32), "(n)"});
    if (each.limit == tilehal::write_limit::always) {
      list.push_back(
          {"_ALWAYS", literal(in_field_order(each, each.minimum).words[0], reg.width > 32)});
    } else if (each.limit == tilehal::write_limit::range) {
      list.push_back({"_MIN", literal(each.minimum)});
      list.push_back({"_MAX", literal(each.maximum)});
    }
    return list;
  }

  macro_file& out_;
  const layout_tables& layout_;
  tilehal::layout_spec spec_;
  const enum_names& shared_;
  std::unordered_map<const member*, const node_spec*> nodes_;
};

}

void define_enumerators(macro_file& out, const std::string& outer,
                        const std::vector<enumerator>& values) {
  for (const scope_name& name : name_scope(values)) {
    const enumerator& each = values[name.index];
    macros list{{"", literal(each.value)}};
    if (each.dont_care != 0)
      list.push_back({"_DONT_CARE", literal(each.dont_care)});
    const text facts{each.usage == tilehal::enum_usage::read    ? "Only read. "
                     : each.usage == tilehal::enum_usage::write ? "Only written. "
                                                                : "",
                     each.is_default ? "Also any value that has no name. " : "", each.summary};
    out.define(outer, name.spelling, each, comment_text(facts), list);
  }
}

void define_layout(macro_file& out, const std::string& module, const layout_tables& layout,
                   const enum_names& shared) {
  layout_writer{out, layout, shared}.define_members(layout.source->members, module, {});
}

}
