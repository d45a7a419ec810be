#pragma once

#include <tilehal/description/sharing/matching.hpp>

#include <optional>
#include <string_view>

namespace tilehal::inline TILEHAL_ABI::description::detail {

/// The index at the end of an array's name, such as "_%s" or "[%s]". Empty if there is none.
constexpr std::string_view trailing_index(std::string_view name) {
  for (const std::string_view ending : {"_%s", "[%s]"})
    if (name.ends_with(ending))
      return ending;
  return {};
}

/// A register or cluster that a fold into clusters puts in one of its elements.
struct gathered {
  enum class kind : std::uint8_t {
    whole,     ///< its name fits the pattern: CH1_CTRL, or CH1_BUF%s, for CH%s_*
    element,   ///< it is one element of an array that goes across the clusters: CH%s_CTRL
    own_index, ///< its name fits but for an index of its own: PMUX1_%s for *%s
  };
  const member* source;
  kind taken_as;
  std::string_view star; ///< what the pattern's `*` matched
  std::uint64_t offset;  ///< from the holder of the fold

  /// Its name in the cluster.
  [[nodiscard]] constexpr text name() const {
    return text{star, taken_as == kind::own_index ? trailing_index(source->name) : ""};
  }
};

/// Shares the members of a module or cluster out among the elements of `fold CH{0..7}_* into CH`,
/// and works out where those elements lie. Omitted members are shared out too, but place nothing.
class cluster_elements {
public:
  constexpr cluster_elements(const fold& asked, const vector<member>& members)
      : asked_{&asked}, elements_(asked.array.count) {
    for (std::uint32_t i = 0; i < asked.array.count; ++i) {
      const text label = element_name("%s", asked.array, i);
      labels_.push_back({name_hash(label), 0, i});
      longest_label_ = larger(longest_label_, label.view().size());
    }
    sort(labels_);
    vector<const member*> two_indices;
    for (const member& each : members) {
      const std::string_view index = each.array.count == 0 ? "" : trailing_index(each.name);
      add_by_name(each, each.name, gathered::kind::whole);
      if (!index.empty() && add_by_name(each, each.name.substr(0, each.name.size() - index.size()),
                                        gathered::kind::own_index))
        two_indices.push_back(&each);
      add_across(each);
    }
    choose_stride();
    // Either index of PMUX0_%s may be the fold's. It is the array's own only if the stride fits.
    for (vector<gathered>& element : elements_)
      erase_if(element, [&](const gathered& each) {
        return each.taken_as != gathered::kind::whole &&
               (each.taken_as == gathered::kind::element) !=
                   (each.source->array.stride == stride) &&
               std::binary_search(two_indices.begin(), two_indices.end(), each.source);
      });
  }

  /// What element `i` has, in the order of the holder's members.
  [[nodiscard]] constexpr const vector<gathered>& operator[](std::uint32_t i) const {
    return elements_[i];
  }

  /// The most common distance from a member of the first element up to its namesake in the second,
  /// among those that the last element has too. It is 0 if there is no such member.
  std::uint64_t stride = 0;
  /// Where the first element starts: at the lowest of its members that have that distance.
  std::uint64_t start = 0;

private:
  /// Adds `each` to the elements whose pattern `name` fits. Returns whether there are any.
  constexpr bool add_by_name(const member& each, std::string_view name, gathered::kind taken_as) {
    const std::string_view pattern = asked_->pattern;
    const std::size_t mark = pattern.find("%s"), tail = pattern.size() - mark - 2;
    const std::size_t head = smaller(mark, pattern.find('*'));
    if (!equal_ignoring_case(name.substr(0, head), pattern.substr(0, head)))
      return false;
    bool added = false;
    const sort_key* const end = labels_.data() + labels_.size();
    for (std::size_t size = 1; size <= longest_label_ && head + size + 1 <= name.size(); ++size) {
      if (head != mark && tail + size > name.size())
        break;
      const std::uint64_t label =
          name_hash(name.substr(head == mark ? mark : name.size() - tail - size, size));
      for (const sort_key* key = std::lower_bound(end - labels_.size(), end, sort_key{label, 0, 0});
           key != end && key->value == label; ++key) {
        const auto star = star_in(element_name(pattern, asked_->array, key->entry), name);
        const bool keeps_index = taken_as == gathered::kind::whole && each.array.count != 0;
        if (!star || star->empty() || keeps_index != (star->find("%s") != star->npos))
          continue;
        elements_[key->entry].push_back({&each, taken_as, *star, each.offset});
        added = true;
      }
    }
    return added;
  }

  /// Vendors often make an array of each register, where the manual has an array of clusters.
  /// Another fold's array would only repeat registers that are gathered by their own names.
  constexpr void add_across(const member& each) {
    const auto star = each.array.count == 0 || each.is_derived
                          ? std::nullopt
                          : star_in(asked_->pattern, each.name);
    const array_shape& shape = asked_->array;
    if (!star || star->empty() || star->find("%s") != star->npos)
      return;
    for (std::uint32_t position = 0; position < each.array.count; ++position)
      if (const std::uint32_t i = each.array.first + position - shape.first;
          i < shape.count &&
          element_name("%s", each.array, position).view() == element_name("%s", shape, i).view())
        elements_[i].push_back(
            {&each, gathered::kind::element, *star, each.offset + position * each.array.stride});
  }

  constexpr void choose_stride() {
    const vector<gathered>& first = elements_.front();
    const name_lookup second = names_in(elements_[1]), last = names_in(elements_.back());
    vector<sort_key> steps;
    for (std::uint32_t i = 0; i < first.size(); ++i) {
      const text name = first[i].name();
      if (const std::optional<std::uint32_t> next = second.find(name);
          !first[i].source->omitted && next && last.find(name) &&
          elements_[1][*next].offset > first[i].offset)
        steps.push_back({elements_[1][*next].offset - first[i].offset, 0, i});
    }
    sort(steps);
    std::size_t most = 0;
    for (std::size_t i = 0, run = 0; i < steps.size(); ++i) {
      run = steps[i].value == steps[run].value ? run : i;
      if (i - run + 1 > most) {
        most = i - run + 1;
        stride = steps[i].value;
      }
    }
    start = steps.empty() ? 0 : UINT64_MAX;
    for (const sort_key& step : steps)
      if (step.value == stride)
        start = smaller(start, first[step.entry].offset);
  }

  static constexpr name_lookup names_in(const vector<gathered>& element) {
    vector<sort_key> keys;
    for (std::uint32_t i = 0; i < element.size(); ++i)
      if (!element[i].source->omitted)
        keys.push_back({name_hash(element[i].name()), 0, i});
    return name_lookup{std::move(keys)};
  }

  const fold* asked_;
  vector<vector<gathered>> elements_;
  vector<sort_key> labels_{};
  std::size_t longest_label_ = 0;
};

}
