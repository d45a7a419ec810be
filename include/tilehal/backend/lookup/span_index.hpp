#pragma once

#include <tilehal/description/light_vector.hpp>
#include <tilehal/description/ordering.hpp>

#include <cstddef>
#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::detail {

/// Finds the items whose addresses span a given one, in logarithmic time. Spans may overlap, as
/// those of interleaved arrays and grids do.
class span_index {
public:
  /// The addresses from `first` to `last`, both included, and the number of their item.
  struct span {
    std::uint64_t first;
    std::uint64_t last;
    std::size_t item;
  };

  span_index() = default;
  explicit span_index(const light_vector<span>& spans) : spans_(spans), reach_(spans_.size()) {
    description::detail::sort_by_first(spans_);
    find_reach(0, spans_.size());
  }

  /// The numbers of the items that span `address`, in rising order.
  [[nodiscard]] light_vector<std::size_t> items_at(std::uint64_t address) const {
    light_vector<std::size_t> items;
    collect(0, spans_.size(), address, items);
    return items;
  }

private:
  // The sorted spans are searched as a binary tree, in which the middle of a range is its root.

  std::uint64_t find_reach(std::size_t begin, std::size_t end) {
    if (begin == end)
      return 0;
    const std::size_t root = begin + (end - begin) / 2;
    const std::uint64_t below =
        description::larger(find_reach(begin, root), find_reach(root + 1, end));
    return reach_[root] = description::larger(spans_[root].last, below);
  }

  void collect(std::size_t begin, std::size_t end, std::uint64_t address,
               light_vector<std::size_t>& items) const {
    const std::size_t root = begin + (end - begin) / 2;
    if (begin == end || reach_[root] < address)
      return;
    collect(begin, root, address, items);
    const span& here = spans_[root];
    if (here.first > address)
      return;
    if (address <= here.last)
      items.insert(description::detail::first_not_below(items.data(), items.size(), here.item),
                   here.item);
    collect(root + 1, end, address, items);
  }

  light_vector<span> spans_;
  light_vector<std::uint64_t> reach_; ///< for each root, the last address of any span in its range
};

}
