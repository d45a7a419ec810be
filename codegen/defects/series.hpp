#pragma once

#include "defects/name_set.hpp"

#include <tilehal/description/names.hpp>
#include <tilehal/description/numbers.hpp>
#include <tilehal/description/sharing/differences.hpp>

#include <map>
#include <string>
#include <tuple>
#include <vector>

namespace codegen::defects {

using namespace tilehal::description;

/// Evenly spaced registers or fields whose names differ only in a number that counts up. An array
/// with numbers for indices is a series too.
template <class Part> struct series {
  std::string before; ///< the part of each name before the number
  std::string after;
  array_shape shape{};
  std::vector<const Part*> parts{};

  [[nodiscard]] std::string indices() const {
    return '{' + std::to_string(shape.first) + ".." +
           std::to_string(shape.first + shape.count - 1) + '}';
  }
  [[nodiscard]] std::string spelling() const { return before + indices() + after; }
  [[nodiscard]] std::string array_name() const { return before + "%s" + after; }
  [[nodiscard]] bool is_array() const { return parts.front()->array.count != 0; }
};

/// The series among `parts`, in order of position. Each starts at the lowest number that its names
/// have, and is as long as it can be. A name with two numbers may belong to two series.
template <class Part> std::vector<series<Part>> find_series(const std::vector<Part>& parts) {
  constexpr std::string_view digits = "0123456789";
  std::vector<series<Part>> all;
  std::map<std::pair<std::string_view, std::string_view>, std::map<std::uint32_t, const Part*>>
      groups;
  for (const Part& each : parts) {
    const std::string_view name = each.name;
    if (!detail::has_cpp_name(each) || !each.identifier.empty() || !is_simple_name(name))
      continue;
    if (const std::size_t mark = name.find("%s"); mark != name.npos) {
      if (each.array.count > 1 && each.array.labels.empty() && each.array.dimensions.empty())
        all.push_back({std::string{name.substr(0, mark)},
                       std::string{name.substr(mark + 2)},
                       each.array,
                       {&each}});
      continue;
    }
    for (std::size_t start = 0, end = 0; (start = name.find_first_of(digits, end)) != name.npos;) {
      end = std::min(name.find_first_not_of(digits, start), name.size());
      if (end - start < 6 && (name[start] != '0' || end == start + 1))
        groups[{name.substr(0, start), name.substr(end)}].emplace(
            static_cast<std::uint32_t>(parse_number(name.substr(start, end - start)).value_or(0)),
            &each);
    }
  }
  for (const auto& [around, numbered] : groups) {
    series<Part> found{std::string{around.first}, std::string{around.second}};
    found.shape.first = numbered.begin()->first;
    const std::uint64_t start = detail::position_of(*numbered.begin()->second);
    for (const auto& [number, part] : numbered) {
      const std::uint64_t position = detail::position_of(*part), count = found.shape.count;
      if (number != found.shape.first + count || (count != 0 && position <= start) ||
          (count > 1 && position != start + count * found.shape.stride) ||
          count == limits::array_elements)
        break;
      found.shape.stride = count == 1 ? position - start : found.shape.stride;
      found.parts.push_back(part);
      ++found.shape.count;
    }
    if (found.shape.count > 1)
      all.push_back(std::move(found));
  }
  std::ranges::sort(all, {}, [](const series<Part>& each) {
    return std::tuple{detail::position_of(*each.parts.front()), each.parts.front(),
                      each.before.size()};
  });
  return all;
}

}
