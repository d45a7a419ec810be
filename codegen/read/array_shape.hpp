#pragma once

#include <tilehal/description/limits.hpp>
#include <tilehal/description/model.hpp>

#include <span>

namespace codegen {

/// Makes `part` an array whose last index runs fastest, `stride` apart, and gives its name a place
/// for the index. Does nothing without dimensions. Throws a `description::diagnostic` past the
/// limits on arrays.
template <class Part>
  requires requires(Part part) { part.array; }
void make_array(Part& part, std::span<const std::uint32_t> dimensions, std::uint64_t stride,
                tilehal::description::text_pool& texts) {
  using namespace tilehal::description;
  if (dimensions.empty())
    return;
  std::uint64_t count = 1;
  for (const std::uint32_t each : dimensions)
    if ((count *= each) > limits::array_elements || dimensions.size() > limits::array_dimensions)
      throw diagnostic{severity::error, "limit", part.where,
                       text{part.name, " is past the limit on an array, of ",
                            limits::array_elements, " elements in ", limits::array_dimensions,
                            " dimensions"}};
  part.name = texts.keep(text{part.name, "[%s]"});
  part.array = {.count = static_cast<std::uint32_t>(count), .stride = stride};
  if (dimensions.size() > 1)
    part.array.dimensions.assign(dimensions.begin(), dimensions.end());
}

}
