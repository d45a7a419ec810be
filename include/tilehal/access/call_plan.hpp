#pragma once

#include <tilehal/access/assignment.hpp>
#include <tilehal/access/options.hpp>
#include <tilehal/access/refusal.hpp>
#include <tilehal/access/write_plan.hpp>

#include <cstdint>

// Plans a call at compile time, one register at a time: finds the arguments that belong to the
// register, checks them, and asks write_plan.hpp what to store.
namespace tilehal::inline TILEHAL_ABI::detail {

/// What the compiler knows about one argument of a call.
template <class Bits> struct argument {
  const register_facts* reg;
  std::uint64_t offset; ///< of the register, in its scope
  const field_facts* field;
  Bits mask; ///< for an array's element, the bits of the whole array
  value_use use;
  bool is_element; ///< an index picks its bits at run time
  bool runs_on;    ///< that index also picks the register
  bool in_scope;
};

/// What a call does to the register of its first argument.
template <class Bits> struct register_step {
  write_plan<Bits> plan;
  std::uint64_t offset; ///< of the register or alias that is stored to
  register_shape shape;
  unsigned count;    ///< how many arguments belong to the register
  unsigned culprit;  ///< the argument whose field is at fault, if the register as a whole is not
  bool may_overlap;  ///< two indices in the call could pick one element
  bool is_one_store; ///< the whole call is one bus access, a store
};

inline constexpr unsigned whole_register = ~0u;

/// Whether `a` can have a byte in common with the register of `b`, or with any of the registers
/// that the index of `b` may pick.
template <class Bits> constexpr bool may_meet(const argument<Bits>& a, const argument<Bits>& b) {
  const auto bytes = [](const register_shape& shape) { return shape.words * shape.word_step(); };
  for (std::uint32_t i = 0; i < (a.runs_on ? a.reg->array.count : 1); ++i)
    for (std::uint32_t j = 0; j < (b.runs_on ? b.reg->array.count : 1); ++j) {
      const std::uint64_t at_a = a.offset + i * a.reg->array.stride;
      const std::uint64_t at_b = b.offset + j * b.reg->array.stride;
      if (at_a < at_b + bytes(b.reg->shape) && at_b < at_a + bytes(a.reg->shape))
        return true;
    }
  return false;
}

/// The mistake, if any, in giving the field of `given` to `call`.
template <class Bits>
constexpr mistake mistake_in_field(intent call, const register_masks<Bits>& masks,
                                   const argument<Bits>& given) {
  const field_facts& field = *given.field;
  if (call >= intent::set && call != intent::poll && given.runs_on)
    return mistake::several_registers;
  if (call == intent::poll || call == intent::pack)
    return call == intent::poll ? field.on_read : mistake::none;
  if (!picks_bits(call))
    return field.on_write != mistake::none || given.use != value_use::state ? field.on_write
                                                                            : field.on_state;
  if (given.use == value_use::picks_some && field.bits == 1)
    return mistake::bits_of_one_bit;
  if (call == intent::acknowledge)
    return either(
        field.on_write == mistake::read_only ? mistake::no_flags : field.on_write,
        mistake_if(masks.suspects == 0 && (given.mask == 0 || (given.mask & ~masks.clearable) != 0),
                   mistake::no_flags));
  // A set or clear register also reaches bits that no plain store could change.
  return (given.mask & ~route_for(call, masks).bits) == 0 ? mistake::none
                                                          : either(field.on_write, field.on_bits);
}

/// Plans the step for the register of `all[0]`, whose masks are `masks`.
template <class Bits>
constexpr register_step<Bits> plan_step(intent call, bool needs_one_store,
                                        const register_masks<Bits>& masks,
                                        const argument<Bits>* all, unsigned total) {
  register_step<Bits> step{};
  Bits named{}, reached{}, fixed{};
  for (unsigned i = 0; i < total; ++i) {
    const argument<Bits>& given = all[i];
    const bool shares =
        given.reg == all->reg && given.offset == all->offset && given.runs_on == all->runs_on;
    const mistake problem =
        call >= intent::set && i != 0 && (!shares || given.runs_on) ? mistake::several_registers
        : !given.in_scope                                           ? mistake::other_scope
        : !shares           ? mistake_if(may_meet(*all, given), mistake::two_names)
        : step.count++ != i ? mistake::apart
        : !given.is_element && (given.mask & fixed) != 0 ? mistake::twice
                                                         : mistake_in_field(call, masks, given);
    if (problem != mistake::none) {
      step.plan.problem = problem;
      step.culprit = i;
      return step;
    }
    step.may_overlap = step.may_overlap || (given.is_element && total > 1 && !picks_bits(call));
    if (shares) {
      reached |= given.mask;
      fixed |= given.is_element ? Bits{} : given.mask;
      named |= given.is_element || given.use == value_use::picks_some ? Bits{} : given.mask;
    }
  }
  step.culprit = whole_register;
  if (call != intent::set && call != intent::poll)
    step.plan = plan_store(call, masks, named, reached);
  step.offset = all->offset + step.plan.route.distance;
  step.shape = all->reg->shape;
  if (step.plan.kind == store_kind::alias)
    step.shape.mode = step.plan.route.mode;
  step.is_one_store = step.count == total && !step.plan.reads() && step.shape.words == 1 &&
                      !step.shape.shadowed && (!all->runs_on || total == 1);
  if (needs_one_store && !step.is_one_store)
    step.plan.problem = either(step.plan.problem, mistake::not_one_store);
  return step;
}

template <class Bits, unsigned Total>
constexpr register_step<Bits> plan_step(intent call, bool needs_one_store,
                                        const register_masks<Bits>& masks,
                                        const argument<Bits> (&all)[Total]) {
  return plan_step<Bits>(call, needs_one_store, masks, all, Total);
}

/// The type of a register's masks.
template <class Place>
using mask_type = if_t<(sizeof(typename Place::word) > 8), register_bits, std::uint64_t>;

/// The step for the register at `Place`, which is that of the first of the arguments `A`, on a
/// handle whose scope is `Scope`.
template <intent Intent, class Scope, class Option, class Place, class... A>
inline constexpr register_step<mask_type<Place>> step_for = plan_step<mask_type<Place>>(
    Intent, __is_same(Option, one_store_option), masks_at<Place>,
    {{&A::field::place::facts, A::field::place::offset, &A::field::facts,
      static_cast<mask_type<Place>>(A::field::mask), A::use, A::field::is_array, A::field::runs_on,
      __is_same(typename A::field::place::scope, typename Place::scope) &&
          reaches<Scope, typename Place::scope>}...});

/// Has the title of field number `Index` of `Fields`.
template <unsigned Index, class... Fields> struct one_of {
  static constexpr const part_title* all[sizeof...(Fields)] = {&Fields::title...};
  static constexpr const part_title& title = *all[Index];
};

/// Stops the compiler with the mistake that `Step` found in the arguments `First, Rest...`.
template <const auto& Step, class First, class... Rest>
using step_refusal =
    refusal<Step.plan.problem,
            if_t<Step.culprit == whole_register, typename First::field::named_place,
                 one_of<Step.culprit, typename First::field, typename Rest::field...>>,
            Step.plan.in_the_way>;

}
