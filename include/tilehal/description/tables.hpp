#pragma once

#include <tilehal/core/lookup.hpp>
#include <tilehal/core/spec.hpp>
#include <tilehal/description/model.hpp>
#include <tilehal/description/names.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace tilehal::inline TILEHAL_ABI::description {

/// The tables of one layout, and for each entry the part of the model that it came from.
struct layout_tables {
  const module* source = nullptr;
  std::vector<node_spec> nodes{};
  std::vector<field_spec> fields{};
  std::vector<enumerator_spec> enumerators{};
  std::vector<const member*> node_sources{};
  std::vector<const field*> field_sources{}; ///< null for the one field of a register with none
  std::uint64_t begin = 0;
  std::uint64_t end = 0;

  [[nodiscard]] constexpr layout_spec spec() const {
    return {nodes.data(),  static_cast<std::uint32_t>(nodes.size()),
            fields.data(), enumerators.data(),
            begin,         end};
  }
};

namespace detail {

/// Fills the tables of one layout.
class layout_builder {
public:
  constexpr layout_builder(const device& chip, text_pool& texts, layout_tables& out)
      : chip_{&chip}, texts_{&texts}, out_{&out} {}

  constexpr void build(const module& owner) {
    out_->source = &owner;
    out_->begin = UINT64_MAX;
    add(owner.members, 0, 0, owner.alternate);
    out_->begin = std::min(out_->begin, out_->end);
  }

private:
  constexpr const char* c_string(std::string_view name) { return texts_->keep(name).data(); }

  constexpr array_spec spec_of(const array_shape& array) {
    if (array.count == 0)
      return {};
    text labels;
    for (const std::string_view label : array.labels)
      labels << (labels.view().empty() ? "" : ",") << label;
    return {array.count, array.stride, array.first,
            array.labels.empty() ? nullptr : c_string(labels)};
  }

  /// `first` and `last` are the offsets of the first and last element of the cluster around them.
  constexpr void add(const std::vector<member>& members, std::uint64_t first, std::uint64_t last,
                     bool alternate) {
    for (const member& each : members) {
      if (each.omitted)
        continue;
      const std::size_t index = out_->nodes.size();
      const std::uint64_t last_element =
          last + each.offset + (each.array.instances() - 1) * each.array.stride;
      out_->nodes.push_back({.name = c_string(each.name),
                             .offset = each.offset,
                             .array = spec_of(each.array),
                             .alternate = alternate || each.alternate});
      out_->node_sources.push_back(&each);
      if (each.is_cluster) {
        add(each.members, first + each.offset, last_element, alternate || each.alternate);
        out_->nodes[index].descendants = static_cast<std::uint32_t>(out_->nodes.size() - index - 1);
        continue;
      }
      add_register(each, out_->nodes[index]);
      out_->begin = std::min(out_->begin, first + each.offset);
      out_->end = std::max(out_->end, last_element + byte_size(each));
    }
  }

  constexpr void add_register(const member& reg, node_spec& node) {
    node.width = static_cast<std::uint16_t>(reg.width);
    node.word_bits = static_cast<std::uint16_t>(word_bits(reg));
    node.reset = reg.reset;
    node.window = reg.window;
    node.first_field = static_cast<std::uint32_t>(out_->fields.size());
    if (reg.fields.empty()) {
      out_->fields.push_back(
          {.name = "", .lsb = 0, .bits = node.width, .access = reg.access, .locked = reg.locked});
      out_->field_sources.push_back(nullptr);
    }
    for (const field& each : reg.fields)
      if (!each.omitted || (each.lsb < reg.width && each.bits != 0)) {
        out_->fields.push_back(each.omitted ? omitted_spec(reg, each) : spec_of(reg, each));
        out_->field_sources.push_back(&each);
      }
    node.fields = static_cast<std::uint32_t>(out_->fields.size()) - node.first_field;
  }

  /// An omitted field has no C++ name, but `modify` must still spare its bits.
  constexpr field_spec omitted_spec(const member& reg, const field& each) {
    const std::uint64_t room = reg.width - each.lsb;
    const std::uint64_t span =
        each.bits + (each.array.instances() - 1) * std::min(each.array.stride, room);
    return {.name = c_string(each.name),
            .lsb = static_cast<std::uint16_t>(each.lsb),
            .bits = static_cast<std::uint16_t>(std::min(span, room)),
            .access = each.access,
            .reserved = true};
  }

  constexpr field_spec spec_of(const member& reg, const field& each) {
    const bool ranged = each.limit == write_limit::range;
    const auto [first, count] = add_enumerators(each);
    return {.name = c_string(each.name),
            .lsb = static_cast<std::uint16_t>(each.lsb),
            .bits = static_cast<std::uint16_t>(each.bits),
            .access = each.access,
            .minus_one = each.minus_one,
            .is_signed = each.is_signed,
            .reserved = is_reserved(each),
            .locked = each.locked || reg.locked,
            .limit = each.limit,
            .minimum = ranged ? each.minimum : 0,
            .maximum = ranged ? each.maximum : 0,
            .first_enumerator = first,
            .enumerators = count,
            .array = spec_of(each.array)};
  }

  struct run {
    std::uint32_t first;
    std::uint32_t count;
  };

  /// A shared enum enters a layout's table once.
  constexpr run add_enumerators(const field& each) {
    if (each.enumerators.empty() && each.shared_enum.empty())
      return {0, 0};
    for (const std::uint32_t user : first_users_)
      if (out_->field_sources[user]->shared_enum == each.shared_enum)
        return {out_->fields[user].first_enumerator, out_->fields[user].enumerators};
    run added{static_cast<std::uint32_t>(out_->enumerators.size()), 0};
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
  std::vector<std::uint32_t> first_users_{}; ///< for each shared enum, the first field that has it
};

}

/// The tables of a device that has passed `check`: what a generated header holds, built at run
/// time or in the compiler. The specs live as long as this object; the sources point into the
/// device.
class tables {
public:
  constexpr explicit tables(const device& chip) {
    std::vector<std::uint32_t> layout_at;
    for (const module& each : chip.modules) {
      layout_at.push_back(static_cast<std::uint32_t>(layouts_.size()));
      if (!each.omitted && each.like.empty())
        detail::layout_builder{chip, texts_, layouts_.emplace_back()}.build(each);
    }
    for (const module& each : chip.modules)
      if (!each.omitted) {
        const auto owner = static_cast<std::size_t>(&layout_of(chip, each) - chip.modules.data());
        module_layouts_.push_back(std::uint32_t{layout_at[owner]});
        modules_.push_back(
            {texts_.keep(each.name).data(), layouts_[layout_at[owner]].spec(), each.place});
      }
  }

  /// The modules that are not omitted, in the device's order.
  [[nodiscard]] constexpr const std::vector<module_spec>& modules() const { return modules_; }

  [[nodiscard]] constexpr const std::vector<layout_tables>& layouts() const { return layouts_; }

  /// The index in `layouts()` of the layout of `modules()[index]`.
  [[nodiscard]] constexpr std::size_t layout_index(std::size_t index) const {
    return module_layouts_[index];
  }

  /// Lets a mock or a trace take the tables as it takes a generated device.
  friend constexpr const std::vector<module_spec>& modules_of(const tables& all) {
    return all.modules_;
  }

private:
  text_pool texts_{};
  std::vector<layout_tables> layouts_{};
  std::vector<module_spec> modules_{};
  std::vector<std::uint32_t> module_layouts_{};
};

}
