#pragma once

#include <tilehal/description/sharing/common_parts.hpp>

#include <optional>
#include <string_view>

namespace tilehal::inline TILEHAL_ABI::description::detail {

/// What the builders of the three kinds of fold work with.
class fold_context {
public:
  /// `holder` is the path of the module, cluster or register that has the fold.
  constexpr fold_context(device& chip, const fold& asked, std::string_view holder,
                         diagnostics& found)
      : chip_{&chip}, asked_{&asked}, found_{&found}, shape_{asked.array},
        path_{holder, '.',
              without_index(asked.makes == fold::kind::run ? asked.register_name : asked.name)} {}

  /// The indices of the array, and its stride once that is known.
  [[nodiscard]] constexpr const array_shape& shape() const { return shape_; }

protected:
  template <class... Parts> constexpr std::nullopt_t refuse(const Parts&... message) {
    found_->push_back(
        {severity::error, "bad-fold", asked_->where, text{"cannot fold ", message...}});
    return std::nullopt;
  }

  /// Gives `folded` the shape of the array, and the fold's name, summary, identifier and location.
  template <std::derived_from<item> Part>
  [[nodiscard]] constexpr Part finished(Part folded, std::string_view name) const {
    static_cast<item&>(folded) = {name, asked_->summary.empty() ? folded.summary : asked_->summary,
                                  asked_->identifier, folded.omitted, asked_->where};
    folded.array = shape_;
    folded.is_derived = folded.alternate = true;
    return folded;
  }

  constexpr vector<instance> instances() {
    vector<instance> all;
    all.reserve(shape_.count);
    for (std::uint32_t i = 0; i < shape_.count; ++i)
      all.push_back({scratch_.keep(element_name(asked_->name, shape_, i)),
                     scratch_.keep(element_name("%s", shape_, i))});
    return all;
  }

  constexpr common_parts sharing(vector<instance> all) {
    return {*chip_, std::move(all), asked_->where, *found_};
  }

  /// Whether element `i` lies `i` strides above the first. Element 1 sets the stride.
  constexpr bool keeps_step(std::uint64_t first, std::uint64_t position, std::size_t i) {
    if (i == 1)
      shape_.stride = position - first;
    return i == 0 || (position > first && position - first == i * shape_.stride);
  }

  device* chip_;
  const fold* asked_;
  diagnostics* found_;
  array_shape shape_;
  text path_;
  text_pool scratch_{}; ///< for names that do not outlive the builder
};

}
