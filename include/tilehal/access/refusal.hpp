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

/// Has the error's text as its title: the name of `Culprit`, the `message`, and any overlay line
/// that settles it. If `InTheWay` has a bit, `Culprit` is a register, and its fields there are
/// named too.
template <mistake Kind, class Culprit, auto InTheWay, bool WithMessage = true> struct explanation {
  static constexpr title_text title = [] {
    title_text out = text_of(Culprit::title);
    if constexpr (InTheWay != decltype(InTheWay){})
      append_fields(out, Culprit::tables::layout, node_at<Culprit>, InTheWay);
    append_text(out, WithMessage ? ": " : "");
    append_text(out, WithMessage ? message_of(Kind) : "");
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
template <mistake Kind, class Culprit, auto InTheWay> struct refusal;

#if !defined(__clang__)

template <mistake Kind, class Culprit, auto InTheWay> struct refusal {
  using stop = typename refused<spelling<explanation<Kind, Culprit, InTheWay>>>::accepted;
  static constexpr bool accepted = false;
};

#elif __cpp_static_assert >= 202306L

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++26-extensions"
template <mistake Kind, class Culprit, auto InTheWay> struct refusal {
  static_assert(Kind == mistake::none, explanation<Kind, Culprit, InTheWay>{});
  static constexpr bool accepted = false;
};
#pragma clang diagnostic pop

#else

// Up to version 19, Clang prints only a fixed message, and cuts a string in a template argument at
// 36 characters. So what is particular to this call goes into the condition, in short pieces.

/// Where the piece of `text` that starts at `first` ends: after a separator, if there is one.
constexpr std::size_t end_of_piece(const title_text& text, std::size_t first) {
  constexpr std::size_t longest = 34;
  if (text.length - first <= longest)
    return text.length;
  for (std::size_t end = first + longest; end != first; --end)
    if (text.characters[end - 1] == ' ' || text.characters[end - 1] == '|')
      return end;
  return first + longest;
}

template <bool Holds, auto... Pieces> inline constexpr bool holds_for = Holds;

template <mistake Kind, class Text, std::size_t First, auto... Pieces>
struct in_pieces
    : in_pieces<Kind, Text, end_of_piece(Text::title, First), Pieces...,
                exactly<end_of_piece(Text::title, First) - First>(Text::title, First)> {};

template <mistake Kind, class Text, std::size_t First, auto... Pieces>
  requires(First == Text::title.length)
struct in_pieces<Kind, Text, First, Pieces...> {
  template <template <mistake, auto...> class Use> using as = Use<Kind, Pieces...>;
};

template <mistake Kind, auto... Pieces> struct assertions {
#define TILEHAL_ASSERTION(name, message)                                                           \
  static_assert(holds_for<(Kind != mistake::name), Pieces...>, "tilehal: " message);
  TILEHAL_MISTAKES(TILEHAL_ASSERTION)
#undef TILEHAL_ASSERTION
};

template <mistake Kind, class Culprit, auto InTheWay> struct refusal {
  static constexpr bool accepted =
      sizeof(typename in_pieces<Kind, explanation<Kind, Culprit, InTheWay, false>,
                                0>::template as<assertions>) == 0;
};

#endif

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
