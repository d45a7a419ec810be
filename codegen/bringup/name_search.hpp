#pragma once

#include "bringup/match.hpp"

#include <string>
#include <unordered_map>
#include <vector>

namespace codegen::bringup {

/// How well a pattern fits a dotted name. A better fit is greater.
enum class fit { none, tail_in_any_case, tail, whole_in_any_case, whole };

/// How `pattern`, with `*` and `?`, fits `name` or one of the tails that follow its dots.
fit fit_of(const std::string& pattern, const std::string& name);

/// How well `pattern` fits the module, or one of the clusters, around the register `name`.
fit best_group_fit(const std::string& pattern, const std::string& name);

/// Whether `pattern` has a `*` or a `?`.
bool has_wildcard(const std::string& pattern);

/// What a name or pattern was found to stand for: the parts of one kind that it fits best.
struct name_meaning {
  enum class part { reg, group, field }; ///< a group is a module or a cluster

  std::string pattern;
  part kind = part::reg;
  fit quality = fit::none; ///< `none` if it stands for nothing
};

/// Finds registers by name. It walks the tables, and keeps no list of what it finds.
class name_search {
public:
  explicit name_search(const tilehal::address_map& map) : map_{map} {}

  /// Decides whether `pattern` names registers, groups or fields. A group wins if it fits better
  /// than any register. Fields are tried only if neither fits.
  [[nodiscard]] name_meaning resolve(const std::string& pattern) const;

  /// Visits each register that `meaning` stands for, on the first tile of its module.
  void for_each(const name_meaning& meaning, const match_visitor& visit) const;

  /// "; did you mean A or B?", or nothing if no name is near.
  [[nodiscard]] std::string nearest_to(const std::string& misspelt) const;

private:
  using site_visitor = std::function<void(const register_site&)>;

  void for_each_site(const site_visitor& visit) const;
  void for_each_candidate(const std::string& pattern, const site_visitor& visit) const;
  void build_index() const;

  const tilehal::address_map& map_;
  // A command that names many registers gets an index, so that it does not walk the tables for
  // each.
  mutable std::size_t names_resolved_ = 0;
  mutable std::vector<register_site> sites_;
  /// Maps one dotted part of a name, in lower case, to the sites that have it in their own name or
  /// in a field's.
  mutable std::unordered_map<std::string, std::vector<std::size_t>> sites_by_part_;
};

}
