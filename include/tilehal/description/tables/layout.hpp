#pragma once

#include <tilehal/core/lookup.hpp>
#include <tilehal/core/spec.hpp>
#include <tilehal/description/model.hpp>
#include <tilehal/description/names.hpp>
#include <tilehal/description/numbers.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::description {

/// The tables of one layout, and for each entry the part of the model that it came from.
struct layout_tables {
  const module* source = nullptr;
  vector<node_spec> nodes{};
  vector<field_spec> fields{};
  vector<enumerator_spec> enumerators{};
  vector<const member*> node_sources{};
  vector<std::uint32_t> clusters{};     ///< for each node, the row of the cluster that holds it
  vector<const field*> field_sources{}; ///< null for the one field of a register with none
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  std::uint32_t node_count = 0; ///< of the description's own nodes; derived ones follow them
  alias_offsets aliases{};

  /// Stands in `clusters` for a node that lies directly in the module.
  static constexpr std::uint32_t no_row = UINT32_MAX;

  /// How many rows of `fields` belong to a node: its own, and then the arrays that folds make.
  [[nodiscard]] constexpr std::uint32_t field_rows(std::uint32_t node) const {
    std::uint32_t after = nodes[node].first_field + nodes[node].fields;
    while (!nodes[node].is_cluster() && after < fields.size() && field_sources[after] != nullptr &&
           field_sources[after]->is_derived)
      ++after;
    return after - nodes[node].first_field;
  }

  [[nodiscard]] constexpr layout_spec spec() const {
    return {nodes.data(), node_count, fields.data(), enumerators.data(), begin, end, aliases};
  }
};

namespace detail {

/// If an array's labels are all different numbers, makes them the indices of `spec`. Labels such as
/// "B,A,9,8" are hexadecimal numbers, but "A,B,C" alone are letters.
constexpr void index_by_labels(const array_shape& array, array_spec& spec) {
  std::size_t decimal = 0;
  for (const std::string_view label : array.labels)
    decimal += parse_digits(label, 10) ? 1u : 0u;
  if (decimal == 0)
    return;
  const std::uint8_t base = decimal == array.labels.size() ? 10 : 16;
  vector<sort_key> numbers;
  bool rising = true;
  for (const std::string_view label : array.labels) {
    const auto number = parse_digits(label, base);
    if (!number || !fits(number->value, 31))
      return;
    rising = rising && (numbers.empty() || number->value.words[0] == numbers.back().value + 1);
    numbers.push_back({number->value.words[0], 0, 0});
  }
  sort(numbers);
  for (std::size_t i = 1; i < numbers.size(); ++i)
    if (numbers[i].value == numbers[i - 1].value)
      return;
  spec.first = rising ? static_cast<std::uint32_t>(numbers[0].value) : 0;
  spec.numbered = !rising;
  spec.label_base = rising ? spec.label_base : base;
}

/// Fills the tables of one layout.
class layout_builder {
public:
  constexpr layout_builder(const device& chip, text_pool& texts, layout_tables& out)
      : chip_{&chip}, texts_{&texts}, out_{&out} {}

  constexpr void build(const module& owner) {
    out_->source = &owner;
    out_->begin = UINT64_MAX;
    add(owner.members, {.alternate = owner.alternate});
    out_->begin = smaller(out_->begin, out_->end);
    out_->node_count = static_cast<std::uint32_t>(out_->nodes.size());
    out_->aliases = owner.aliases;
    vector<std::uint32_t> rows;
    for (std::size_t i = 0; i != derived_.size(); ++i) { // a derived array may hold more
      rows.push_back(static_cast<std::uint32_t>(out_->nodes.size()));
      add_member(*derived_[i], {.row = derived_clusters_[i], .alternate = true});
    }
    link_to_served(rows);
  }

private:
  /// The cluster or module that holds some members.
  struct holder {
    std::uint32_t row = layout_tables::no_row;
    std::uint64_t first = 0; ///< the offsets of its first and last element
    std::uint64_t last = 0;
    bool alternate = false;
  };

  constexpr const char* c_string(std::string_view name) { return texts_->keep(name).data(); }

  constexpr array_spec spec_of(const array_shape& array) {
    if (array.count == 0)
      return {};
    array_spec spec{array.count, array.stride, array.first};
    if (!array.dimensions.empty())
      spec.dimensions = c_string(comma_list(array.dimensions));
    if (!array.labels.empty()) {
      spec.labels = c_string(comma_list(array.labels));
      index_by_labels(array, spec);
    }
    return spec;
  }

  constexpr void add(const vector<member>& members, const holder& outer) {
    vector<std::uint32_t> rows;
    for (const member& each : members)
      if (each.is_derived && !each.omitted) {
        derived_.push_back(&each);
        derived_clusters_.push_back(outer.row);
      } else if (!each.omitted) {
        rows.push_back(static_cast<std::uint32_t>(out_->nodes.size()));
        add_member(each, outer);
      }
    link_to_served(rows);
  }

  /// Finds the register that each of `rows` sets, clears or toggles. It is nearly always a close
  /// neighbour, so the search works outwards.
  constexpr void link_to_served(const vector<std::uint32_t>& rows) {
    for (std::size_t own = 0; own < rows.size(); ++own) {
      const member& source = *out_->node_sources[rows[own]];
      node_spec& node = out_->nodes[rows[own]];
      for (std::size_t step = 1; node.acts_as != source.acts_as && step < rows.size(); ++step)
        for (const std::size_t at : {own - step, own + step})
          if (at < rows.size() && out_->node_sources[rows[at]]->name == source.acts_on &&
              out_->clusters[rows[at]] == out_->clusters[rows[own]]) {
            node.acts_as = source.acts_as;
            node.acts_on = rows[at];
          }
    }
  }

  constexpr void add_member(const member& each, const holder& outer) {
    const holder own{static_cast<std::uint32_t>(out_->nodes.size()), outer.first + each.offset,
                     outer.last + each.offset + (each.array.instances() - 1) * each.array.stride,
                     outer.alternate || each.alternate};
    out_->nodes.push_back({.name = c_string(each.name),
                           .offset = each.offset,
                           .array = spec_of(each.array),
                           .alternate = own.alternate});
    out_->node_sources.push_back(&each);
    out_->clusters.push_back(outer.row);
    if (each.is_cluster) {
      add(each.members, own);
      out_->nodes[own.row].descendants =
          static_cast<std::uint32_t>(out_->nodes.size() - own.row - 1);
      return;
    }
    add_register(each, out_->nodes[own.row]);
    if (out_->node_count == 0) { // a derived array lies over registers that have been counted
      out_->begin = smaller(out_->begin, own.first);
      out_->end = larger(out_->end, own.last + byte_size(each));
    }
  }

  constexpr void add_register(const member& reg, node_spec& node) {
    node.width = static_cast<std::uint16_t>(reg.width);
    node.word_bits = static_cast<std::uint16_t>(word_bits(reg));
    node.reset = reg.reset;
    node.window = reg.window;
    node.counter = reg.counter;
    node.high_first = reg.high_first || reg.big_endian;
    node.big_endian = reg.big_endian;
    node.word_addressed = reg.word_addressed;
    node.reset_varies = reg.reset_varies;
    node.reset_unknown = reg.reset_unknown;
    node.shadowed = reg.shadowed;
    node.first_field = static_cast<std::uint32_t>(out_->fields.size());
    if (reg.fields.empty()) {
      out_->fields.push_back(
          {.name = "",
           .lsb = 0,
           .bits = node.width,
           .access = reg.access,
           .is_signed = reg.is_signed,
           .locked = reg.locked || reg.access.on_write == write_effect::unknown});
      out_->field_sources.push_back(nullptr);
      node.fields = 1;
    }
    for (const field& each : reg.fields) // derived arrays come last, and are not counted
      if (!each.omitted || (each.lsb < reg.width && each.bits != 0)) {
        out_->fields.push_back(each.omitted ? omitted_spec(reg, each) : spec_of(reg, each));
        out_->field_sources.push_back(&each);
        node.fields += each.is_derived ? 0 : 1;
      }
  }

  /// An omitted field has no C++ name, but `modify` must still spare its bits.
  constexpr field_spec omitted_spec(const member& reg, const field& each) {
    const std::uint64_t room = reg.width - each.lsb;
    const std::uint64_t span =
        each.bits + (each.array.instances() - 1) * smaller(each.array.stride, room);
    const bool always = each.limit == write_limit::always && span == each.bits && span <= room &&
                        each.minimum <= tilehal::detail::low_bits(each.bits);
    return {.name = c_string(each.name),
            .lsb = static_cast<std::uint16_t>(each.lsb),
            .bits = static_cast<std::uint16_t>(smaller(span, room)),
            .access = each.access,
            .reserved = true,
            .locked = true,
            .limit = always ? write_limit::always : write_limit::none,
            .minimum = always ? each.minimum : 0,
            .maximum = always ? each.minimum : 0,
            .partial = each.partial};
  }

  constexpr field_spec spec_of(const member& reg, const field& each) {
    const bool ranged = has_range(each.limit);
    const auto [first, count] = add_enumerators(each);
    return {.name = c_string(each.name),
            .lsb = static_cast<std::uint16_t>(each.lsb),
            .bits = static_cast<std::uint16_t>(each.bits),
            .access = each.access,
            .minus_one = each.minus_one,
            .is_signed = each.is_signed,
            .reserved = is_reserved(each),
            .locked = each.locked || reg.locked || each.access.on_write == write_effect::unknown,
            .limit = each.limit,
            .minimum = ranged ? each.minimum : 0,
            .maximum = ranged ? each.maximum : 0,
            .first_enumerator = first,
            .enumerators = count,
            .array = spec_of(each.array),
            .run_length = each.run_length,
            .msb0 = each.msb0};
  }

  struct row_range {
    std::uint32_t first;
    std::uint32_t count;
  };

  /// Adds a field's enumerators to the table. A shared enum is added only once for each layout.
  constexpr row_range add_enumerators(const field& each) {
    if (each.enumerators.empty() && each.shared_enum.empty())
      return {0, 0};
    for (const std::uint32_t user : first_users_)
      if (out_->field_sources[user]->shared_enum == each.shared_enum)
        return {out_->fields[user].first_enumerator, out_->fields[user].enumerators};
    row_range added{static_cast<std::uint32_t>(out_->enumerators.size()), 0};
    for (const enumerator& named : enumerators_of(*chip_, each))
      if (!named.omitted) {
        out_->enumerators.push_back(
            {c_string(named.name), named.value, named.dont_care, named.is_default, named.usage});
        ++added.count;
      }
    if (!each.shared_enum.empty())
      first_users_.push_back(static_cast<std::uint32_t>(out_->fields.size()));
    return added;
  }

  const device* chip_;
  text_pool* texts_;
  layout_tables* out_;
  vector<std::uint32_t> first_users_{}; ///< for each shared enum, the first field that has it
  vector<const member*> derived_{};
  vector<std::uint32_t> derived_clusters_{}; ///< the row that holds each of `derived_`
};

}

}
