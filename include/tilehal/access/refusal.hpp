#pragma once

#include <tilehal/access/place.hpp>
#include <tilehal/core/mistake.hpp>
#include <tilehal/core/refusal_text.hpp>

#include <cstddef>

// A call works out its first mistake as a value, and `refusal` reports it. The compiler's message
// is then short, names the register and field, and has no second error behind it.
namespace tilehal {

/// Has no members, so asking for one is an error, and GCC prints `Message` on that error's line.
template <string_constant Message> struct refused {};

}

namespace tilehal::inline TILEHAL_ABI::detail {

/// Appends the path by which an overlay names a register, after its module: ".CH{}.CTRL".
constexpr void append_overlay_path(title_text& out, const part_title& title) {
  if (title.within == nullptr)
    return;
  append_overlay_path(out, *title.within);
  out.push_back('.');
  append_overlay_name(out, title.name);
}

/// Has the whole message as its title. If `InTheWay` has any bit, `Culprit` is a register's place,
/// and the message also names the fields that have those bits.
template <mistake Kind, class Culprit, auto InTheWay> struct explanation {
  static constexpr title_text title = [] {
    title_text out = text_of(Culprit::title);
    if constexpr (InTheWay != decltype(InTheWay){})
      append_fields(out, Culprit::tables::layout, node_at<Culprit>, InTheWay);
    append_text(out, ": ");
    append_text(out, message_of(Kind));
    if constexpr (InTheWay != decltype(InTheWay){}) {
      title_text path;
      append_text(path, Culprit::tables::modules);
      append_overlay_path(path, Culprit::title);
      append_overlay_line(out, Kind, path.c_str(), Culprit::tables::layout, node_at<Culprit>);
    }
    return out;
  }();

  [[nodiscard]] static constexpr const char* data() { return title.characters; }
  [[nodiscard]] static constexpr std::size_t size() { return title.length; }
};

/// Stops the compiler with an `explanation`.
template <mistake Kind, class Culprit, auto InTheWay> struct refusal {
#if defined(__clang__) && __cpp_static_assert >= 202306L
  // Clang shortens a long string in a template argument, but prints an assertion's message whole.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++26-extensions"
  static_assert(sizeof(Culprit*) == 0, explanation<Kind, Culprit, InTheWay>{});
#pragma clang diagnostic pop
#else
  using stop = typename refused<spelling<explanation<Kind, Culprit, InTheWay>>>::accepted;
#endif
  static constexpr bool accepted = false;
};

struct no_refusal {
  static constexpr bool accepted = true;
};

/// Its member `accepted` is true if `Kind` is `none`. Otherwise naming it stops the compiler.
template <mistake Kind, class Culprit, auto InTheWay = 0u>
using verdict = if_t<Kind == mistake::none, no_refusal, refusal<Kind, Culprit, InTheWay>>;

/// Stops the compiler if `Place` is outside `Scope`, or if the caller found the mistake `Other`.
template <class Scope, class Place, mistake Other = mistake::none, class Culprit = Place>
using scope_verdict =
    verdict<reaches<Scope, typename Place::scope> ? Other : mistake::other_scope, Culprit>;

}
