#pragma once

#include <tilehal/core/lookup.hpp>
#include <tilehal/core/spec.hpp>
#include <tilehal/core/string_constant.hpp>

#include <cstdint>
#include <type_traits>

// A place is a type that says where a register or cluster is: which entry of which tables, and at
// what offset in its scope. A scope is what one handle reaches: a module, or an array's element.
namespace tilehal::inline TILEHAL_ABI {

/// The row types of generated tables. The tables take this as a template argument, so that a
/// compiler does not evaluate them until a program uses the module.
struct table_rows {
  using node = node_spec;
  using field = field_spec;
  using enumerator = enumerator_spec;
  using layout = layout_spec;
};

/// The tables of a family name this type as their `members`. It lists each member's tables.
template <class... Tables> struct family_of {};

/// Row `Index` of a layout's registers, as a type for overloading.
template <std::uint32_t Index> struct table_row {};

/// The top of a layout. `Tables::layout` is its `layout_spec`.
template <class Tables> struct root {
  using tables = Tables;
  using scope = root;
  static constexpr bool is_array = false;
  static constexpr std::uint64_t offset = 0;
};

/// Entry `Node` of the tables, within `Parent`. `Position` picks an array's element; with
/// `any_element` the place is a scope of its own, which `handle.at` opens.
template <class Parent, std::uint32_t Node, std::uint32_t Position = 0> struct place {
  using tables = typename Parent::tables;
  using parent = Parent;
  static constexpr std::uint32_t index = Node;
  static constexpr std::uint32_t position = Position;
  static constexpr bool is_array = Position == any_element;
  static constexpr const node_spec& node = tables::layout.nodes[Node];

  using scope = std::conditional_t<Position == any_element, place, typename Parent::scope>;
  /// The offset of the first element, in the parent's scope.
  static constexpr std::uint64_t start = Parent::offset + node.offset;
  static constexpr std::uint64_t offset = is_array ? 0 : start + Position * node.array.stride;
};

// The objects that a generated header declares derive from the types below. Like every name that
// the generator adds, these start with a capital, so they never hide a register's or field's name,
// which is in lower case.

/// Anything that has a place.
template <class Place> struct Part {};

/// A module's registers, wherever the module lies.
template <class Place> struct Layout : Part<Place> {};

/// A group of registers, or an array of such groups.
template <class Place> struct Cluster : Part<Place> {};

/// A stretch of memory, which `handle.window` reaches.
template <class Place> struct Window : Part<Place> {};

/// A register that has fields, or an array of such registers.
template <class Place> struct Register : Part<Place> {};

namespace detail {

template <class Place> Place place_in(const Part<Place>&);

/// The place of a module, cluster, register, window or field; a field's is its register's.
template <class T> using place_of = decltype(place_in(std::remove_cvref_t<T>{}));

/// The type that holds `Bits` bits, up to 256.
template <unsigned Bits>
using bits_t = std::conditional_t<(Bits <= 64), uint_t<Bits>, wide<(Bits <= 128 ? 128 : 256)>>;

/// The type of a register's whole value, and of one bus access to it.
template <class Place> using value_word = bits_t<Place::node.words() * Place::node.word_bits>;
template <class Place> using bus_word = uint_t<Place::node.word_bits>;

/// Whether two places are one register, or elements of one array.
template <class A, class B>
concept same_register =
    std::is_same_v<typename A::tables, typename B::tables> && A::index == B::index;

/// Writes the manual's name for a place, after those of its clusters: "CH3.CTRL".
template <class Place> struct place_name {
  static constexpr void append(text_sink auto& out) {
    if constexpr (requires { typename Place::parent::parent; }) {
      place_name<typename Place::parent>::append(out);
      out.push_back('.');
    }
    append_element_name(out, Place::node.name, Place::node.array, Place::position);
  }
};

template <class Member, class Members> inline constexpr bool is_listed = false;
template <class Member, class... Members>
inline constexpr bool is_listed<Member, family_of<Members...>> =
    (std::is_same_v<Member, Members> || ...);

/// Whether `Scope` is the layout of one of the modules of the family `Family`.
template <class Scope, class Family>
concept member_of = !Scope::is_array && !Family::is_array &&
                    is_listed<typename Scope::tables, typename Family::tables::members>;

/// Whether a handle on `Scope` can be given the registers of `Wanted`.
template <class Scope, class Wanted>
concept reaches = std::is_same_v<Scope, Wanted> || member_of<Scope, Wanted>;

}

/// The table entry of a register, window or cluster. field.hpp has the overload for a field.
template <class Place>
  requires requires { Place::node; }
constexpr node_spec spec_of(const Part<Place>&) {
  return Place::node;
}

/// The offset of a register or cluster in its scope; for an array, that of its first element.
template <class Place> constexpr std::uint64_t offset_of(const Part<Place>&) {
  return Place::is_array ? Place::start : Place::offset;
}

}
