#pragma once

#include "bringup/match.hpp"

#include <tilehal/description/model.hpp>

#include <deque>
#include <string>
#include <vector>

namespace codegen::bringup {

/// The names that families and folds give: "PORT.MODER", "DMA.CH3.CTRL", "GPIOA.AFR.AFSEL9". Each
/// leads to a member's own register, so its own reset values and flags apply.
class shared_names {
public:
  shared_names(const tilehal::description::device& chip, const tilehal::address_map& map);

  /// What `pattern` stands for, by the rules of `name_search`. An index may be in brackets.
  [[nodiscard]] std::vector<match> find(std::string pattern) const;

private:
  struct shared_field {
    std::string name;
    unsigned lsb, bits;
  };
  struct shared_register {
    std::string name;
    register_site site;
    std::vector<shared_field> fields;
  };
  /// Where a walk through one module's members has got to.
  struct scope {
    const tilehal::module_spec& module;
    std::string name;
    std::uint64_t offset;
    bool is_shared; ///< it lies in a family or a fold
  };

  void add_members(const std::vector<tilehal::description::member>& members, const scope& outer);
  void add_register(const tilehal::description::member& reg, std::uint32_t position,
                    const scope& outer, const scope& own);
  [[nodiscard]] match match_of(const shared_register& reg, const shared_field& field) const;

  const tilehal::address_map& map_;
  std::vector<shared_register> registers_;
  mutable std::deque<tilehal::field_spec> slices_;
};

}
