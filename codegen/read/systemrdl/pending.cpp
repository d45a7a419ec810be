#include "read/systemrdl/pending.hpp"

#include <fmt/format.h>

namespace codegen::systemrdl {
namespace {

bool is_index(const node* step) { return step != nullptr && step->kind == syntax::index; }

std::uint64_t position_in(const instance& array, const pending& assigned,
                          expression::evaluator& values) {
  const node* index = assigned.first_index();
  std::uint64_t position = 0;
  std::size_t used = 0;
  for (; is_index(index) && used < array.dimensions.size(); index = index->next, ++used)
    position = position * array.dimensions[used] +
               values.number(*index->first, *assigned.names, array.dimensions[used] - 1);
  if (is_index(index) || used != array.dimensions.size())
    throw fault{"bad-array", assigned.first_index()->begin,
                fmt::format("{} has {} dimensions, and needs an index for each or none", array.name,
                            array.dimensions.size())};
  return position;
}

}

const node* pending::first_index() const {
  std::size_t names_left = given->target.size() - path.size();
  for (const node& step : given->reference->children())
    if (step.kind == syntax::name && --names_left == 0)
      return is_index(step.next) ? step.next : nullptr;
  return nullptr;
}

std::map<std::uint64_t, std::vector<pending>>
by_element(const instance& array, std::span<const pending> all, expression::evaluator& values) {
  std::map<std::uint64_t, std::vector<pending>> elements;
  std::vector<pending> for_whole;
  for (const pending& each : all) {
    if (each.first_index() != nullptr) {
      values.spend(for_whole.size(), *each.given->name);
      elements.try_emplace(position_in(array, each, values), for_whole)
          .first->second.push_back(each);
      continue;
    }
    values.spend(elements.size(), *each.given->name);
    for_whole.push_back(each);
    for (auto& [position, list] : elements)
      list.push_back(each);
  }
  return elements;
}

}
