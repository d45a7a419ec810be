#pragma once

#include <tilehal/description/sharing/fold_context.hpp>

#include <algorithm>

namespace tilehal::inline TILEHAL_ABI::description::detail {

/// Makes the array of `fold CH{0..7}_CTRL`, or reports the first difference that prevents it.
class plain_fold : public fold_context {
public:
  using fold_context::fold_context;

  /// The elements among `parts`, or none after a refusal. Works out their stride.
  template <std::derived_from<item> Part>
  constexpr vector<const Part*> elements(const vector<Part>& parts) {
    vector<sort_key> names;
    for (std::uint32_t i = 0; i < parts.size(); ++i)
      if (parts[i].array.count == 0)
        names.push_back({name_hash(parts[i].name), 0, i});
    sort(names);
    vector<const Part*> found;
    for (const instance& each : instances()) {
      const sort_key* const end = names.data() + names.size();
      const sort_key* key =
          std::lower_bound(std::as_const(names).data(), end, sort_key{name_hash(each.name), 0, 0});
      text reason{"it is not there"};
      if (key != end && key->value == name_hash(each.name)) {
        found.push_back(&parts[key->entry]);
        reason = element_difference(*found.back(), *found.front());
        if (found.back()->omitted != found.front()->omitted)
          reason = text{found.back()->omitted ? "is omitted" : "is not omitted"};
        if (!reason.view().empty())
          reason = text{"it ", reason};
        else if (!keeps_step(position_of(*found.front()), position_of(*found.back()),
                             found.size() - 1))
          reason = text{"the elements do not rise in even steps"};
      }
      if (!reason.view().empty()) {
        refuse(each.name, " with ", element_name(asked_->name, shape_, 0), ": ", reason);
        return {};
      }
    }
    return found;
  }

  constexpr std::optional<field> folded_array(const vector<field>& fields) {
    if (asked_->makes != fold::kind::plain)
      return refuse(path_, ": only registers and clusters can be folded 'into' something");
    const vector<const field*> parts = elements(fields);
    if (parts.empty())
      return std::nullopt;
    return finished(sharing(instances()).one_field(parts, path_), asked_->name);
  }

  constexpr std::optional<member> folded_array(const vector<member>& members) {
    const vector<const member*> parts = elements(members);
    if (parts.empty())
      return std::nullopt;
    common_parts common = sharing(instances());
    member folded = common.one_member(parts, path_);
    if (!common.obstacle.view().empty())
      return refuse(path_, ", whose elements share nothing: ", common.obstacle);
    return finished(std::move(folded), asked_->name);
  }
};

}
