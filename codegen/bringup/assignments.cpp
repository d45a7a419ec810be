#include "bringup/assignments.hpp"

#include "bringup/field_value.hpp"
#include "support/failure.hpp"
#include "support/typed_number.hpp"

#include <tilehal/access/write_plan.hpp>
#include <tilehal/core/derive_facts.hpp>

#include <tilehal/core/refusal_text.hpp>

#include <fmt/format.h>

#include <map>

namespace codegen::bringup {
namespace {

using tilehal::detail::intent;
using tilehal::detail::mistake;

intent intent_of(write_mode mode) {
  switch (mode) {
    case write_mode::write: return intent::write;
    case write_mode::write_from_zero: return intent::write_from_zero;
    case write_mode::set_bits: return intent::set_bits;
    case write_mode::clear_bits: return intent::clear_bits;
    case write_mode::toggle_bits: return intent::toggle_bits;
    case write_mode::modify: break;
  }
  return intent::modify;
}

/// Throws the message for `problem`, unless it is `none`. `cause` is the field at fault, or null.
void require_none(mistake problem, const match& target, const std::string& subject,
                  const tilehal::field_spec* cause) {
  constexpr const char* advice = "; name that field too, or reset the others with --no-read";
  const std::string culprit = cause != nullptr ? cause->name : "";
  if ((problem == mistake::locked || problem == mistake::unknown_effect) && cause != nullptr &&
      cause->access.on_write == tilehal::write_effect::unknown) {
    const std::string path = target.name() + (culprit.empty() ? "" : '.' + culprit);
    refuse(subject, fmt::format("the description does not say what a write does to {0}; an overlay "
                                "can, such as with 'set {0} w1c'",
                                path));
  }
  switch (problem) {
    case mistake::none: return;
    case mistake::read_only: refuse(subject, "it is read-only");
    case mistake::locked:
      refuse(subject, "it is reserved, or locked because its description is defective");
    case mistake::only_as_read: refuse(subject, "it may only be written as it was read");
    case mistake::read_has_effect:
      refuse(subject, fmt::format("keeping its other fields takes a read, which has a side effect "
                                  "on {}; name them all, or reset them with --no-read",
                                  culprit));
    case mistake::kept_bit_unreadable:
      refuse(subject,
             culprit.empty()
                 ? "it cannot be read, so its other bits cannot be kept; use --no-read"
                 : fmt::format("{} cannot be read, so it cannot be kept{}", culprit, advice));
    case mistake::no_harmless_value:
      refuse(subject, fmt::format("any write changes {}{}", culprit, advice));
    default: refuse(subject, tilehal::detail::message_of(problem));
  }
}

void add_bits(planned_write& write, const register_bits& mask, const register_bits& bits,
              const std::string& subject) {
  if ((write.named & mask) != register_bits{})
    refuse(subject, "its bits are given twice");
  write.named |= mask;
  write.value |= bits;
}

register_bits number_of_width(const catalog& device, const std::string& word, unsigned bits,
                              const std::string& subject) {
  const std::optional<register_bits> value = typed_number(word, device.radix());
  if (!value || !tilehal::description::fits(*value, bits))
    refuse(subject, fmt::format("'{}' is no number of at most {} bits", word, bits));
  return *value;
}

/// Stores a register's whole value as it is, like the library's `unsafe_write`. The value must
/// still include that of any `always` field, unless the store goes to an alias.
void assign_whole(planned_write& write, const catalog& device, const std::string& word) {
  const register_site& site = write.found.site;
  const std::string subject = write.found.name();
  for (const decoded_field& each : device.fields_of(site))
    if (each.spec->locked)
      require_none(mistake::locked, write.found, subject, each.spec);
  const auto bits = tilehal::detail::masks_of(site.module->layout, *site.node);
  if (bits.read_only)
    require_none(mistake::read_only, write.found, subject, nullptr);
  const register_bits value = number_of_width(device, word, site.node->width, subject);
  if (site.alias == tilehal::alias_kind::none && (value & bits.always) != bits.always_value)
    refuse(subject, fmt::format("every store has {} in the bits {}; did you mean {}?",
                                tilehal::to_hex(bits.always_value), tilehal::to_hex(bits.always),
                                tilehal::to_hex((value & ~bits.always) | bits.always_value)));
  add_bits(write, ~register_bits{}, value, subject);
}

std::string subject_of(const match& target, const decoded_field& field) {
  return target.name() + (field.name.empty() ? "" : '.' + field.name);
}

void assign(planned_write& write, const catalog& device, const match& target,
            const std::string& word) {
  const std::vector<decoded_field> fields = device.fields_asked(target);
  if (target.fields.empty() &&
      (!fields.at(0).name.empty() || target.site.alias != tilehal::alias_kind::none))
    return assign_whole(write, device, word);
  const decoded_field& field = fields.at(0);
  const std::string subject = subject_of(target, field);
  require_none(tilehal::detail::mistake_in_writing(*field.spec), target, subject, field.spec);
  add_bits(write, field.mask(),
           bits_for(field, stored_value(target.site.module->layout, *field.spec, word,
                                        device.radix(), subject)),
           subject);
}

/// Adds the bits to set, clear or toggle. `word` is their mask; if it is empty, they are all the
/// bits of `target`.
void pick_bits(planned_write& write, const catalog& device, const match& target,
               const std::string& word) {
  const std::vector<decoded_field> fields = device.fields_asked(target);
  const bool whole = target.fields.empty();
  const unsigned bits = whole ? target.site.node->width : fields.at(0).spec->bits;
  if (target.site.alias != tilehal::alias_kind::none)
    refuse(target.name(), "that is the address of an alias; name the register itself");
  const register_bits given = word.empty() ? register_bits::mask(0, bits)
                                           : number_of_width(device, word, bits, target.name());
  const register_bits mask = whole ? given : bits_for(fields.at(0), given);
  register_bits described;
  for (const decoded_field& each : fields) {
    if ((each.mask() & mask) == register_bits{})
      continue;
    described |= each.mask();
    require_none(tilehal::detail::mistake_in_writing(*each.spec), target, subject_of(target, each),
                 each.spec);
    if (tilehal::detail::mistake_in_bits(*each.spec) != tilehal::detail::mistake::none)
      refuse(subject_of(target, each),
             "only a plain read-write field can be set, cleared or toggled; assign it a value");
  }
  if ((mask & ~described) != register_bits{})
    refuse(target.name(), "no field has the bits " + tilehal::to_hex(mask & ~described));
  add_bits(write, mask, {}, target.name());
}

struct assignment {
  std::string name, value;
};

/// The register that `word` names. Several may share an address, each with its own rules, so an
/// address must leave no doubt. A whole value obeys no rules, and needs only the right width.
match register_to_write(const catalog& device, const std::string& word, bool whole_value) {
  match found = device.find_one(word, true);
  if (device.address_in(word) && !device.map().is_assumed(found.site))
    device.find(word).for_each([&](const match& other) {
      if (other.site.node != found.site.node && other.offset == found.offset &&
          other.site.allows(true) &&
          (!whole_value || other.site.node->word_bits != found.site.node->word_bits))
        refuse(word, fmt::format("that is both {} and {}; name one, or choose with --mode",
                                 found.name(), other.name()));
    });
  return found;
}

/// Returns `word` unchanged, unless it is an address: then returns the name of the register there.
std::string as_name(const catalog& device, const std::string& word) {
  if (!device.address_in(word))
    return word;
  const match found = register_to_write(device, word, false);
  if (found.site.alias != tilehal::alias_kind::none)
    refuse(word, "an alias takes a whole value; for fields, use --set, --clear or --toggle");
  return word_name(found.site, found.site.address + found.access_offset());
}

/// Groups `words` into assignments. A name or address with no `=` is followed either by its value,
/// or by assignments to its fields: "CTRL 0x21", "CTRL Enable=1".
std::vector<assignment> assignments_in(const catalog& device,
                                       const std::vector<std::string>& words) {
  std::vector<assignment> all;
  std::string scope;
  bool pending = false;
  for (const std::string& word : words) {
    const std::size_t equals = word.rfind('=');
    if (equals != word.npos) {
      const std::string name = word.substr(0, equals);
      const bool in_scope = !scope.empty() && name.find('.') == name.npos;
      if (pending && !in_scope)
        break;
      all.push_back({in_scope ? fmt::format("{}.{}", as_name(device, scope), name) : name,
                     word.substr(equals + 1)});
    } else if (pending) {
      all.push_back({std::exchange(scope, ""), word});
    } else {
      scope = word;
    }
    pending = equals == word.npos && !pending;
  }
  if (pending)
    throw usage_error{"'" + scope + "' has no value: give FIELD=VALUE after it, or a value"};
  return all;
}

/// Groups the words of --set, --clear or --toggle. Plain names that follow a register with fields
/// are taken as its fields: "CTRL Enable Parity".
std::vector<assignment> picks_in(const catalog& device, const std::vector<std::string>& words) {
  std::vector<assignment> all;
  std::string scope;
  bool pending = false;
  for (const std::string& word : words) {
    const std::size_t equals = word.rfind('=');
    std::string name = word.substr(0, equals);
    const bool in_scope = !scope.empty() && name.find('.') == name.npos && !device.address_in(name);
    if (pending && !in_scope)
      break;
    if (in_scope)
      name = fmt::format("{}.{}", as_name(device, scope), name);
    if (equals + 1 == word.size())
      throw usage_error{"'" + word + "' has no mask after its '='"};
    const match found = device.find_one(name, true);
    pending = equals == word.npos && found.fields.empty() &&
              !device.fields_of(found.site).at(0).name.empty();
    if (pending)
      scope = name;
    else
      all.push_back({name, equals == word.npos ? "" : word.substr(equals + 1)});
  }
  if (pending)
    throw usage_error{"'" + scope + "' has no bits: give fields after it, or '=' and a mask"};
  return all;
}

void complete(planned_write& write, intent call) {
  if (write.named == ~register_bits{} && !changes_bits(call)) // a whole value
    return;
  register_site& site = write.found.site;
  const tilehal::layout_spec& layout = site.module->layout;
  const auto plan =
      plan_store(call, tilehal::detail::masks_of(layout, *site.node), write.named, write.named);
  const tilehal::field_spec* culprit = nullptr;
  for (std::uint32_t i = 0; i < site.node->fields; ++i)
    if (const tilehal::field_spec& each = layout.fields[site.node->first_field + i];
        (mask_of(each) & plan.in_the_way) != 0)
      culprit = &each;
  require_none(plan.problem, write.found, write.found.name(), culprit);
  if (plan.kind == tilehal::detail::store_kind::alias) {
    using enum tilehal::alias_kind;
    site.address += plan.route.distance;
    site.alias = call == intent::set_bits ? set : call == intent::clear_bits ? clear : toggle;
    write.value = write.named;
    return;
  }
  write.value |= plan.fill | (call == intent::set_bits ? write.named : 0);
  write.toggled = call == intent::toggle_bits ? write.named : 0;
  write.keep = plan.keep & register_bits::mask(0, access_bits(site));
  write.reads = plan.reads();
}

}

std::vector<planned_write> plan_writes(const catalog& device, const std::vector<std::string>& words,
                                       write_mode mode) {
  const intent call = intent_of(mode);
  std::vector<planned_write> writes;
  std::multimap<std::uint64_t, std::size_t> by_address; // the index of each write
  for (const auto& [name, value] :
       (changes_bits(call) ? picks_in : assignments_in)(device, words)) {
    const match target = register_to_write(device, name, !changes_bits(call));
    if (!target.spelt_out)
      refuse(name, "write takes the name of a register or field, not a pattern or a module");
    const std::uint64_t offset = target.access_offset();
    const auto is_same = [&](const planned_write& each) {
      return each.found.site.address + each.offset == target.site.address + offset &&
             each.found.site.node == target.site.node && each.found.tiles == target.tiles;
    };
    if (writes.empty() || !is_same(writes.back())) {
      const auto [first, last] = by_address.equal_range(target.site.address + offset);
      if (std::any_of(first, last, [&](const auto& each) { return is_same(writes[each.second]); }))
        refuse(target.name(), "one register's assignments must be next to each other");
      by_address.emplace(target.site.address + offset, writes.size());
      writes.push_back({target, offset});
    }
    (changes_bits(call) ? pick_bits : assign)(writes.back(), device, target, value);
  }
  for (planned_write& each : writes)
    complete(each, call);
  return writes;
}

}
