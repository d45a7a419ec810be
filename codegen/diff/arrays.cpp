#include "diff/arrays.hpp"

#include <tilehal/description/sharing/differences.hpp>
#include <tilehal/description/tables.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace codegen::diff {
namespace {

using namespace tilehal::description;

/// The position of each element of an array, by the index that a program gives for it.
std::map<std::uint32_t, std::uint32_t> positions_by_index(const array_shape& array) {
  tilehal::array_spec spec{array.count, array.stride, array.first};
  if (!array.labels.empty())
    detail::index_by_labels(array, spec);
  std::map<std::uint32_t, std::uint32_t> positions;
  for (std::uint32_t at = 0; at < array.count; ++at)
    positions.emplace(spec.numbered ? static_cast<std::uint32_t>(std::stoul(
                                          std::string{array.labels[at]}, nullptr, spec.label_base))
                                    : spec.first + at,
                      at);
  return positions;
}

/// What one C++ name of a module, cluster or register stands for.
template <class Part> struct offered {
  const Part* part;
  std::uint32_t position; ///< of an element, or `scope_name::whole`

  [[nodiscard]] bool is_array() const {
    return position == scope_name::whole && part->array.count != 0;
  }
  [[nodiscard]] std::string name() const {
    return is_array() ? name_with_range(part->name, part->array) : element(position);
  }
  [[nodiscard]] std::string element(std::uint32_t at) const {
    return std::string{element_name(part->name, part->array, at).view()};
  }
  [[nodiscard]] std::uint64_t place(std::uint32_t at) const {
    return detail::position_of(*part) + (at == scope_name::whole ? 0 : at * part->array.stride);
  }
};

/// Where a scope lies before and after, and whether a fold or a family has made it.
struct scope_place {
  std::string path;
  std::uint64_t old_offset = 0;
  std::uint64_t new_offset = 0;
  bool is_shared = false;
};

class array_comparison {
public:
  array_comparison(const device& old_chip, const device& new_chip)
      : old_chip_{old_chip}, new_chip_{new_chip} {}

  std::vector<change> changes;

  template <class Part>
  void compare_scopes(const std::vector<Part>& before, const std::vector<Part>& after,
                      const scope_place& outer) {
    std::map<std::string, offered<Part>, std::less<>> new_names;
    for (const scope_name& each : name_scope(after))
      new_names.emplace(each.spelling.view(), offered<Part>{&after[each.index], each.position});
    const Part* reported = nullptr;
    for (const scope_name& each : name_scope(before)) {
      const offered<Part> was{&before[each.index], each.position};
      const bool is_shared = outer.is_shared || was.part->is_derived;
      const part_changes of_part{changes, std::same_as<Part, field> ? "field" : "register",
                                 outer.path + '.' + was.name()};
      const auto is = new_names.find(each.spelling.view());
      const std::size_t start = changes.size();
      if (was.part == reported) // an array comes before its elements, and speaks for them
        continue;
      if (is != new_names.end() && was.is_array() == is->second.is_array()) {
        compare_parts(was, is->second, of_part, outer, is_shared);
      } else if (is_shared) {
        of_part.exists_only(false, "shared by a family or a fold");
      } else if (was.is_array()) {
        // If the elements have gone too, the comparison of registers and fields reports it.
        const auto first = new_names.find(
            identifier(detail::element_spelling(was.part->name, was.part->array, 0)).view());
        if (first != new_names.end())
          part_changes{changes, of_part.part, outer.path + '.' + was.element(0)}.compare(
              change_kind::encoding, "in the array " + was.name(),
              first->second.part->array.count == 0 ? "in no array" : "in one of another C++ name");
      }
      reported = changes.size() != start ? was.part : reported;
    }
  }

private:
  template <class Part>
  void compare_parts(const offered<Part>& was, const offered<Part>& is, const part_changes& of_part,
                     const scope_place& outer, bool is_shared) {
    // Parts that the description itself has are compared by name elsewhere, wherever they move.
    const bool is_derived = is_shared || is.part->is_derived;
    const auto place_text = [](std::uint64_t place) {
      return std::same_as<Part, field> ? fmt::format("bit {}", place)
                                       : fmt::format("offset {:#x}", place);
    };
    const auto keeps_place = [&](std::uint32_t old_position, std::uint32_t new_position) {
      return outer.old_offset + was.place(old_position) ==
             outer.new_offset + is.place(new_position);
    };
    if (was.is_array()) {
      compare_indices(
          was, is, of_part, [&](std::uint32_t old_position, std::uint32_t new_position) {
            return keeps_place(old_position, new_position) ||
                   (!is_derived && was.element(old_position) == is.element(new_position));
          });
    } else if (is_derived && !keeps_place(was.position, is.position)) {
      of_part.compare(change_kind::moved, place_text(was.place(was.position)),
                      place_text(is.place(is.position)) + ", where shared");
    }
    if constexpr (std::same_as<Part, member>)
      if (was.position == scope_name::whole)
        compare_contents(was, is, of_part,
                         {of_part.name, outer.old_offset + was.place(was.position),
                          outer.new_offset + is.place(is.position), is_derived});
  }

  /// Reports the first index that no longer leads to the same element.
  template <class Part, class Test>
  static void compare_indices(const offered<Part>& was, const offered<Part>& is,
                              const part_changes& of_part, Test is_same_element) {
    const array_shape &before = was.part->array, &after = is.part->array;
    const auto inner = [](const array_shape& array) {
      return std::vector(array.dimensions.begin() + (array.dimensions.empty() ? 0 : 1),
                         array.dimensions.end());
    };
    if (inner(before) != inner(after))
      return of_part.compare(change_kind::encoding, "an array", "an array of other dimensions");
    if constexpr (std::same_as<Part, field>)
      if (was.part->run_length > is.part->run_length ||
          (is.part->run_length != 0 && (was.part->run_length == 0 || before.count != after.count)))
        return of_part.compare(
            change_kind::encoding,
            fmt::format("{} in each register, run-length {}", before.count, was.part->run_length),
            fmt::format("{} in each register, run-length {}", after.count, is.part->run_length));
    const auto positions = positions_by_index(after);
    for (const auto& [index, position] : positions_by_index(before)) {
      const auto found = positions.find(index);
      if (found != positions.end() && is_same_element(position, found->second))
        continue;
      const std::string old_element = was.element(position);
      const std::string new_element =
          found == positions.end() ? "nothing" : is.element(found->second);
      return of_part.compare(change_kind::moved, fmt::format("index {} is {}", index, old_element),
                             new_element == old_element ? "it lies elsewhere" : new_element);
    }
  }

  void compare_contents(const offered<member>& was, const offered<member>& is,
                        const part_changes& of_part, scope_place inner) {
    const member &before = *was.part, &after = *is.part;
    if (before.is_cluster != after.is_cluster) {
      if (inner.is_shared)
        of_part.compare(change_kind::encoding, before.is_cluster ? "a cluster" : "a register",
                        after.is_cluster ? "a cluster" : "a register");
      return;
    }
    if (was.is_array()) { // its members are compared in the element that has the old lowest index
      const auto [index, position] = *positions_by_index(before.array).begin();
      inner.old_offset += position * before.array.stride;
      inner.new_offset += positions_by_index(after.array)[index] * after.array.stride;
    }
    if (before.is_cluster)
      return compare_scopes(before.members, after.members, inner);
    if (inner.is_shared)
      for (change& each : compare_registers(old_chip_, before, new_chip_, after))
        if (each.breaks_driver)
          changes.emplace_back(std::move(each)).name.insert(0, inner.path);
    const auto is_array = [](const field& each) { return each.array.count != 0; };
    if (std::ranges::any_of(before.fields, is_array))
      compare_scopes(before.fields, after.fields, {inner.path});
  }

  const device &old_chip_, &new_chip_;
};

}

std::string name_with_range(std::string_view name, const array_shape& array) {
  const std::size_t mark = array.count == 0 ? name.npos : name.find("%s");
  if (mark == name.npos)
    return std::string{name};
  return fmt::format("{}{{{}..{}}}{}", name.substr(0, mark), element_name("%s", array, 0).view(),
                     element_name("%s", array, array.count - 1).view(), name.substr(mark + 2));
}

std::vector<change> compare_arrays(complete_layout before, complete_layout after, bool is_family) {
  array_comparison comparison{before.chip, after.chip};
  comparison.compare_scopes(before.layout.members, after.layout.members,
                            {.path = "", .is_shared = is_family});
  return std::move(comparison.changes);
}

}
