#pragma once

#include <tilehal/access/field.hpp>
#include <tilehal/access/module.hpp>
#include <tilehal/core/derive_facts.hpp>
#include <tilehal/embed/frozen.hpp>
#include <tilehal/embed/name.hpp>

#include <cstdint>
#include <utility>

// The same objects as a generated header has, with `["x"_name]` in place of `.x`.
// `Source::parsed` is the `frozen` description that they come from.
namespace tilehal::inline TILEHAL_ABI::embed::detail {

using namespace tilehal::detail;

template <class Source>
inline constexpr string_constant<Source::parsed.lists.length + 1> lists{
    Source::parsed.lists.characters, Source::parsed.lists.length};
template <class Source>
inline constexpr string_constant<Source::parsed.pool.length + 1> pool{
    Source::parsed.pool.characters, Source::parsed.pool.length};

template <class Spec, std::uint32_t Count> struct thawed_rows {
  Spec all[Count + 1]{};
};

/// `Count` rows from `first`, with their strings as pointers again.
template <class Source, std::uint32_t Count, class Spec, std::uint32_t Capacity>
constexpr thawed_rows<Spec, Count> thaw(const fixed_list<frozen_row<Spec>, Capacity>& rows,
                                        std::uint32_t first) {
  thawed_rows<Spec, Count> thawed;
  for (std::uint32_t i = 0; i < Count; ++i) {
    const frozen_row<Spec>& row = rows[first + i];
    Spec& spec = thawed.all[i] = row.spec;
    spec.name = pool<Source>.text + row.name;
    if constexpr (requires { spec.array; }) {
      if (row.labels != 0)
        spec.array.labels = lists<Source>.text + row.labels;
      if (row.dimensions != 0)
        spec.array.dimensions = lists<Source>.text + row.dimensions;
    }
  }
  return thawed;
}

template <class Source, std::uint32_t Index> struct Tables {
  using source = Source;
  static constexpr std::uint32_t index = Index;
  static constexpr frozen_layout rows = Source::parsed.layouts[Index];
  static constexpr auto nodes = thaw<Source, rows.nodes>(Source::parsed.nodes, rows.first_node);
  static constexpr auto fields = thaw<Source, rows.fields>(Source::parsed.fields, rows.first_field);
  static constexpr auto enumerator_rows =
      thaw<Source, rows.enumerators>(Source::parsed.enumerators, rows.first_enumerator);
  static constexpr const enumerator_spec* enumerators = enumerator_rows.all;
  static constexpr layout_spec layout{nodes.all,  rows.node_count, fields.all,  enumerators,
                                      rows.begin, rows.end,        rows.aliases};
  static constexpr layout_extent extent = extent_of(layout);
  static constexpr const char* modules = "*"; ///< how an error's overlay line names the module

  // A generated header spells these facts out. Here they are worked out for each register in use.
  template <std::uint32_t Row>
  static constexpr register_facts facts = facts_of(layout, nodes.all[Row]);
  template <std::uint32_t Row>
  static constexpr register_masks<register_bits> masks = masks_of(layout, nodes.all[Row]);
};

template <class T>
concept embedded = requires { typename T::source; };

}

namespace tilehal::inline TILEHAL_ABI::detail {

template <embed::detail::embedded Tables, std::uint32_t Row>
inline constexpr const register_facts& facts_at<Tables, Row> = Tables::template facts<Row>;
template <embed::detail::embedded Tables, std::uint32_t Row>
inline constexpr const register_masks<register_bits>& wide_masks_at<Tables, Row> =
    Tables::template masks<Row>;
template <embed::detail::embedded Tables, std::uint32_t Row, std::uint64_t Code>
inline constexpr const field_spec& special_at<Tables, Row, Code> =
    Tables::layout.fields[Tables::layout.nodes[Row].first_field + decoded<Code>.index];

}

namespace tilehal::inline TILEHAL_ABI::embed::detail {

/// The code of field number `Index` of the register at `Place`.
template <class Place, std::uint32_t Index>
inline constexpr std::uint64_t code_at =
    facts_of(Place::tables::layout, node_at<Place>, Index).code();

/// The index of the `n`th lowest bit that is set in `mask`, counting from 0.
constexpr std::uint32_t nth_bit(std::uint64_t mask, std::uint32_t n) {
  for (; n != 0; --n)
    mask &= mask - 1;
  return static_cast<std::uint32_t>(__builtin_ctzll(mask));
}

template <class Source, std::uint64_t Layouts, std::uint32_t... N>
family_of<Tables<Source, nth_bit(Layouts, N)>...>
    tables_among(std::integer_sequence<std::uint32_t, N...>);

template <class Source, std::uint32_t Index>
struct Family_tables : Tables<Source, Source::parsed.families[Index].layout> {
  static constexpr std::uint64_t layouts = Source::parsed.families[Index].members;
  using members = decltype(tables_among<Source, layouts>(
      std::make_integer_sequence<std::uint32_t,
                                 static_cast<std::uint32_t>(__builtin_popcountll(layouts))>{}));
};

template <class Source, std::uint32_t Index> struct Site {
  static constexpr const char* name = pool<Source>.text + Source::parsed.modules[Index].name;
  static constexpr placement where = Source::parsed.modules[Index].where;
};

struct search_result {
  bool found = false;
  std::uint32_t row = 0;
  std::uint32_t position = 0;
};

constexpr search_result search(const frozen& parsed, scope_id scope, std::string_view name) {
  const std::uint64_t hash = description::detail::name_hash(name);
  for (std::uint32_t i = 0; i < parsed.directory.size; ++i)
    if (const directory_entry& entry = parsed.directory[i];
        entry.hash == hash && entry.scope == scope)
      return {true, entry.row, entry.position};
  return {};
}

/// Stops the compiler unless `Name` was found.
template <string_constant Name, bool Found> struct looked_up {
  static_assert(Found, "tilehal: the description has nothing of this name here");
  static constexpr bool found = Found;
};

/// The enum types of one field, or of one shared enum.
template <class Owner, std::uint32_t Index> struct enum_types {
  enum class Value : std::uint64_t {};
  enum class Written : std::uint64_t {};
};

template <class Tables, std::uint32_t Index> struct enum_choice {
  static constexpr const field_spec& spec = Tables::layout.fields[Index];
  static constexpr std::uint32_t shared =
      Tables::source::parsed.fields[Tables::rows.first_field + Index].shared_enum;
  using types = std::conditional_t<shared != 0, enum_types<typename Tables::source, shared>,
                                   enum_types<Tables, Index>>;
  static constexpr bool is_read = [] {
    for (std::uint32_t i = 0; i < spec.enumerators; ++i)
      if (Tables::layout.enumerators[spec.first_enumerator + i].usage != enum_usage::write)
        return true;
    return false;
  }();
  struct only_written {
    using Written = typename types::Written;
  };
  using base = std::conditional_t<is_read, types, only_written>;
};

template <class Tables, std::uint32_t Index> struct Names : enum_choice<Tables, Index>::base {
  template <string_constant Name> constexpr auto operator[](name<Name> /*enumerator*/) const {
    using choice = enum_choice<Tables, Index>;
    constexpr search_result result =
        search(Tables::source::parsed,
               {scope_id::enumeration, Tables::index, choice::spec.first_enumerator}, Name.text);
    static_cast<void>(looked_up<Name, result.found>::found);
    constexpr enumerator_spec named = Tables::layout.enumerators[result.row];
    return static_cast<
        std::conditional_t<named.usage == enum_usage::write, typename choice::types::Written,
                           typename choice::types::Value>>(named.value);
  }
};

template <class Place> struct Fields : Register<Place> {
  template <string_constant Name> constexpr auto operator[](name<Name> /*field*/) const {
    using tables = typename Place::tables;
    constexpr search_result result =
        search(tables::source::parsed, {scope_id::node, tables::index, Place::row}, Name.text);
    constexpr std::uint32_t row =
        looked_up<Name, result.found>::found ? result.row : node_at<Place>.first_field;
    return Field<Place, code_at<Place, row - node_at<Place>.first_field>,
                 if_t<tables::layout.fields[row].enumerators != 0, Names<tables, row>, No_names>,
                 result.position>{};
  }
};

/// A layout or a cluster.
template <template <class> class Kind, class Place> struct Members : Kind<Place> {
  template <string_constant Name> constexpr auto operator[](name<Name> /*member*/) const {
    using tables = typename Place::tables;
    constexpr search_result result = [] {
      if constexpr (has_row<Place>)
        return search(tables::source::parsed, {scope_id::node, tables::index, Place::row},
                      Name.text);
      else
        return search(tables::source::parsed, {scope_id::layout, tables::index}, Name.text);
    }();
    static_cast<void>(looked_up<Name, result.found>::found);
    using child = place<Place, result.row, result.position>;
    if constexpr (node_at<child>.is_cluster())
      return Members<Cluster, child>{};
    else if constexpr (node_at<child>.window != 0)
      return Window<child>{};
    else if constexpr (node_at<child>.fields == 1 &&
                       *tables::layout.fields[node_at<child>.first_field].name == '\0')
      return Field<child, code_at<child, 0>>{};
    else
      return Fields<child>{};
  }
};

template <class Source, std::uint32_t Index>
using module_type =
    Module<Members<Layout, root<Tables<Source, Source::parsed.modules[Index].layout>>>,
           Site<Source, Index>>;

template <class Source, std::uint32_t... Index>
Device_of<module_type<Source, Index>...>
    all_modules(std::integer_sequence<std::uint32_t, Index...>);

/// Stops the compiler if a description has an error. The arguments show its line and its cause.
template <std::uint32_t line, string_constant cause> struct description_error {
  static_assert(cause.text[0] == '\0',
                "tilehal: the description has an error: see its line and cause above");
};

template <class Source>
struct Device
    : description_error<Source::parsed.error_line,
                        string_constant<Source::parsed.error.length + 1>{
                            Source::parsed.error.characters, Source::parsed.error.length}>,
      decltype(all_modules<Source>(
          std::make_integer_sequence<std::uint32_t, Source::parsed.modules.size>{})) {
  template <string_constant Name> constexpr auto operator[](name<Name> /*module*/) const {
    constexpr search_result result = search(Source::parsed, {scope_id::device}, Name.text);
    if constexpr (Source::parsed.error.length == 0)
      if constexpr (looked_up<Name, result.found>::found) {
        constexpr std::uint32_t modules = Source::parsed.modules.size;
        if constexpr (result.row < modules)
          return module_type<Source, result.row>{};
        else
          return Members<Layout, root<Family_tables<Source, result.row - modules>>>{};
      }
  }
};

/// The characters of a `char` array, or of anything that converts to a `string_view`.
template <class Text> constexpr std::string_view view_of(const Text& text) {
  if constexpr (std::is_array_v<Text>)
    return {text, sizeof text - 1};
  else
    return text;
}

}
