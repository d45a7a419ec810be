#pragma once

#include <tilehal/description/sharing/fold_context.hpp>

namespace tilehal::inline TILEHAL_ABI::description::detail {

/// Makes the array of `fold CH{0..7}_CTRL`, or reports the first difference that prevents it.
class plain_fold : public fold_context {
public:
  using fold_context::fold_context;

  /// The elements among `parts`, or none after a refusal. Works out their stride.
  template <std::derived_from<item> Part>
  constexpr vector<const Part*> elements(const vector<Part>& parts, const name_lookup& names) {
    vector<const Part*> found;
    for (const instance& each : instances()) {
      text reason{"it is not there"};
      if (const auto at = names.find(each.name); at && parts[*at].array.count == 0) {
        found.push_back(&parts[*at]);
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
    const vector<const field*> parts = elements(fields, lookup_of(fields));
    if (parts.empty())
      return std::nullopt;
    return finished(sharing(instances()).one_element(parts, path_), asked_->name);
  }

  /// `twins` learns of the array, which is to go at the end of `members`.
  constexpr std::optional<member> folded_array(const vector<member>& members,
                                               const name_lookup& names, shared_twins& twins) {
    const vector<const member*> parts = elements(members, names);
    if (parts.empty())
      return std::nullopt;
    common_parts common = sharing(instances());
    member folded = common.one_member(parts, path_);
    if (!common.obstacle.view().empty())
      return refuse(path_, ", whose elements share nothing: ", common.obstacle);
    twins.add(members.size(), parts);
    return finished(std::move(folded), asked_->name);
  }
};

}
