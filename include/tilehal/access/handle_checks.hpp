#pragma once

#include <tilehal/access/call_plan.hpp>
#include <tilehal/access/mistake.hpp>
#include <tilehal/access/snapshot.hpp>

// Compile-time checks for the calls that take no assignments, and so do not use call_plan.hpp.
namespace tilehal::inline TILEHAL_ABI::detail {

template <class Scope, class Place>
inline constexpr mistake scope_mistake =
    mistake_if(!reaches<Scope, typename Place::scope>, mistake::other_scope);

/// Stops the compiler if `Place` is outside `Scope`, or if the caller found the mistake `Other`.
template <class Scope, class Place, mistake Other = mistake::none>
using place_check = refusal<first_mistake(scope_mistake<Scope, Place>, Other), place_name<Place>>;

template <class Scope, class Field>
using field_read_check =
    refusal<first_mistake(scope_mistake<Scope, typename Field::place>,
                          mistake_in_read(Field::layout, Field::place::node, Field::spec)),
            Field>;

/// Writes the name of a register, and those of the fields that keep it from being written back.
template <class Place> struct write_back_culprit {
  static constexpr void append(text_sink auto& out) {
    place_name<Place>::append(out);
    append_fields(out, Place::tables::layout, Place::node,
                  plan_write_back(Place::tables::layout, Place::node).in_the_way);
  }
};

/// Stops the compiler if a snapshot cannot be written back, or if the caller found `Other`.
template <class Scope, class Place, mistake Other = mistake::none>
using write_back_check =
    refusal<first_mistake(scope_mistake<Scope, Place>, Other,
                          mistake_if(!classes_of<Place>.writable, mistake::read_only),
                          mistake_if(plan_write_back(Place::tables::layout, Place::node).problem !=
                                         write_problem::none,
                                     mistake::unsafe_write_back)),
            write_back_culprit<Place>>;

/// Stops the compiler unless `Place` is an array in `Scope` that `Indices` indices can select from.
template <class Scope, class Place, unsigned Indices>
using array_check =
    refusal<first_mistake(mistake_if(!Place::is_array ||
                                         (Indices != 1 && Indices != Place::node.array.rank()),
                                     mistake::not_an_array),
                          scope_mistake<Scope, typename Place::parent>),
            place_name<Place>>;

}
