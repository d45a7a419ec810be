#pragma once

#include "read/systemrdl/frame.hpp"
#include "read/systemrdl/instance.hpp"

namespace codegen::systemrdl {

/// A dynamic assignment that is being passed down the tree, and has not reached its target yet.
struct pending {
  const dynamic_assignment* given;
  const frame* names;                  ///< of the instance whose body makes it
  std::span<const std::uint32_t> path; ///< the rest of the path to the target

  /// The first index after the name of the instance that it has reached, or null if there is none.
  [[nodiscard]] const node* first_index() const;
};

/// Groups the assignments to an array by the position of the element that they name. Each list also
/// has those for the whole array, and keeps the order of `all`. Throws a `fault` for a wrong index.
std::map<std::uint64_t, std::vector<pending>>
by_element(const instance& array, std::span<const pending> all, expression::evaluator& values);

}
