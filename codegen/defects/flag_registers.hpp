#pragma once

#include <tilehal/description/model.hpp>

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace codegen::defects {

/// Guesses, from names and descriptions, which registers of one module or cluster act on each bit
/// that is written as 1.
class flag_registers {
public:
  explicit flag_registers(const std::vector<tilehal::description::member>& neighbours);

  /// "w1s", "w1c" or "w1t"; empty if `reg` looks like an ordinary register.
  [[nodiscard]] std::string_view effect_of(const tilehal::description::member& reg) const;

private:
  [[nodiscard]] std::string_view effect_beside_neighbours(const tilehal::description::member& reg,
                                                          const std::string& name) const;

  std::unordered_map<std::string, const tilehal::description::member*> by_name_; ///< in lower case
};

/// Whether a field's description says "write 1 to clear", in those or similar words.
bool says_one_clears(std::string_view description);

}
