#pragma once

#include <tilehal/description/model.hpp>

#include <set>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace codegen::overlay {

using namespace tilehal::description;

/// Keeps each set, clear or toggle register pointing at the register that it serves, while an
/// overlay renames, deletes, joins and folds them. `list` is always the members beside them.
class twin_links {
public:
  /// Learns that a rule may have changed what `twin` serves.
  void note(const std::vector<member>& list, member& twin);

  /// Points the twins of `served`, and of its elements, at `name`. With an empty name they serve
  /// nothing any more, and stay flags.
  void redirect(std::vector<member>& list, const member& served, std::string_view name,
                text_pool& texts);

  /// Learns that `low` and `high` are about to become one register, at the place of `low`.
  void before_join(std::vector<member>& list, member& low, member& high, const item& whole);

  /// Ends each link of which only one end was joined, with a note. Call it before any member moves.
  void end_half_joined(diagnostics& found);

private:
  using twin_index = std::set<std::pair<std::string_view, member*>>; ///< by the name served
  struct joined_twin {
    std::span<const member> list; ///< it stays valid when another module takes the layout over
    member* twin;
    location rule;
  };

  twin_index& index_of(std::vector<member>& list);
  std::vector<member*> twins_of(std::vector<member>& list, std::string_view served);

  std::unordered_map<const member*, twin_index> indexes_; ///< by the address of a list's entries
  std::vector<joined_twin> joined_;
};

/// A twin and the register that it serves must be arrays of one shape, or neither an array. Where a
/// fold has replaced only one of them by its array, this brings the elements back, and adds a fold
/// that derives the array from them.
void unfold_lone_twins(std::vector<member>& members, std::vector<fold>& folds, text_pool& texts);

}
