#pragma once

#include <tilehal/description/model.hpp>

#include <set>
#include <string>
#include <string_view>

namespace codegen {

/// Tries overlays on a device in the way that `generate` applies one more, so that `check` prints
/// only advice that works.
class overlay_trial {
public:
  /// `unrepaired` is the device after its overlays, and before `repair_defects`. Its texts must
  /// outlive this object.
  overlay_trial(const tilehal::description::device& unrepaired,
                std::set<std::string_view> vendor_files);

  /// `overlay` without the rules that would give an error, or a warning that the device does not
  /// have already. Each rule must be one line. One that corrects a fact stays, as a comment.
  [[nodiscard]] std::string without_failing_rules(std::string_view overlay) const;

private:
  class search;

  tilehal::description::device unrepaired_;
  std::set<std::string_view> vendor_files_;
};

}
