#pragma once

#include <tilehal/core/facts.hpp>
#include <tilehal/core/mistake.hpp>

#include <cstdint>

// What a store does with the bits that it does not name. Typed access plans by this at compile
// time, and the command at run time.
namespace tilehal::inline TILEHAL_ABI::detail {

/// What a call does with its arguments.
enum class intent : std::uint8_t {
  write,
  write_from_zero,
  modify,
  write_back, ///< stores a snapshot
  set_bits,
  clear_bits,
  toggle_bits,
  acknowledge,
  set,  ///< changes a snapshot
  pack, ///< only builds a value, so it may name read-only fields
  poll,
};

constexpr bool changes_bits(intent call) {
  return call >= intent::set_bits && call <= intent::toggle_bits;
}

/// Whether the call's arguments only say which bits it changes, and not what they become.
constexpr bool picks_bits(intent call) {
  return call >= intent::set_bits && call <= intent::acknowledge;
}

/// How one register is changed. `mask` has the bits that the call names, and `bits` their values.
enum class store_kind : std::uint8_t {
  plain,    ///< `(fill & ~mask) | bits`
  keeping,  ///< `(value read & keep & ~mask) | (fill & ~mask) | bits`
  toggling, ///< `((value read & keep) | fill) ^ mask`
  alias,    ///< `mask`, at the route's distance from the register
};

/// How to change one register, or why that is refused.
template <class Bits> struct write_plan {
  mistake problem;
  Bits in_the_way; ///< the bits that cause the problem
  store_kind kind;
  Bits keep;
  Bits fill;
  Bits ones; ///< where a call picks bits, `bits` is `mask & ones`
  alias_route<Bits> route;

  [[nodiscard]] constexpr bool reads() const {
    return kind == store_kind::keeping || kind == store_kind::toggling;
  }
};

template <class Bits> constexpr write_plan<Bits> refused_plan(mistake problem, Bits in_the_way) {
  return {problem, in_the_way, {}, {}, {}, {}, {}};
}

/// The route of one store that does what `call` does; it has no bits if there is none.
template <class Bits>
constexpr alias_route<Bits> route_for(intent call, const register_masks<Bits>& masks) {
  return call == intent::set_bits      ? masks.set
         : call == intent::clear_bits  ? masks.clear
         : call == intent::toggle_bits ? masks.toggle
                                       : alias_route<Bits>{};
}

/// Why the bits in `others` cannot be left as they are, by a store that follows a read if `reads`.
template <class Bits>
constexpr write_plan<Bits> obstacle_to_keeping(const register_masks<Bits>& masks, Bits others,
                                               bool reads) {
  if (const Bits disputed = masks.disputed & others; masks.shared && disputed != 0)
    return refused_plan(mistake::depends_on_member, disputed);
  if (const Bits unknown = masks.unknown & others; unknown != 0)
    return refused_plan(mistake::unknown_effect, unknown);
  if (const Bits harmed = (masks.harmed | masks.disputed) & others; harmed != 0)
    return refused_plan(mistake::no_harmless_value, harmed);
  if (reads && masks.read_effects != 0)
    return refused_plan(mistake::read_has_effect, masks.read_effects);
  if (reads && masks.read_suspects != 0)
    return refused_plan(mistake::read_is_suspect, masks.read_suspects);
  if (const Bits unreadable = masks.unreadable & others;
      unreadable != 0 || (reads && masks.write_only))
    return refused_plan(mistake::kept_bit_unreadable, unreadable);
  return {};
}

/// Why a store with no read has no one right value for the bits in `others`.
template <class Bits>
constexpr write_plan<Bits> obstacle_to_filling(const register_masks<Bits>& masks, Bits others,
                                               bool from_reset) {
  Bits varying = from_reset ? masks.reset_varies : Bits{};
  if (masks.shared)
    varying |= from_reset ? masks.unknown : masks.unknown | (masks.disputed & masks.ones);
  if ((varying & others) != 0)
    return refused_plan<Bits>(mistake::depends_on_member, varying & others);
  if (const Bits unknown = masks.reset_unknown & others; from_reset && unknown != 0)
    return refused_plan(mistake::unknown_reset, unknown);
  return {};
}

/// Plans what `call` stores in one register. `named` has the bits that it is sure to name, and
/// `reached` also those that a run-time index or value may pick.
template <class Bits>
constexpr write_plan<Bits> plan_store(intent call, const register_masks<Bits>& masks, Bits named,
                                      Bits reached) {
  // A toggle needs the old value of the bits that it names, too.
  const Bits others = call == intent::toggle_bits ? ~Bits{} : ~named;
  if (const Bits suspects = picks_bits(call) ? masks.suspects : masks.suspects & others;
      suspects != 0 && call != intent::pack)
    return refused_plan(mistake::suspect, suspects);
  if (changes_bits(call))
    if (const alias_route<Bits> route = route_for(call, masks); (reached & ~route.bits) == 0)
      return {mistake_if(route.blocked, mistake::alias_blocked),
              {},
              store_kind::alias,
              {},
              {},
              {},
              route};

  // Flags are acknowledged as C does it, with no read, unless there is a setting to keep.
  const bool keeps =
      call == intent::acknowledge
          ? (masks.settings | masks.withheld | masks.harmed | masks.disputed) != 0
          : call != intent::write && call != intent::write_from_zero && call != intent::pack;
  const bool reads = keeps && ((masks.settings | masks.reserved) & others) != 0;
  write_plan<Bits> plan =
      keeps ? obstacle_to_keeping(masks, others, reads && call != intent::write_back)
            : obstacle_to_filling(masks, others, call != intent::write_from_zero);
  const Bits start = reads || call == intent::write_from_zero ? Bits{} : masks.reset;
  plan.kind = !reads                        ? store_kind::plain
              : call == intent::toggle_bits ? store_kind::toggling
                                            : store_kind::keeping;
  plan.keep = reads ? others & ~(masks.zeros | masks.ones | masks.always) : Bits{};
  plan.fill =
      ((((start & ~masks.zeros) | masks.ones) & ~masks.always) | masks.always_value) & others;
  plan.ones = call == intent::set_bits      ? ~Bits{}
              : call == intent::acknowledge ? masks.zeros
                                            : Bits{};
  return plan;
}

/// Why no snapshot of a register can be written back. If one can, the problem is `none`.
template <class Bits>
constexpr write_plan<Bits> plan_write_back(const register_masks<Bits>& masks) {
  write_plan<Bits> plan = plan_store(intent::write_back, masks, Bits{}, Bits{});
  if (masks.read_only)
    return refused_plan(mistake::read_only, Bits{});
  if (plan.problem != mistake::suspect && (plan.problem != mistake::none || masks.write_only))
    plan.problem = mistake::unsafe_write_back;
  return plan;
}

}
