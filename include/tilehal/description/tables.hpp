#pragma once

#include <tilehal/description/tables/aliases.hpp>
#include <tilehal/description/tables/layout.hpp>
#include <tilehal/description/tables/modes.hpp>

#include <cstddef>
#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::description {

/// The tables of what a family's modules share.
struct family_tables {
  layout_tables layout{};
  vector<std::uint32_t> members{}; ///< the modules' layouts, each once, as indices
};

/// The tables of a device that has passed `check`: what a generated header holds, built at run
/// time or in the compiler. The specs live as long as this object; the sources point into the
/// device.
class tables {
public:
  constexpr explicit tables(const device& chip) {
    vector<std::uint32_t> layout_at;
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
    for (const family& each : chip.families)
      if (!each.omitted) {
        family_tables& added = families_.emplace_back();
        detail::layout_builder{chip, texts_, added.layout}.build(each.layout);
        for (const module* one : members_of(chip, each))
          added.members.push_back(
              std::uint32_t{layout_at[static_cast<std::size_t>(one - chip.modules.data())]});
      }
    number_modes(chip);
    find_aliases();
  }

  /// The modules that are not omitted, in the device's order.
  [[nodiscard]] constexpr const vector<module_spec>& modules() const { return modules_; }

  [[nodiscard]] constexpr const vector<layout_tables>& layouts() const { return layouts_; }

  /// The families that are not omitted. Their layouts are empty unless `add_shared_parts` has run.
  [[nodiscard]] constexpr const vector<family_tables>& families() const { return families_; }

  /// The index in `layouts()` of the layout of `modules()[index]`.
  [[nodiscard]] constexpr std::size_t layout_index(std::size_t index) const {
    return module_layouts_[index];
  }

  /// Lets a mock or a trace take the tables as it takes a generated device.
  friend constexpr const vector<module_spec>& modules_of(const tables& all) { return all.modules_; }

private:
  constexpr void find_aliases() {
    detail::block_aliases_on_registers(modules_, module_layouts_, layouts_);
    for (layout_tables& each : layouts_) {
      detail::link_twins(each);
      detail::block_like(each, each.node_count, each);
    }
    for (family_tables& each : families_) {
      detail::link_twins(each.layout);
      for (const std::uint32_t one : each.members)
        detail::block_like(each.layout, 0, layouts_[one]);
    }
  }

  constexpr void number_modes(const device& chip) {
    vector<layout_tables*> all;
    all.reserve(layouts_.size() + families_.size());
    for (layout_tables& each : layouts_)
      all.push_back(&each);
    for (family_tables& each : families_)
      all.push_back(&each.layout);
    detail::mode_numbering modes{all};
    std::size_t count = 0;
    for (const module& each : chip.modules)
      if (!each.omitted)
        modes.add_module(each, module_layouts_[count++]);
    modes.mark_shared();
    std::uint32_t index = 0;
    for (; index < layouts_.size(); ++index)
      modes.join_stand_ins(index, {index});
    for (const family_tables& each : families_)
      modes.join_stand_ins(index++, each.members);
    modes.finish();
  }

  text_pool texts_{};
  vector<layout_tables> layouts_{};
  vector<family_tables> families_{};
  vector<module_spec> modules_{};
  vector<std::uint32_t> module_layouts_{};
};

}
