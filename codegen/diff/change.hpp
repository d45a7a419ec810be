#pragma once

#include <tilehal/description/model.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace codegen::diff {

/// What happened to a part. Changes are listed in this order.
enum class change_kind { removed, renamed, moved, resized, access, encoding, reset, stores, added };

/// The word for `kind` in the command's output.
std::string_view word_for(change_kind kind);

/// One difference between two descriptions.
struct change {
  change_kind kind;
  std::string_view part; ///< "module", "family", "register", "field", "enumerator" or "interrupt"
  std::string name;      ///< dotted, from the module down; the new one if it was renamed
  std::string before;    ///< empty for what was added
  std::string after;     ///< empty for what was removed
  /// A driver for the old description would not compile against the new, or would act otherwise.
  bool breaks_driver;
  /// The module and the register in the new description that it belongs to, where there are any.
  const tilehal::description::module* in_module = nullptr;
  const tilehal::description::member* in_register = nullptr;
};

/// What differs between two devices that have passed the checks, with what breaks a driver first.
/// Descriptive text is not compared. Of families and folds, only what breaks a driver is listed.
std::vector<change> compare(const tilehal::description::device& before,
                            const tilehal::description::device& after);

}
