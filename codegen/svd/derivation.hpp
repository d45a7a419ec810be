#pragma once

#include "svd/defect_log.hpp"
#include "svd/element.hpp"

namespace codegen::svd {

/// Counts the parts that `derivedFrom` makes, and refuses a file before they swamp the machine.
class copy_budget {
public:
  explicit copy_budget(std::uint64_t file_bytes);

  /// Accounts for `count` copies, on behalf of `culprit`.
  void spend(std::uint64_t count, const element& culprit);

  /// Accounts for one step of a search, which costs far less than a copy.
  void spend_step(const element& culprit) { spend(++steps_ % 32 == 0 ? 1 : 0, culprit); }

  /// Accounts for `top` and all below it. Also refuses clusters that derivation nests too deeply.
  void spend_on_tree(const element& top, std::uint32_t clusters = 0);

private:
  std::uint64_t limit_;
  std::uint64_t spent_ = 0;
  std::uint64_t steps_ = 0;
};

/// Gives each part with a `derivedFrom` its `base`, and whatever properties and children of the
/// base it does not replace. A field's bits and a peripheral's interrupts are not copied.
/// Throws `refusal` on a cycle.
void resolve_derivations(element_tree& tree, copy_budget& budget, defect_log& log);

}
