#include "overlay/rule.hpp"

#include "support/field_reset.hpp"
#include "support/msb0.hpp"
#include "support/overlay_path.hpp"

#include <tilehal/description/regs/options.hpp>
#include <tilehal/description/twins.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <optional>

namespace codegen::overlay {
namespace {

using tilehal::access_kind;
using tilehal::register_bits;
using tilehal::write_limit;

/// Makes a suspect an ordinary field, once a rule has said in another way what stores give it.
void end_suspicion(access_kind& kind) {
  if (kind.on_write == tilehal::write_effect::suspect)
    kind.on_write = tilehal::write_effect::stores;
}

/// The options of a `set` or `add` rule.
struct changes {
  field given{};     ///< a field's switches, limit and enumerators, and any part's options
  member switches{}; ///< the on/off options that only a register has
  tilehal::alias_offsets aliases{};
  access_reader access{};
  bool has_bits = false;
  std::optional<register_bits> reset{}, reset_unknown{};
  std::optional<std::uint64_t> offset{}, stride{}, window{};
  std::optional<std::uint32_t> width{}, access_width{};

  template <class T>
  static bool read(line_words& words, std::string_view key, std::optional<T>& to) {
    T number{};
    if (!read_number(words, key, number))
      return false;
    to = number;
    return true;
  }

  bool read_option(line_words& words) {
    if (words.accept("bits")) {
      read_bits(words, given);
      has_bits = true;
    } else if (words.accept(open_choice)) {
      words.error("replace ", open_choice,
                  " with what the manual says of these bits: w1c if writing 1 clears, w0c if "
                  "writing 0 does, w1s if 1 sets, w1t if 1 toggles, or rw if they hold a value");
    } else if (words.accept("reset")) {
      reset = words.wide_number("a reset value");
    } else if (words.accept("reset-unknown")) {
      reset_unknown = words.wide_number("a mask");
    } else {
      return read(words, "at", offset) || read(words, "stride", stride) ||
             read(words, "window", window) || read(words, "width", width) ||
             read(words, "access-width", access_width) || access.read(words) ||
             read_field_option(words, given) || read_aliases(words, aliases) ||
             read_register_option(words, switches);
    }
    return true;
  }

  [[nodiscard]] bool has_access() const {
    return access.stated() || access.plain_read || access.basis != evidence::stated;
  }

  [[nodiscard]] bool has_aliases() const { return aliases != tilehal::alias_offsets{}; }
  [[nodiscard]] bool has_bus_option() const {
    return switches.big_endian || switches.word_addressed;
  }

  /// Whether every option is one that `part` can have. A register with no fields can be `signed`
  /// too, if `signs_registers`.
  [[nodiscard]] bool suits(const target& part, bool signs_registers = false) const {
    const bool signs_this = signs_registers && part.is_register() && part.in_member->fields.empty();
    const bool of_field = has_bits || given.minus_one || given.msb0 ||
                          (given.is_signed && !signs_this) || given.limit != write_limit::none ||
                          !given.shared_enum.empty() || !given.enumerators.empty() ||
                          given.run_length != 0;
    const bool of_register = width || access_width || window || reset_unknown || switches.counter ||
                             switches.high_first || switches.shadowed ||
                             switches.acts_as != tilehal::alias_kind::none;
    const bool of_either = has_access() || reset || given.locked;
    const bool is_array = part.array() != nullptr && part.array()->count != 0;
    return (!of_field || part.is_field()) && (!of_register || part.is_register()) &&
           (!of_either || part.is_field() || part.is_register()) && (!offset || part.is_member()) &&
           (!stride || is_array) && (!given.alternate || part.in_enumerator == nullptr) &&
           (!has_aliases() || part.is_module()) && (!has_bus_option() || part.in_field == nullptr);
  }

  /// With rw, ro or wo the words replace the access. Without, they add to it.
  void apply_access(access_kind& kind, evidence& basis) const {
    const access_kind& stated = access.access;
    if (!has_access())
      return;
    basis = access.basis;
    if (access.has_direction) {
      // Only a word about reads settles `rsuspect`.
      const bool read_is_suspect = kind.on_read == tilehal::read_effect::suspect && stated.readable;
      kind = stated;
      kind.on_read = read_is_suspect ? tilehal::read_effect::suspect : kind.on_read;
    }
    if (stated.single_pulse && stated.on_write == tilehal::write_effect::stores)
      end_suspicion(kind);
    if (!access.has_direction && stated.on_write != tilehal::write_effect::stores) {
      kind.on_write = stated.on_write;
      kind.writable = true;
    }
    if (stated.on_read != tilehal::read_effect::none || access.plain_read)
      kind.on_read = stated.on_read;
    kind.once = kind.once || stated.once;
    kind.single_pulse = kind.single_pulse || stated.single_pulse;
  }

  void apply_to(member& reg) const {
    reg.array.stride = stride.value_or(reg.array.stride);
    reg.window = window.value_or(reg.window);
    reg.width = width.value_or(reg.width);
    reg.access_width = access_width.value_or(reg.access_width);
    reg.reset = reset.value_or(reg.reset);
    reg.reset_unknown = reset_unknown.value_or(reset ? register_bits{} : reg.reset_unknown);
    reg.alternate = reg.alternate || given.alternate;
    reg.locked = reg.locked || given.locked;
    reg.is_signed = reg.is_signed || given.is_signed;
    reg.counter = reg.counter || switches.counter;
    reg.high_first = reg.high_first || switches.high_first;
    reg.shadowed = reg.shadowed || switches.shadowed;
    apply_access(reg.access, reg.access_evidence);
    // A write effect for a whole register does not make its read-only fields writable.
    const bool spare_read_only = !access.has_direction &&
                                 access.access.on_write != tilehal::write_effect::stores &&
                                 std::ranges::any_of(reg.fields, [](const field& each) {
                                   return each.access.writable && !edited_device::is_removed(each);
                                 });
    for (field& each : reg.fields) {
      const access_kind before = each.access;
      apply_access(each.access, each.access_evidence);
      if (spare_read_only && !before.writable) {
        each.access.writable = false;
        each.access.on_write = before.on_write;
      }
    }
  }

  void apply_to(field& part) const {
    if (has_bits) {
      part.lsb = given.lsb;
      part.bits = given.bits;
      part.msb0 = false; // the new bits are given from the most significant down
    }
    if (given.limit != write_limit::none) {
      part.limit = given.limit;
      part.minimum = given.minimum;
      part.maximum = given.maximum;
    }
    if (given.limit == write_limit::always)
      end_suspicion(part.access);
    part.array.stride = stride.value_or(part.array.stride);
    part.run_length = given.run_length != 0 ? given.run_length : part.run_length;
    part.minus_one = part.minus_one || given.minus_one;
    part.msb0 = part.msb0 || given.msb0;
    part.is_signed = part.is_signed || given.is_signed;
    part.alternate = part.alternate || given.alternate;
    part.locked = part.locked || given.locked;
    apply_access(part.access, part.access_evidence);
    if (!given.shared_enum.empty() || !given.enumerators.empty()) {
      part.shared_enum = given.shared_enum;
      part.enumerators = given.enumerators;
    }
  }
};

/// Why no store could carry the `always` value of `part`; empty if one can.
std::string_view problem_with_always(const field& part) {
  if (!part.access.writable)
    return "is read-only, so no store can carry its value; add rw or wo";
  return fits(part.minimum, part.bits) ? "" : "is too narrow for that value";
}

/// Makes `part` set, clear or toggle the register beside it that the rule names.
void make_twin(context& rule, const member& asked, const target& part) {
  const std::optional<std::string> name = rule.fill_stars(asked.acts_on, part);
  if (!name)
    return;
  member& twin = *part.in_member;
  std::vector<member>& neighbours = part.siblings(rule.edited);
  twin.acts_as = asked.acts_as;
  twin.acts_on = rule.chip.texts.keep(*name);
  for (const member* each : rule.edited.candidates(neighbours, *name))
    if (equal_ignoring_case(each->name, *name))
      twin.acts_on = each->name;
  give_twin_its_flags(twin, true);
  if (const std::string_view why = obstacle_to_acting(twin, neighbours); !why.empty())
    rule.refuse("bad-twin", shown(shown(refusal_of_twin(twin, why))));
}

/// `bits` ends a field's `msb0`. If the field stays in its place, its reset value must then lie
/// there unreversed.
void keep_reset_as_value(member& reg, const field& part, const changes& asked) {
  if (!part.msb0 || asked.given.msb0 || asked.given.lsb != part.lsb || part.array.count != 0)
    return;
  if (const auto bits = reset_of(reg, part.lsb, part.bits))
    static_cast<void>(set_field_reset(reg, part, in_field_order(part, *bits))); // it always fits
}

void apply_changes(context& rule, const changes& asked, const target& part) {
  item& named = part.named();
  named.summary = asked.given.summary.empty() ? named.summary : asked.given.summary;
  if (!asked.given.identifier.empty() && part.takes_identifier())
    named.identifier = asked.given.identifier;
  named.omitted = named.omitted || asked.given.omitted;
  if (part.is_module())
    part.in_module->alternate = part.in_module->alternate || asked.given.alternate;
  if (asked.has_aliases())
    rule.edited.owner_of(*part.in_module).aliases = asked.aliases;
  if (asked.has_bus_option())
    for_each_register(rule.edited, part, [&](member& reg) {
      reg.big_endian = reg.big_endian || asked.switches.big_endian;
      reg.word_addressed = reg.word_addressed || asked.switches.word_addressed;
    });
  if (asked.offset)
    part.in_member->offset = part.own_offset(*asked.offset);
  if (part.is_member())
    asked.apply_to(*part.in_member);
  if (asked.switches.acts_as != tilehal::alias_kind::none)
    make_twin(rule, asked.switches, part);
  if (part.is_field())
    asked.apply_to(*part.in_field);
  if (part.is_field() && asked.reset &&
      !set_field_reset(*part.in_member, *part.in_field, *asked.reset))
    rule.refuse("overlay-misfit", fmt::format("the reset value does not fit {}", named.name));
  if (asked.given.limit == write_limit::always)
    if (const std::string_view problem = problem_with_always(*part.in_field); !problem.empty())
      rule.refuse("overlay-misfit", fmt::format("{} {}", named.name, problem));
}

/// Reads the rest of a rule: its options, and the enumerators under it.
bool read_changes(context& rule, std::string_view keyword, changes& asked) {
  read_options(rule.words, asked.given, keyword, [&] { return asked.read_option(rule.words); });
  return rule.finish([&] { asked.given.enumerators.push_back(read_enumerator(rule.words)); });
}

}

void apply_set(context& rule) {
  changes asked;
  rule.read_path();
  const bool has_options = !rule.words.at_end();
  if (!read_changes(rule, "set", asked))
    return;
  if (!has_options && asked.given.enumerators.empty())
    return rule.refuse("syntax", "'set' needs options, or enumerators under it");
  const std::vector<target> parts = rule.targets(!asked.switches.acts_on.empty());
  rule.warn_of_unused_identifier(asked.given.identifier, parts);
  bool applied = parts.empty();
  const bool signs_registers = std::ranges::none_of(parts, &target::is_field);
  if (rule.path().size() == 1 && (asked.has_aliases() || asked.has_bus_option()))
    rule.note_sharing(parts);
  for (const target& each : parts)
    if (asked.suits(each, signs_registers)) {
      if (asked.has_bits)
        keep_reset_as_value(*each.in_member, *each.in_field, asked);
      apply_changes(rule, asked, each);
      applied = true;
    }
  if (!applied)
    rule.refuse("overlay-misfit", fmt::format("{} cannot take these options: they are for another "
                                              "kind of part",
                                              parts.front().named().name));
}

void apply_add(context& rule) {
  field added;
  changes asked;
  rule.read_path();
  read_name(rule.words, added, &added.array);
  if (!read_changes(rule, "add", asked))
    return;
  if (!asked.has_bits || (added.array.count != 0) != asked.stride.has_value())
    return rule.refuse("syntax", "'add' needs 'bits MSB:LSB', and 'stride N' for an array alone");
  std::vector<target> holders = rule.targets();
  if (std::erase_if(holders, std::not_fn(&target::is_register)) != 0 && holders.empty())
    return rule.refuse("overlay-misfit", "'add' gives a field to a register, and this is none");
  for (target each : holders) {
    member& reg = *each.in_member;
    if (find_named(reg.fields, added.name) != nullptr)
      return rule.refuse("overlay-misfit",
                         fmt::format("{} has a field {} already", reg.name, added.name));
    added.access = reg.access;
    added.access_evidence = reg.access_evidence;
    each = below(each, reg.fields.emplace_back(added));
    if (!asked.suits(each))
      return rule.refuse("overlay-misfit", "a field cannot take these options");
    apply_changes(rule, asked, each);
  }
}

}
