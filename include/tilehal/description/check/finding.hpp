#pragma once

#include <tilehal/description/model.hpp>

#include <string_view>

namespace tilehal::inline TILEHAL_ABI::description {

/// A part of a device, with the module, member and field that contain it, where there are any.
struct part {
  const module* in_module = nullptr;
  const member* in_member = nullptr;
  const field* in_field = nullptr;
  const item* named = nullptr; ///< the part itself: one of the above, an enumerator or another item
};

/// A fault that `check` found. Its pointers lead into the device that was checked.
struct finding : diagnostic {
  part subject{};
  part other{}; ///< what the subject overlaps or repeats
};

using findings = vector<finding>;

namespace detail {

/// Records that `subject` has the fault `kind`, with a message that begins with its name.
template <class... Parts>
constexpr finding& report(findings& found, std::string_view kind, const part& subject,
                          const Parts&... message) {
  finding& added = found.emplace_back();
  added.kind = kind;
  added.where = subject.named->where;
  added.subject = subject;
  if (subject.in_field != nullptr && subject.in_member != nullptr)
    added.message << subject.in_member->name << '.';
  if (subject.in_field != nullptr && subject.in_field != subject.named)
    added.message << subject.in_field->name << '.';
  ((added.message << subject.named->name) << ... << message);
  return added;
}

}
}
