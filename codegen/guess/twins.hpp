#pragma once

#include <tilehal/description/model.hpp>

#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace codegen::guess {

using namespace tilehal::description;

/// What the names of its neighbours say about a register such as OUT_SET.
struct kinship {
  tilehal::alias_kind kind = tilehal::alias_kind::none; ///< none if it has no such neighbour
  bool certain = false;             ///< the neighbours' bits leave no doubt about `kind`
  const member* relative = nullptr; ///< the neighbour that shows it: OUT_CLR, or else OUT
  const member* served = nullptr;   ///< what it can act on, if it is of this `kind`
  bool upper_half_clears = false;   ///< it is ST's BSRR, of which only the lower half sets
};

/// Finds set, clear and toggle registers among the members of one module or cluster.
class twin_finder {
public:
  explicit twin_finder(const std::vector<member>& neighbours);

  [[nodiscard]] kinship kinship_of(const member& reg) const;

private:
  struct name_parts;
  [[nodiscard]] kinship kinship_by(const member& reg, const name_parts& name) const;
  [[nodiscard]] kinship kinship_in_port(const member& reg, const std::string& name) const;
  [[nodiscard]] const member* if_servable(const member& reg, const member* served) const;
  [[nodiscard]] const member* called(const std::string& name) const;

  std::unordered_map<std::string, const member*> by_name_; ///< in lower case
  std::unordered_set<const member*> ambiguous_;            ///< another register has their name
};

}
