#pragma once

// A map as Boost.Hana sequences, for a program's own compile-time checks, and `save` and `restore`
// on top of them. <tilehal/tilehal.hpp> does not include this, since Hana takes time to compile.
//
//   static_assert(hana::all_of(tilehal::registers_of(chip::uart0), [](auto reg) {
//     return tilehal::spec_of(reg).width == 32;
//   }));

#include <tilehal/access/handle.hpp>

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
  if constexpr (Place::node.is_cluster())
    return registers_among<Place, Place::index + 1, Place::index + 1 + Place::node.descendants>();
  else if constexpr (Place::node.window != 0)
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

/// Whether reading a register changes nothing, and writing the value back restores it.
constexpr bool is_saveable(const layout_spec& layout, const node_spec& reg) {
  const bit_classes bits = classify_bits(layout, reg);
  bool has_setting = false;
  for (std::uint32_t i = reg.first_field; i < reg.first_field + reg.fields; ++i)
    has_setting = has_setting || (problem_of_naming(layout.fields[i]) == write_problem::none &&
                                  (mask_of(layout.fields[i]) & bits.kept) != register_bits{});
  return has_setting && !bits.has_read_effect() &&
         plan_write_back(layout, reg).problem == write_problem::none;
}

template <class Place> struct unsaveable_fields {
  static constexpr void append(text_sink auto& out) {
    place_name<Place>::append(out);
    append_fields(out, Place::tables::layout, Place::node,
                  classes_of<Place>.read_effects |
                      plan_write_back(Place::tables::layout, Place::node).in_the_way);
  }
};

template <class Place>
using save_check =
    refusal<mistake_if(!is_saveable(Place::tables::layout, Place::node), mistake::not_saveable),
            unsaveable_fields<Place>>;

}

/// The registers of a module, a family or a cluster, as a Hana tuple in the description's order.
/// Arrays and clusters are expanded, and memory windows left out. For an array of clusters, they
/// are the registers that a handle on one element reaches.
template <class Place> constexpr auto registers_of(const Part<Place>& /*group*/) {
  if constexpr (requires { Place::node; })
    return detail::registers_at<Place>();
  else
    return detail::registers_among<Place, 0, Place::tables::layout.node_count>();
}

/// The fields of a register, as a Hana tuple in the description's order. Arrays are expanded, and
/// reserved fields left out. These fields have no enums: they take and give integers.
template <class Place> constexpr auto fields_of(const Part<Place>& /*reg*/) {
  constexpr std::uint32_t first = Place::node.first_field;
  return detail::join_each<first, first + Place::node.fields>([](auto row) {
    constexpr std::uint32_t index = decltype(row)::value;
    constexpr field_spec spec = Place::tables::layout.fields[index];
    return detail::join_each<0, spec.reserved ? 0 : spec.array.instances()>([](auto position) {
      return boost::hana::make_tuple(Field<Place, index, decltype(position)::value>{});
    });
  });
}

/// Whether `save` takes a register: it has a setting to keep, and can be both read and written back
/// without harm.
template <class Place> constexpr bool can_save(const Part<Place>& /*reg*/) {
  return detail::is_saveable(Place::tables::layout, Place::node);
}

/// What `save` gives: a Hana tuple of snapshots.
template <class... Places> using saved_registers = boost::hana::tuple<snapshot<Places>...>;

/// Reads registers in the order given. On a bus that can fail it gives a `bus_result`, and stops at
/// the first error.
template <class Bus, class Scope, class Location, class... Places>
[[nodiscard]] constexpr auto save(basic_handle<Bus, Scope, Location> from,
                                  const Part<Places>&... /*registers*/) {
  static_cast<void>((detail::save_check<Places>::accepted && ...));
  if constexpr (detail::fallible_bus<Bus>)
    return from.as_one_call([](auto plain) { return save(plain, Part<Places>{}...); });
  else
    return saved_registers<Places...>{from.read(Register<Places>{})...};
}

/// The same for a Hana tuple of registers.
template <class Bus, class Scope, class Location, class... Registers>
[[nodiscard]] constexpr auto save(basic_handle<Bus, Scope, Location> from,
                                  const boost::hana::tuple<Registers...>& /*registers*/) {
  return save(from, Part<detail::place_of<Registers>>{}...);
}

/// Writes saved registers back in the order in which they were saved. Flags are spared.
template <class Bus, class Scope, class Location, class... Places>
constexpr auto restore(basic_handle<Bus, Scope, Location> to,
                       const saved_registers<Places...>& saved) {
  if constexpr (detail::fallible_bus<Bus>)
    return to.as_one_call([&](auto plain) { restore(plain, saved); });
  else
    boost::hana::for_each(saved, [&](auto value) { to.write(value); });
}

}
