#pragma once

#include <tilehal/description/model.hpp>

#include <optional>
#include <vector>

// Wraps <tilehal/description/sharing.hpp>, which is slow to compile, for the rest of the command.
namespace codegen {

namespace description = tilehal::description;

/// A copy of `chip` with the arrays of its folds and the layouts of its families, or nothing if it
/// has none. `found` gets an error for each fold that cannot be made, and notes on what each
/// leaves out. `chip` must have passed `check`, and must outlive the copy.
std::optional<description::device> copy_with_shared_parts(const description::device& chip,
                                                          description::diagnostics& found);

/// Tries folds and families on parts of a device that has passed `check`, and changes nothing.
class sharing_trials {
public:
  explicit sharing_trials(const description::device& chip);

  bool can_fold(const description::fold& asked, std::vector<description::member> members);
  bool can_fold(const description::fold& asked, const std::vector<description::field>& fields);

  /// How many of their registers and clusters all of `layouts` have.
  std::size_t shared_members(const std::vector<const description::module*>& layouts);

private:
  description::device scratch_; ///< the device's enums, and the texts that a trial makes
};

}
