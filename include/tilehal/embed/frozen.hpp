#pragma once

#include <tilehal/core/lookup.hpp>
#include <tilehal/description/check.hpp>
#include <tilehal/description/names.hpp>
#include <tilehal/description/tables.hpp>

#include <cstdint>
#include <string_view>

// Memory that is allocated at compile time cannot outlive one constant evaluation, so a parsed
// description is *frozen*: copied into arrays. Their capacity is fixed, so the text need not be
// parsed a second time just to count the rows.
namespace tilehal::inline TILEHAL_ABI::embed::detail {

template <class T, std::uint32_t Capacity> struct fixed_list {
  // The union leaves unused entries unconstructed, which saves compile time.
  union slot {
    char unused{};
    T value;
  };
  slot slots[Capacity]{};
  std::uint32_t size = 0;
  bool overflowed = false;

  constexpr void push_back(const T& value) {
    if (size == Capacity)
      overflowed = true;
    else
      slots[size++] = slot{.value = value};
  }
  constexpr const T& operator[](std::uint32_t index) const { return slots[index].value; }
};

/// A row of a table, with its strings as offsets into the pool.
template <class Spec> struct frozen_row {
  Spec spec;
  std::uint32_t name;
  std::uint32_t labels;         ///< 0 for none
  std::uint32_t shared_enum;    ///< for a field, 1 + the index of its shared enum; 0 if it has none
  std::uint32_t dimensions = 0; ///< 0 for none
};

/// Where one layout's rows lie among those of all layouts.
struct frozen_layout {
  std::uint32_t first_node, nodes, first_field, fields, first_enumerator, enumerators;
  std::uint64_t begin, end;
  std::uint32_t node_count; ///< as in `layout_spec`: without the derived arrays
  alias_offsets aliases;
};

struct frozen_module {
  std::uint32_t name;
  std::uint32_t layout;
  placement where;
};

struct frozen_family {
  std::uint32_t layout;
  std::uint64_t members; ///< bit i is set if layout i is a member's
};

/// What a name is looked up in.
struct scope_id {
  enum kind_of : std::uint8_t { device, layout, node, enumeration } kind;
  std::uint32_t layout_index = 0;
  std::uint32_t index = 0; ///< of a node, or of an enum's first enumerator

  friend constexpr bool operator==(const scope_id&, const scope_id&) = default;
};

/// An identifier, and the row of the tables that it names.
struct directory_entry {
  scope_id scope;
  std::uint64_t hash;
  std::uint32_t row;
  std::uint32_t position;
};

using string_pool = fixed_text<16384>;

/// A whole description, or its first error.
struct frozen {
  fixed_text<200> error{};
  std::uint32_t error_line = 0;

  string_pool pool{};  ///< names
  string_pool lists{}; ///< the labels and dimensions of arrays
  fixed_list<frozen_module, 32> modules{};
  fixed_list<frozen_family, 8> families{}; ///< their rows in the directory follow the modules'
  fixed_list<frozen_layout, 40> layouts{};
  fixed_list<frozen_row<node_spec>, 256> nodes{};
  fixed_list<frozen_row<field_spec>, 512> fields{};
  fixed_list<frozen_row<enumerator_spec>, 512> enumerators{};
  fixed_list<directory_entry, 2048> directory{};
};

/// Appends `text` and a null to `pool`, and returns where it starts.
constexpr std::uint32_t keep(string_pool& pool, const char* text) {
  const auto offset = static_cast<std::uint32_t>(pool.length);
  append_text(pool, text);
  pool.push_back('\0');
  return offset;
}

// These copy a row without its pointers, member by member. GCC 16 takes a struct that has held a
// pointer to allocated memory for no constant, even once that is null, and so too any copy of it.

constexpr array_spec without_pointers(const array_spec& array) {
  const auto& [count, stride, first, labels, numbered, dimensions, label_base] = array;
  return {count, stride, first, nullptr, numbered, nullptr, label_base};
}

constexpr enumerator_spec without_pointers(const enumerator_spec& enumerator) {
  const auto& [name, value, dont_care, is_default, usage] = enumerator;
  return {nullptr, value, dont_care, is_default, usage};
}

constexpr field_spec without_pointers(const field_spec& field) {
  const auto& [name, lsb, bits, access, minus_one, is_signed, reserved, locked, limit, minimum,
               maximum, first_enumerator, enumerators, array, run_length, partial, msb0] = field;
  return {
      nullptr,    lsb,     bits,    access,  minus_one,        is_signed,   reserved,
      locked,     limit,   minimum, maximum, first_enumerator, enumerators, without_pointers(array),
      run_length, partial, msb0};
}

constexpr node_spec without_pointers(const node_spec& node) {
  const auto& [name, offset, width, word_bits, first_field, fields, reset, array, window,
               descendants, alternate, counter, high_first, big_endian, word_addressed,
               reset_varies, reset_unknown, shadowed, acts_as, acts_on, mode, set, clear, toggle] =
      node;
  return {nullptr,       offset,      width,          word_bits,
          first_field,   fields,      reset,          without_pointers(array),
          window,        descendants, alternate,      counter,
          high_first,    big_endian,  word_addressed, reset_varies,
          reset_unknown, shadowed,    acts_as,        acts_on,
          mode,          set,         clear,          toggle};
}

class freezer {
  constexpr std::uint32_t keep_list(const char* list) {
    return list == nullptr ? 0 : keep(out_->lists, list);
  }

  template <class Spec> constexpr frozen_row<Spec> row_of(const Spec& spec) {
    return {without_pointers(spec), keep(out_->pool, spec.name), keep_list(spec.array.labels), 0,
            keep_list(spec.array.dimensions)};
  }

  /// Lists the identifiers of `items`. `row_of_item` gives each one's row, and is called in order.
  template <class Item, std::invocable<const Item&> Row>
  constexpr void list(scope_id scope, const description::vector<Item>& items, Row row_of_item) {
    std::uint32_t row = 0;
    for (const description::scope_name& name : description::name_scope(items)) {
      const bool whole = name.position == description::scope_name::whole;
      row = whole ? row_of_item(items[name.index]) : row;
      const bool is_array = description::detail::array_of(items[name.index]) != nullptr;
      out_->directory.push_back({scope, description::detail::name_hash(name.spelling), row,
                                 !whole     ? name.position
                                 : is_array ? any_element
                                            : 0});
    }
  }

  /// Lists items whose rows follow each other from `row` on.
  template <class Item>
  constexpr void list_in_order(scope_id scope, const description::vector<Item>& items,
                               std::uint32_t row) {
    list(scope, items, [&](const Item&) { return row++; });
  }

  /// Lists items whose rows are found by searching `sources`, from `row` on.
  template <class Item>
  constexpr void list_among(scope_id scope, const description::vector<Item>& items,
                            const description::vector<const Item*>& sources, std::uint32_t row) {
    list(scope, items, [&](const Item& each) {
      while (sources[row] != &each)
        ++row;
      return row;
    });
  }

public:
  constexpr freezer(const description::device& chip, frozen& out) : chip_{&chip}, out_{&out} {}

  constexpr void freeze() {
    const description::tables tables{*chip_};
    keep(out_->lists, ""); // so that 0 can stand for no list
    for (std::size_t i = 0; i < tables.modules().size(); ++i)
      out_->modules.push_back({keep(out_->pool, tables.modules()[i].name),
                               static_cast<std::uint32_t>(tables.layout_index(i)),
                               tables.modules()[i].where});
    list_in_order({scope_id::device}, description::device_scope(*chip_), 0);
    for (const description::layout_tables& layout : tables.layouts())
      add(layout);
    for (const description::family_tables& family : tables.families()) {
      std::uint64_t members = 0;
      for (const std::uint32_t layout : family.members)
        members |= std::uint64_t{1} << layout % 64;
      out_->families.push_back({out_->layouts.size, members});
      add(family.layout);
    }
    if (out_->pool.length == string_pool::capacity || out_->lists.length == string_pool::capacity ||
        out_->modules.overflowed || out_->nodes.overflowed || out_->fields.overflowed ||
        out_->enumerators.overflowed || out_->directory.overflowed || out_->families.overflowed)
      append_text(out_->error, "too large to embed: use tilehal generate");
  }

private:
  constexpr void add(const description::layout_tables& layout) {
    const std::uint32_t index = out_->layouts.size;
    enumerators_listed_ = 0;
    const auto count = [](const auto& rows) { return static_cast<std::uint32_t>(rows.size()); };
    out_->layouts.push_back({out_->nodes.size, count(layout.nodes), out_->fields.size,
                             count(layout.fields), out_->enumerators.size,
                             count(layout.enumerators), layout.begin, layout.end, layout.node_count,
                             layout.aliases});
    list_among({scope_id::layout, index}, layout.source->members, layout.node_sources, 0);
    for (std::uint32_t i = 0; i < layout.nodes.size(); ++i) {
      const description::member& source = *layout.node_sources[i];
      out_->nodes.push_back(row_of(layout.nodes[i]));
      add_fields(layout, index, i); // a register's facts need its fields' names right after its own
      if (source.is_cluster)
        list_among({scope_id::node, index, i}, source.members, layout.node_sources, i);
      else
        list_among({scope_id::node, index, i}, source.fields, layout.field_sources,
                   layout.nodes[i].first_field);
    }
    for (const enumerator_spec& each : layout.enumerators)
      out_->enumerators.push_back({without_pointers(each), keep(out_->pool, each.name), 0, 0});
  }

  /// Adds the fields of row `node` of the layout at `index`, with the arrays that folds make.
  constexpr void add_fields(const description::layout_tables& layout, std::uint32_t index,
                            std::uint32_t node) {
    const std::uint32_t first = layout.nodes[node].first_field;
    for (std::uint32_t i = first; i < first + layout.field_rows(node); ++i) {
      const field_spec& spec = layout.fields[i];
      frozen_row<field_spec> row = row_of(spec);
      if (spec.enumerators != 0) {
        const description::field& source = *layout.field_sources[i];
        for (std::uint32_t shared = 0; shared < chip_->enumerations.size(); ++shared)
          if (chip_->enumerations[shared].name == source.shared_enum)
            row.shared_enum = shared + 1;
        if (spec.first_enumerator == enumerators_listed_) {
          list_in_order({scope_id::enumeration, index, spec.first_enumerator},
                        description::enumerators_of(*chip_, source), spec.first_enumerator);
          enumerators_listed_ += spec.enumerators;
        }
      }
      out_->fields.push_back(row);
    }
  }

  std::uint32_t enumerators_listed_ = 0; ///< of the layout that is being added
  const description::device* chip_;
  frozen* out_;
};

/// Checks what was read, as the command does, and copies it out. A format that has families and
/// folds passes `add_shared_parts`. The others leave it out, which saves compile time.
constexpr frozen freeze(
    description::reading read,
    void (*add_shared_parts)(description::device&, description::diagnostics&) =
        [](description::device&, description::diagnostics&) {}) {
  frozen out;
  if (read.ok())
    for (description::finding& fault : description::check(read.result))
      read.found.push_back(std::move(fault));
  if (read.ok())
    add_shared_parts(read.result, read.found);
  if (read.ok()) {
    freezer{read.result, out}.freeze();
    return out;
  }
  const description::diagnostic& error = *description::first_error(read.found);
  out.error_line = error.where.line;
  const description::text message{error.where.file, error.message};
  for (const char character : message.view())
    out.error.push_back(character);
  return out;
}

}
