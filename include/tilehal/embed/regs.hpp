#pragma once

#include <tilehal/description/regs_reader.hpp>
#include <tilehal/description/sharing.hpp>
#include <tilehal/embed/objects.hpp>

namespace tilehal::inline TILEHAL_ABI::embed {

namespace detail {

template <const auto& Text> struct regs_source {
  static constexpr frozen parsed =
      freeze(description::read_regs(view_of(Text)), description::add_shared_parts);
};

}

/// The device that a `.regs` text describes, read and checked by the compiler:
///
///     constexpr char text[] = R"(tilehal 1 ...)";
///     constexpr auto uart = tilehal::embed::regs<text>["uart0"_name];
///
/// `Text` is a `constexpr` array or `string_view` with static storage.
template <const auto& Text> inline constexpr detail::Device<detail::regs_source<Text>> regs{};

}
