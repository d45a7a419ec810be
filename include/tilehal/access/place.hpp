#pragma once

#include <tilehal/core/facts.hpp>
#include <tilehal/core/string_constant.hpp>

#include <cstdint>
#include <type_traits>

// A place is a type that says where a register or cluster is: which row of which layout, and at
// what offset in its scope. A scope is what one handle reaches: a module, or an array's element.
namespace tilehal::inline TILEHAL_ABI {

namespace detail {

/// The row types of generated tables. The tables take this as a template argument, so that a
/// compiler does not evaluate one until a program needs it.
struct table_rows {
  using extent = layout_extent;
  using facts = register_facts;
  using wide = register_masks<register_bits>;
  using node = node_spec;
  using field = field_spec;
  using enumerator = enumerator_spec;
  using layout = layout_spec;
};

/// The tables of a family name this type as their `members`. It lists each member's tables.
template <class... Tables> struct family_of {};

/// Row `Index` of a layout's registers, as a type for overloading.
template <std::uint32_t Index> struct table_row {};

// Where a layout keeps its facts. An embedded description specialises these three.
template <class Tables, std::uint32_t Row>
inline constexpr const register_facts& facts_at = Tables::registers[Row];
template <class Tables, std::uint32_t Row>
inline constexpr const register_masks<register_bits>& wide_masks_at =
    Tables::wide_masks[facts_at<Tables, Row>.wide_masks];
template <class Tables, std::uint32_t Row, std::uint64_t Code>
inline constexpr const field_spec& special_at =
    Tables::special_fields[facts_at<Tables, Row>.first_special + decoded<Code>.special - 1];

/// The top of a layout.
template <class Tables> struct root {
  using tables = Tables;
  using scope = root;
  static constexpr bool is_array = false;
  static constexpr std::uint64_t offset = 0;
  static constexpr part_title title{""};
};

/// Row `Row` of the layout, within `Parent`. `Position` picks an array's element; with
/// `any_element` the place is a scope of its own, which `handle.at` opens.
template <class Parent, std::uint32_t Row, std::uint32_t Position = 0> struct place {
  using tables = typename Parent::tables;
  using parent = Parent;
  using scope = if_t<Position == any_element, place, typename Parent::scope>;
  static constexpr std::uint32_t row = Row;
  static constexpr std::uint32_t position = Position;
  static constexpr bool is_array = Position == any_element;
  static constexpr const register_facts& facts = facts_at<tables, Row>;
  static constexpr part_title title{facts.names, &Parent::title, &facts.array, Position};

  /// The offset of the first element, in the parent's scope.
  static constexpr std::uint64_t start = Parent::offset + facts.offset;
  static constexpr std::uint64_t offset = is_array ? 0 : start + Position * facts.array.stride;

  /// The type of the register's whole value.
  using word = bits_t<unsigned{facts.shape.words} * facts.shape.word_bits>;
};

/// The masks of the register at `Place`.
template <class Place, bool Wide = (sizeof(typename Place::word) > 8)>
inline constexpr const register_masks<std::uint64_t>& masks_at = Place::facts.masks;
template <class Place>
inline constexpr const register_masks<register_bits>& masks_at<Place, true> =
    wide_masks_at<typename Place::tables, Place::row>;

/// The table entry of the register at `Place`. Naming it makes the compiler evaluate the tables.
template <class Place>
inline constexpr const node_spec& node_at = Place::tables::layout.nodes[Place::row];

}

// The objects that a generated header declares derive from the types below. Like every name that
// the generator adds, these start with a capital, so they never hide a register's or field's name,
// which is in lower case.

/// A module, cluster, register, window or field.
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

/// A place that is not the top of a layout.
template <class Place>
concept has_row = requires { Place::row; };

/// Whether two places are one register, or elements of one array.
template <class A, class B>
concept same_register = __is_same(typename A::tables, typename B::tables) && A::row == B::row;

template <class Member, class Members> inline constexpr bool is_listed = false;
template <class Member, class... Members>
inline constexpr bool is_listed<Member, family_of<Members...>> =
    (__is_same(Member, Members) || ...);

/// Whether `Scope` is the layout of one of the modules of the family `Family`.
template <class Scope, class Family>
concept member_of = !Scope::is_array && !Family::is_array &&
                    is_listed<typename Scope::tables, typename Family::tables::members>;

/// Whether a handle on `Scope` can be given the registers of `Wanted`.
template <class Scope, class Wanted>
concept reaches = __is_same(Scope, Wanted) || member_of<Scope, Wanted>;

}

/// The table entry of a register, window or cluster: its name, width, reset value and array.
template <detail::has_row Place> constexpr node_spec spec_of(const Part<Place>&) {
  return detail::node_at<Place>;
}

/// The offset of a register or cluster in its scope; for an array, that of its first element.
template <class Place> constexpr std::uint64_t offset_of(const Part<Place>&) {
  return Place::is_array ? Place::start : Place::offset;
}

/// The register that holds a field, for calls that take a whole register.
template <class Place> constexpr Register<Place> register_of(const Part<Place>&) { return {}; }

}

/// Whether this chip's module or register `part` has a `member` of that name. It is a constant.
#define TILEHAL_HAS(part, member) ([](auto whole) { return requires { whole.member; }; }(part))

/// Runs the statements that follow `member` if this chip's module or register `part` has it. They
/// call it by its bare name, and on any other chip they are not compiled:
/// `TILEHAL_IF_HAS(regs.ctrla, runstdby, uart.modify(runstdby = true));`
#define TILEHAL_IF_HAS(part, member, ...)                                                          \
  [&]<class Tilehal_part>(const Tilehal_part&) {                                                   \
    if constexpr (requires { Tilehal_part::member; }) {                                            \
      [[maybe_unused]] constexpr auto member = Tilehal_part::member;                               \
      __VA_ARGS__;                                                                                 \
    }                                                                                              \
  }(part)
