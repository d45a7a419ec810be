#pragma once

#include <tilehal/description/sharing/cluster_elements.hpp>
#include <tilehal/description/sharing/fold_context.hpp>

namespace tilehal::inline TILEHAL_ABI::description::detail {

/// Makes the array of clusters of `fold CH{0..7}_* into CH`, or reports what is in the way.
class cluster_fold : public fold_context {
public:
  using fold_context::fold_context;

  constexpr std::optional<member> folded_array(const vector<member>& members) {
    const cluster_elements elements{*asked_, members};
    vector<vector<member>> clusters;
    for (std::uint32_t i = 0; i < shape_.count; ++i) {
      clusters.push_back(members_of(elements[i]));
      if (clusters.back().empty())
        return refuse(path_, ": nothing is called ", element_name(asked_->pattern, shape_, i));
    }
    if (elements.stride == 0)
      return refuse(path_, ": nothing that ", element_name(asked_->pattern, shape_, 0),
                    " matches is also in the second element, at a higher address, and in the last");
    shape_.stride = elements.stride;
    const std::uint64_t first_offset = clusters[0].front().offset;
    vector<const vector<member>*> lists;
    text uneven;
    for (std::uint32_t i = 0; i < shape_.count; ++i) {
      const member* leader = find_named(clusters[i], clusters[0].front().name);
      const std::uint64_t expected = first_offset + i * shape_.stride;
      if (leader != nullptr && leader->offset != expected && uneven.view().empty())
        uneven << leader->name << " of " << element_name(asked_->name, shape_, i)
               << " is at offset " << hex{leader->offset} << ", not " << hex{expected};
      for (member& each : clusters[i])
        each.offset -= elements.start + i * shape_.stride;
      lists.push_back(&clusters[i]);
    }
    common_parts common = sharing(instances());
    member folded;
    folded.is_cluster = true;
    folded.offset = elements.start;
    folded.members = common.members(std::move(lists), path_);
    if (folded.members.empty())
      return refuse(path_, ", whose elements share nothing: ",
                    uneven.view().empty() ? common.obstacle : uneven);
    return finished(std::move(folded), asked_->name);
  }

private:
  /// The members of one cluster, by the names that they have in it.
  constexpr vector<member> members_of(const vector<gathered>& element) {
    vector<member> members;
    vector<sort_key> old_names;
    for (const gathered& each : element) {
      if (each.source->omitted)
        continue;
      old_names.push_back(
          {name_hash(each.source->name), 0, static_cast<std::uint32_t>(members.size())});
      member& added = members.emplace_back(*each.source);
      added.name = chip_->texts.keep(each.name());
      added.identifier = {};
      added.offset = each.offset;
      if (each.taken_as == gathered::kind::element)
        added.array = {};
    }
    const name_lookup by_old_name{std::move(old_names)};
    for (member& each : members)
      if (each.acts_as != alias_kind::none) {
        const std::optional<std::uint32_t> served = by_old_name.find(each.acts_on);
        each.acts_on = served ? members[*served].name : "";
      }
    return members;
  }
};

}
