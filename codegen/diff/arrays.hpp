#pragma once

#include "diff/change_list.hpp"

namespace codegen::diff {

/// An array's name with its range of labels. A long list of labels is cut to its ends.
std::string name_with_range(std::string_view name, const tilehal::description::array_shape& array);

/// A module's or a family's registers, with the arrays that its folds derive.
struct complete_layout {
  const tilehal::description::device& chip;
  const tilehal::description::module& layout;
};

/// Finds what breaks a driver that reaches parts by index, or through a fold: an array that has
/// gone, an index that leads elsewhere, a shared part that has changed. In a family, every part is
/// shared. Each name starts with a dot.
std::vector<change> compare_arrays(complete_layout before, complete_layout after, bool is_family);

}
