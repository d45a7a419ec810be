#pragma once

#include <tilehal/description/model.hpp>

#include <deque>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace codegen::overlay {

using namespace tilehal::description;

/// Finds names at any depth below a device, a module or a cluster, so that a path with `**` need
/// not visit every part. It only narrows a search: a name that has since gone may still be found.
class deep_index {
public:
  /// A register or a cluster, and what holds it.
  struct place {
    module* in_module;
    member* in_member;
    const place* cluster; ///< null directly under the index's own module or cluster
  };

  /// `changes` counts the entries in the log that `catch_up` will be given.
  explicit deep_index(std::size_t changes) : changes_seen_{changes} {}

  /// Adds `members`, with all that they hold.
  void add(module& in_module, std::vector<member>& members, const place* cluster = nullptr);

  /// Takes in the names that the members in a log of changes have now. Returns false, and does
  /// nothing, if building the index again would be quicker.
  [[nodiscard]] bool catch_up(std::span<const member* const> changes);

  /// The members that may match one of `patterns`, or hold a field or an enumerator that may, in
  /// the order in which they were added.
  [[nodiscard]] std::vector<const place*> find(std::span<const std::string_view> patterns) const;

private:
  template <std::derived_from<item> Item> void add_names(const Item& part, std::size_t position);

  std::deque<place> places_;
  std::unordered_map<const member*, std::size_t> positions_;
  std::set<std::pair<std::string, std::size_t>> names_; ///< in lower case, each with a position
  std::size_t changes_seen_;
};

}
