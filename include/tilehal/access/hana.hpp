#pragma once

// A map as Boost.Hana sequences, for a program's own compile-time checks, and `save` and `restore`
// on top of them. <tilehal/tilehal.hpp> does not include this, since Hana takes time to compile.
//
//   static_assert(hana::all_of(tilehal::registers_of(chip::uart0), [](auto reg) {
//     return tilehal::spec_of(reg).width == 32;
//   }));

#include <tilehal/access/handle.hpp>
#include <tilehal/access/visit.hpp>

#include <boost/hana/equal.hpp>
#include <boost/hana/flatten.hpp>
#include <boost/hana/for_each.hpp>
#include <boost/hana/length.hpp>
#include <boost/hana/range.hpp>
#include <boost/hana/transform.hpp>
#include <boost/hana/tuple.hpp>
#include <boost/hana/unpack.hpp>

#include <cstdint>
#include <type_traits>

namespace tilehal::inline TILEHAL_ABI {

namespace detail {

namespace hana = boost::hana;

/// Joins the tuples that `make(number)` gives for each number from `First` up to `End`.
template <std::uint32_t First, std::uint32_t End, class Make> constexpr auto join_each(Make make) {
  return hana::unpack(hana::range_c<std::uint32_t, First, End>, [&](auto... number) {
    return hana::flatten(hana::make_tuple(make(number)...));
  });
}

/// Whether row `row` is a direct member of the layout or cluster whose members start at `first`.
constexpr bool is_direct_member(const layout_spec& layout, std::uint32_t first, std::uint32_t row) {
  while (first < row)
    first += layout.nodes[first].descendants + 1;
  return first == row;
}

template <class Parent, std::uint32_t First, std::uint32_t End> constexpr auto registers_among();

/// The registers at `Place`: the register itself, all those in a cluster, or none for a window.
template <class Place> constexpr auto registers_at() {
  if constexpr (node_at<Place>.is_cluster())
    return registers_among<Place, Place::row + 1, Place::row + 1 + node_at<Place>.descendants>();
  else if constexpr (Place::facts.window != 0)
    return hana::make_tuple();
  else
    return hana::make_tuple(Register<Place>{});
}

/// The registers of `Parent`, whose members are the rows from `First` up to `End`.
template <class Parent, std::uint32_t First, std::uint32_t End> constexpr auto registers_among() {
  return join_each<First, End>([](auto row) {
    constexpr std::uint32_t node = decltype(row)::value;
    if constexpr (is_direct_member(Parent::tables::layout, First, node))
      return join_each<0, Parent::tables::layout.nodes[node].array.instances()>([](auto position) {
        return registers_at<place<Parent, node, decltype(position)::value>>();
      });
    else
      return hana::make_tuple();
  });
}

/// Why the register at `Place` cannot be saved and restored; its problem is `none` if reading it
/// changes nothing, and writing the value back restores a setting.
template <class Place>
inline constexpr write_plan<mask_type<Place>> save_plan = [] {
  const auto& masks = masks_at<Place>;
  auto plan = plan_write_back(masks);
  const auto read_effects = masks.read_effects | masks.read_suspects;
  if (plan.problem != mistake::suspect &&
      (plan.problem != mistake::none || masks.settings == 0 || read_effects != 0))
    plan = refused_plan(mistake::not_saveable, plan.in_the_way | read_effects);
  return plan;
}();

}

/// The registers of a module, a family or a cluster, as a Hana tuple in the description's order.
/// Arrays and clusters are expanded, and memory windows left out. For an array of clusters, they
/// are the registers that a handle on one element reaches.
template <class Place> constexpr auto registers_of(const Part<Place>& /*group*/) {
  if constexpr (detail::has_row<Place>)
    return detail::registers_at<Place>();
  else
    return detail::registers_among<Place, 0, Place::tables::layout.node_count>();
}

/// The fields of a register, as a Hana tuple in the description's order. Arrays are expanded, and
/// reserved fields left out. These fields have no enums: they take and give integers.
template <class Place> constexpr auto fields_of(const Part<Place>& /*reg*/) {
  return detail::join_each<0, detail::node_at<Place>.fields>([](auto index) {
    constexpr field_spec spec = spec_of(detail::field_at<Place, decltype(index)::value>{});
    return detail::join_each<0, spec.reserved ? 0 : spec.array.instances()>([](auto position) {
      return boost::hana::make_tuple(
          detail::field_at<Place, decltype(index)::value, decltype(position)::value>{});
    });
  });
}

/// Whether `save` takes a register: it has a setting to keep, and can be both read and written back
/// without harm.
template <class Place> constexpr bool can_save(const Part<Place>& /*reg*/) {
  return detail::save_plan<Place>.problem == detail::mistake::none;
}

/// What `save` gives: a Hana tuple of snapshots.
template <class... Places> using saved_registers = boost::hana::tuple<snapshot<Places>...>;

/// Reads registers in the order given. On a bus that can fail it gives a `bus_result`, and stops at
/// the first error.
template <class Bus, class Scope, class Location, class... Places>
[[nodiscard]] constexpr auto save(basic_handle<Bus, Scope, Location> from,
                                  const Part<Places>&... /*registers*/) {
  static_cast<void>((detail::verdict<detail::save_plan<Places>.problem, Places,
                                     detail::save_plan<Places>.in_the_way>::accepted &&
                     ...));
  return from.as_one_call(
      [](auto plain) { return saved_registers<Places...>{plain.read(Register<Places>{})...}; });
}

/// Reads the registers in a Hana tuple, in their order there.
template <class Bus, class Scope, class Location, class... Registers>
[[nodiscard]] constexpr auto save(basic_handle<Bus, Scope, Location> from,
                                  const boost::hana::tuple<Registers...>& /*registers*/) {
  return save(from, Part<detail::place_of<Registers>>{}...);
}

/// Writes saved registers back in the order in which they were saved. Flags are spared.
template <class Bus, class Scope, class Location, class... Places>
constexpr auto restore(basic_handle<Bus, Scope, Location> to,
                       const saved_registers<Places...>& saved) {
  return to.as_one_call(
      [&](auto plain) { boost::hana::for_each(saved, [&](auto value) { plain.write(value); }); });
}

}
