#pragma once

#include <tilehal/access/anchor.hpp>
#include <tilehal/access/update.hpp>

// From a call's assignments to its bus accesses.
namespace tilehal::inline TILEHAL_ABI::detail {

template <intent Intent, class Scope, class... A>
inline constexpr mistake call_mistake =
    first_mistake(scope_mistake<Scope, place_assigned<A>...>, mistake_in<Intent, A...>);

/// Most calls fill one word of one register. A handle does those in one expression from these
/// constants, since every nested call costs flash at -O0.
template <intent Intent, class Anchor, class First, class... Rest>
struct call_plan : update<Intent, place_assigned<First>, First, Rest...> {
  using place = place_assigned<First>;
  static constexpr auto offset = static_cast<typename Anchor::address>(place::offset);
  static constexpr bool is_one_word =
      place::node.words() == 1 && !First::field::is_array &&
      ((std::is_same_v<place_assigned<Rest>, place> && !Rest::field::is_array) && ...);
  static constexpr bool reads_then_writes =
      call_plan::reads &&
      !masking_bus<std::remove_pointer_t<decltype(Anchor::bus)>, bus_word<place>>;
};

template <class Update, class Anchor, class... A>
TILEHAL_INLINE constexpr void commit(Anchor anchor, A... all) {
  using word = typename Update::word;
  if constexpr (Update::reads)
    store_masked<typename Update::place>(
        anchor, static_cast<word>(static_cast<word>(~Update::keep) | Update::mask(all...)),
        Update::filled(all...));
  else
    store<typename Update::place>(anchor, Update::filled(all...));
}

/// Makes every check, then one access to each register.
template <intent Intent, class... Places, class Anchor, class... A>
TILEHAL_INLINE constexpr void commit_all(place_list<Places...>, Anchor anchor, A... all) {
  (update<Intent, Places, A...>::require_distinct(all...), ...);
  (commit<update<Intent, Places, A...>>(anchor, all...), ...);
}

}
