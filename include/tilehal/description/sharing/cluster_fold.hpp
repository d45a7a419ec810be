#pragma once

#include <tilehal/description/sharing/fold_context.hpp>

#include <algorithm>

namespace tilehal::inline TILEHAL_ABI::description::detail {

/// Makes the array of clusters of `fold CH{0..7}_* into CH`, or reports what is in the way.
class cluster_fold : public fold_context {
public:
  using fold_context::fold_context;

  constexpr std::optional<member> folded_array(const vector<member>& members) {
    vector<vector<member>> clusters;
    for (std::uint32_t i = 0; i < shape_.count; ++i) {
      clusters.push_back(gather(members, i));
      if (clusters.back().empty())
        return refuse(path_, ": nothing is called ", element_name(asked_->pattern, shape_, i));
    }
    const std::optional<std::uint64_t> start = choose_stride(clusters);
    if (!start)
      return refuse(path_, ": nothing that ", element_name(asked_->pattern, shape_, 0),
                    " matches is also in the second element, at a higher address, and in the last");
    vector<const vector<member>*> lists;
    text uneven;
    for (std::uint32_t i = 0; i < shape_.count; ++i) {
      const member* leader = find_named(clusters[i], clusters[0].front().name);
      const std::uint64_t expected = clusters[0].front().offset + *start + i * shape_.stride;
      if (i != 0 && leader != nullptr && leader->offset != expected && uneven.view().empty())
        uneven << leader->name << " of " << element_name(asked_->name, shape_, i)
               << " is at offset " << hex{leader->offset} << ", not " << hex{expected};
      for (member& each : clusters[i])
        each.offset -= *start + i * shape_.stride;
      lists.push_back(&clusters[i]);
    }
    common_parts common = sharing(instances());
    member folded;
    folded.is_cluster = true;
    folded.offset = *start;
    folded.members = common.members(std::move(lists), path_);
    if (folded.members.empty())
      return refuse(path_, ", whose elements share nothing: ",
                    uneven.view().empty() ? common.obstacle : uneven);
    return finished(std::move(folded), asked_->name);
  }

private:
  /// Collects the members that match `pattern` for element `i`. Each is renamed to the text that
  /// the `*` matched.
  [[nodiscard]] constexpr vector<member> gather(const vector<member>& members,
                                                std::uint32_t i) const {
    const text pattern = element_name(asked_->pattern, shape_, i);
    vector<member> gathered;
    for (const member& each : members) {
      if (each.omitted)
        continue;
      // Vendors often make an array of each register, where the manual has an array of clusters.
      const std::uint32_t position = shape_.first + i - each.array.first;
      const bool is_element =
          position < each.array.count && star_in(asked_->pattern, each.name) &&
          element_name("%s", each.array, position).view() == element_name("%s", shape_, i).view();
      const auto star = star_in(is_element ? asked_->pattern : pattern.view(), each.name);
      // Another fold's array may lie within one element, as PA_MODE{} does. One that goes across
      // the elements would only repeat registers that are gathered by their own names.
      if (!star || star->empty() || (each.is_derived && is_element) ||
          (each.array.count != 0 && !is_element) != (star->find("%s") != star->npos))
        continue;
      member& added = gathered.emplace_back(each);
      added.name = *star;
      added.identifier = {};
      if (is_element) {
        added.offset += position * each.array.stride;
        added.array = {};
      }
    }
    return gathered;
  }

  /// Sets the stride to the most common distance from a member of the first cluster up to the
  /// member of the same name in the second. Only members that the last cluster has too are counted.
  /// Returns the lowest offset among the members with that distance, or nothing if there is none.
  constexpr std::optional<std::uint64_t> choose_stride(const vector<vector<member>>& clusters) {
    const vector<member>& first = clusters.front();
    vector<sort_key> steps;
    for (std::uint32_t i = 0; i < first.size(); ++i)
      if (const member* next = find_named(clusters[1], first[i].name);
          next != nullptr && next->offset > first[i].offset &&
          find_named(clusters.back(), first[i].name) != nullptr)
        steps.push_back({next->offset - first[i].offset, 0, i});
    sort(steps);
    std::size_t most = 0;
    for (std::size_t i = 0, start = 0; i < steps.size(); ++i) {
      start = steps[i].value == steps[start].value ? start : i;
      if (i - start + 1 > most) {
        most = i - start + 1;
        shape_.stride = steps[i].value;
      }
    }
    std::uint64_t lowest = UINT64_MAX;
    for (const sort_key& step : steps)
      if (step.value == shape_.stride)
        lowest = std::min(lowest, first[step.entry].offset);
    return steps.empty() ? std::nullopt : std::optional{lowest};
  }
};

}
