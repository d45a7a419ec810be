#pragma once

#include <tilehal/description/model.hpp>

#include <string>
#include <string_view>
#include <vector>

// SVD's schema allows only C identifiers as names, whereas a manual may use any text.
namespace codegen::svd_out {

using namespace tilehal::description;

struct wanted_name {
  std::string name;
  const array_shape* array = nullptr;
  bool may_repeat = false; ///< as Reserved fields and the registers of alternate groups do
};

/// A name that the schema allows.
struct chosen_name {
  std::string name;        ///< with "%s" if `is_array`
  bool is_array = false;   ///< false for an array of one element that has a label
  std::string dim_index{}; ///< empty if the elements count from 0
  bool changed = false;
};

/// `name` with an underscore for each run of characters that no identifier has.
std::string identifier_characters(std::string_view name);

/// An identifier for a name that may end in indices: "UART[0]" becomes "UART0", and "m[1][2]"
/// becomes "m1_2".
std::string plain_name(std::string_view name);

/// A name for each of `wanted`, which share a scope. No two of them or of their elements are the
/// same in any case. A name that is allowed already stays as it is, and comes first.
/// `digit_first` allows a name to start with a digit, as an enumerator's may.
std::vector<chosen_name> choose_names(const std::vector<wanted_name>& wanted,
                                      bool digit_first = false);

}
