#pragma once

#include "diff/change.hpp"

#include <algorithm>
#include <span>

namespace codegen::diff {

/// Adds the changes of one part to a list.
struct part_changes {
  std::vector<change>& list;
  std::string_view part;
  std::string name;

  /// Adds a change if `before` and `after` differ.
  void compare(change_kind kind, std::string before, std::string after,
               bool breaks_driver = true) const {
    if (before != after)
      list.push_back({kind, part, name, std::move(before), std::move(after), breaks_driver});
  }

  /// Records that the part was added or removed. `place` says where it is, or was.
  void exists_only(bool in_new, const std::string& place) const {
    compare(in_new ? change_kind::added : change_kind::removed, in_new ? "" : place,
            in_new ? place : "", !in_new);
  }

  /// A new name breaks a driver only if the name in C++ changes with it.
  template <class Part>
    requires requires(const Part& each) { std::string{each.name} + each.cpp; }
  void compare_names(const Part& before, const Part& after) const {
    if (before.name != after.name)
      compare(change_kind::renamed, std::string{before.name}, std::string{after.name},
              before.cpp != after.cpp);
    else
      compare(change_kind::renamed, before.cpp, after.cpp);
  }
};

/// Whether any of `changes` breaks a driver.
inline bool any_breaks(std::span<const change> changes) {
  return std::ranges::any_of(changes, &change::breaks_driver);
}

/// Adds what differs between two lists of enumerators. `path` names what holds them.
void compare_enumerators(std::vector<change>& changes, const std::string& path,
                         const std::vector<tilehal::description::enumerator>& before,
                         const std::vector<tilehal::description::enumerator>& after);

/// What differs within one register: its width, its fields and their values. Each change's name
/// is what follows the register's own.
std::vector<change> compare_registers(const tilehal::description::device& old_chip,
                                      const tilehal::description::member& before,
                                      const tilehal::description::device& new_chip,
                                      const tilehal::description::member& after);

/// What differs between the registers of two layouts, with arrays expanded. `shift` is how far the
/// module's address has risen. A register whose offset fell by as much has not moved.
std::vector<change> compare_layouts(const tilehal::description::device& old_chip,
                                    const tilehal::description::module& before,
                                    const tilehal::description::device& new_chip,
                                    const tilehal::description::module& after, std::uint64_t shift);

}
