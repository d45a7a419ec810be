#pragma once

#include <tilehal/access/mistake.hpp>
#include <tilehal/access/register_io.hpp>
#include <tilehal/access/write_plan.hpp>

#include <cstdint>
#include <type_traits>

// Plans a call at compile time: sorts its arguments by register, decides what each register gets,
// and finds the first mistake. This is ordinary code over the tables, so it instantiates little.
namespace tilehal::inline TILEHAL_ABI::detail {

/// What a call does with its arguments.
enum class intent : std::uint8_t {
  write,
  write_from_zero,
  modify,
  set_bits,
  clear_bits,
  toggle_bits,
  set,  ///< changes a snapshot
  pack, ///< only builds a value, so it may name read-only fields
  poll,
};

constexpr bool changes_bits(intent call) {
  return call == intent::set_bits || call == intent::clear_bits || call == intent::toggle_bits;
}

/// What the compiler knows about one argument of a call.
struct argument {
  std::uint32_t node;   ///< the register's row
  std::uint64_t offset; ///< the register's offset in its scope
  std::uint32_t field;  ///< the field's row
  std::uint32_t position;
  bool in_scope;
  bool only_compared; ///< its value is an enumerator that may be read but not written
  bool runs_on;       ///< its index also picks the register
  bool picks_bits;    ///< its value says which of the field's bits the call changes

  [[nodiscard]] constexpr bool shares_register(const argument& other) const {
    return node == other.node && offset == other.offset;
  }
  /// Whether the bits that it names are known only at run time.
  [[nodiscard]] constexpr bool has_run_time_mask() const {
    return position == any_element || picks_bits;
  }
};

/// How one register is changed.
enum class change_kind : std::uint8_t {
  plain,    ///< `fill | bits`
  keeping,  ///< `(value read & keep) | fill | bits`
  toggling, ///< `((value read & keep) | fill) ^ bits`
  alias,    ///< the named bits as ones, at an alias's offset
};

/// What a call does to one register.
struct register_step {
  std::uint32_t node = 0;
  std::uint64_t offset = 0;
  register_shape shape{};
  change_kind kind = change_kind::plain;
  register_bits keep{};
  register_bits fill{};
  bool runs_on = false;
};

/// A mistake, and where it lies.
struct finding {
  mistake kind = mistake::none;
  unsigned argument = 0;
  bool in_register = false;   ///< it concerns the argument's register, and not its field
  register_bits in_the_way{}; ///< the bits of that register that cause it
};

/// The plan for a call of `Count` arguments.
template <unsigned Count> struct call_plan {
  finding found{};
  register_step steps[Count]{};
  unsigned registers = 0;
  bool one_store = true;    ///< the call is exactly one bus access, a store
  bool may_overlap = false; ///< two of its indices could pick one element
};

/// Why `set_bits`, `clear_bits` and `toggle_bits` refuse a field that is otherwise writable, or
/// `none`.
constexpr mistake mistake_in_bits(const field_spec& field, const argument& given) {
  if (field.access.on_write != write_effect::stores &&
      (spared_by_zero(field.access) || spared_by_one(field.access)))
    return mistake::bits_of_a_flag;
  // Minus-one and signed fields are allowed. A field that limits its values is refused, because
  // changing single bits could give any value.
  if (!field.access.readable || field.access.on_write != write_effect::stores ||
      field.access.once || (field.limit != write_limit::none && field.bits != 1) ||
      has_range(field.limit))
    return mistake::bits_not_plain;
  return mistake_if(given.picks_bits && field.bits == 1, mistake::bits_of_one_bit);
}

/// Returns the mistake, if any, in reading just one field of `reg`.
constexpr mistake mistake_in_read(const layout_spec& layout, const node_spec& reg,
                                  const field_spec& field) {
  if (!field.access.readable)
    return mistake::write_only;
  bool has_effect = false;
  std::uint32_t named = 0;
  for (std::uint32_t i = reg.first_field; i < reg.first_field + reg.fields; ++i) {
    has_effect = has_effect || layout.fields[i].access.on_read != read_effect::none;
    named += layout.fields[i].reserved ? 0 : layout.fields[i].array.instances();
  }
  return mistake_if(has_effect && named > 1, mistake::needs_snapshot);
}

/// Returns the mistake, if any, in `all[index]`, given the arguments before it.
constexpr mistake mistake_in_argument(intent call, const layout_spec& layout, const argument* all,
                                      unsigned index) {
  const argument& given = all[index];
  if (given.runs_on && (call == intent::set || call == intent::pack))
    return mistake::several_registers;
  if (!given.in_scope)
    return call >= intent::set && index != 0 ? mistake::several_registers : mistake::other_scope;
  const field_spec& field = layout.fields[given.field];
  for (unsigned before = 0; before < index; ++before) {
    const argument& earlier = all[before];
    if (call >= intent::set && (!given.shares_register(earlier) || given.runs_on))
      return mistake::several_registers;
    if (!given.shares_register(earlier))
      continue;
    if (!given.shares_register(all[index - 1]))
      return mistake::apart;
    if (given.position != any_element && earlier.position != any_element &&
        (mask_of(field, given.position) &
         mask_of(layout.fields[earlier.field], earlier.position)) != register_bits{})
      return mistake::twice;
  }
  if (call == intent::poll)
    return mistake_in_read(layout, layout.nodes[given.node], field);
  if (call == intent::pack)
    return mistake::none;
  return first_mistake(as_mistake(problem_of_naming(field)),
                       mistake_if(given.only_compared, mistake::only_read_enumerator),
                       changes_bits(call) ? mistake_in_bits(field, given) : mistake::none);
}

/// The offset of the set, clear or toggle alias that this call can use, or 0 if there is none.
constexpr std::uint64_t alias_for(intent call, const layout_spec& layout, const node_spec& reg) {
  const std::uint64_t offset = call == intent::set_bits      ? layout.aliases.set
                               : call == intent::clear_bits  ? layout.aliases.clear
                               : call == intent::toggle_bits ? layout.aliases.toggle
                                                             : 0;
  // An `always` field, such as a key, must be in every store. An alias would set, clear or toggle
  // its bits instead, so none is used if that value is not 0.
  return offset != 0 && classify_bits(layout, reg).always_value == register_bits{} ? offset : 0;
}

constexpr write_plan plan_for(intent call, const layout_spec& layout, const node_spec& reg,
                              const register_bits& named) {
  switch (call) {
    case intent::write:
    case intent::pack: return plan_write(layout, reg, named);
    case intent::write_from_zero: return plan_write_from_zero(layout, reg, named);
    case intent::modify:
    case intent::set_bits:
    case intent::clear_bits: return plan_modify(layout, reg, named);
    case intent::toggle_bits: return plan_modify(layout, reg, {});
    case intent::set:
    case intent::poll: break;
  }
  return {};
}

/// Turns a write plan's problem, if it has one, into a mistake. `first` is the index of the call's
/// first argument for this register.
constexpr finding finding_in(const write_plan& plan, const layout_spec& layout,
                             const node_spec& reg, unsigned first) {
  if (plan.varying != register_bits{})
    return {mistake::depends_on_member, first, true, plan.varying};
  if (plan.problem == write_problem::no_harmless_value)
    if (const register_bits unknown = classify_bits(layout, reg).unknown;
        unknown != register_bits{})
      return {mistake::unknown_effect, first, true, unknown};
  return {as_mistake(plan.problem), first, true, plan.in_the_way};
}

/// Plans the step for the `count` arguments from `all[first]` on, which share one register.
constexpr finding plan_step(register_step& step, intent call, const layout_spec& layout,
                            const argument* all, unsigned first, unsigned count) {
  const argument& leader = all[first];
  const node_spec& reg = layout.nodes[leader.node];
  const std::uint64_t alias = alias_for(call, layout, reg);
  step = {.node = leader.node,
          .offset = leader.offset,
          .shape = shape_of(reg, leader.offset + alias),
          .kind = change_kind::alias};
  register_bits named;
  for (unsigned i = first; i < first + count; ++i) {
    step.runs_on = step.runs_on || all[i].runs_on;
    if (!all[i].has_run_time_mask())
      named |= mask_of(layout.fields[all[i].field], all[i].position);
  }
  if (alias != 0)
    return {};
  const write_plan plan = plan_for(call, layout, reg, named);
  step.keep = plan.keep;
  step.fill = plan.fill;
  step.kind = !plan.reads                   ? change_kind::plain
              : call == intent::toggle_bits ? change_kind::toggling
                                            : change_kind::keeping;
  return finding_in(plan, layout, reg, first);
}

/// Whether two arguments could name the same bits, which only their indices can tell.
constexpr bool may_overlap(const layout_spec& layout, const argument& a, const argument& b) {
  return a.shares_register(b) && (a.position == any_element || b.position == any_element) &&
         (mask_of(layout.fields[a.field], a.position) &
          mask_of(layout.fields[b.field], b.position)) != register_bits{};
}

template <unsigned Count>
consteval call_plan<Count> plan_call(intent call, const layout_spec& layout,
                                     const argument (&all)[Count]) {
  call_plan<Count> plan;
  for (unsigned i = 0; i < Count; ++i) {
    if (const mistake kind = mistake_in_argument(call, layout, all, i); kind != mistake::none) {
      plan.found = {kind, i};
      return plan;
    }
    for (unsigned before = 0; before < i && !changes_bits(call); ++before)
      plan.may_overlap = plan.may_overlap || may_overlap(layout, all[before], all[i]);
  }
  for (unsigned first = 0, count = 0; first < Count; first += count) {
    for (count = 1; first + count < Count && all[first].shares_register(all[first + count]);)
      ++count;
    register_step& step = plan.steps[plan.registers++];
    plan.found = plan_step(step, call, layout, all, first, count);
    if (plan.found.kind != mistake::none)
      return plan;
    plan.one_store = plan.one_store && first == 0 && step.shape.words == 1 &&
                     (step.kind == change_kind::plain || step.kind == change_kind::alias) &&
                     (!step.runs_on || count == 1);
  }
  return plan;
}

/// Appends the names of the fields of `reg` that have a bit in `bits`: ".A", or ".{A, B}".
constexpr void append_fields(text_sink auto& out, const layout_spec& layout, const node_spec& reg,
                             const register_bits& bits) {
  fixed_text<240> names;
  unsigned count = 0;
  register_bits nameless = bits;
  for (int pass = 0; pass < 2; ++pass) // fields that have a C++ name come first
    for (std::uint32_t i = reg.first_field; i < reg.first_field + reg.fields; ++i) {
      const field_spec& field = layout.fields[i];
      for (std::uint32_t position = 0; position < field.array.instances(); ++position)
        if (const register_bits mask = mask_of(field, position);
            field.reserved == (pass == 1) && *field.name != '\0' &&
            (mask & nameless) != register_bits{}) {
          append_text(names, count++ == 0 ? "" : ", ");
          append_element_name(names, field.name, field.array, position);
          nameless &= ~mask;
        }
    }
  if (nameless.words[0] != 0) {
    append_text(names, count++ == 0 ? "bits 0x" : ", bits 0x");
    append_number(names, nameless.words[0], 16);
  }
  append_text(out, count == 0 ? "" : count == 1 ? "." : ".{");
  append_text(out, names.c_str());
  append_text(out, count > 1 ? "}" : "");
}

/// The plan for a call with the arguments `First, Rest...`, on a handle whose scope is `Scope`. Its
/// `append` writes the name of the register or field at fault, for the error message.
template <intent Intent, class Scope, class First, class... Rest> struct call {
  using place = typename First::field::place;
  using word = value_word<place>;

  template <class One> static consteval argument argument_for() {
    using field = typename One::field;
    using its_scope = typename field::place::scope;
    return {field::place::index, field::place::offset, field::index, field::position,
            reaches<Scope, its_scope> && std::is_same_v<its_scope, typename place::scope>,
            field::only_compared, field::runs_on, requires {One::picks_bits;
  }
};
}

static constexpr intent purpose = Intent;
static constexpr call_plan<1 + sizeof...(Rest)> plan =
    plan_call(Intent, place::tables::layout, {argument_for<First>(), argument_for<Rest>()...});
static constexpr mistake kind = plan.found.kind;

// The first step's constants. Most calls have no other.
static constexpr register_shape shape = plan.steps[0].shape;
static constexpr bool reads = plan.steps[0].kind == change_kind::keeping;
static constexpr word keep = static_cast<word>(plan.steps[0].keep);
static constexpr word fill = static_cast<word>(plan.steps[0].fill);

/// Whether those constants and the arguments' bits are all that the call needs.
static constexpr bool is_simple =
    kind == mistake::none && plan.registers == 1 && !plan.may_overlap && !plan.steps[0].runs_on &&
    requires(First first, Rest... rest) { (first.bits | ... | rest.bits); };

static constexpr void append(text_sink auto& out) {
  unsigned index = 0;
  append_culprit<typename First::field>(out, index++);
  (append_culprit<typename Rest::field>(out, index++), ...);
}

private:
template <class Field> static constexpr void append_culprit(text_sink auto& out, unsigned index) {
  if (index != plan.found.argument)
    return;
  if (!plan.found.in_register)
    return Field::append(out);
  place_name<typename Field::named_place>::append(out);
  append_fields(out, Field::place::tables::layout, Field::place::node, plan.found.in_the_way);
}
}
;

/// Stops the compiler if `Call` has a mistake.
template <class Call> using call_check = refusal<Call::kind, Call>;
}
