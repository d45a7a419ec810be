#include "bringup/assignments.hpp"

#include "bringup/field_value.hpp"
#include "bringup/reading.hpp"
#include "bringup/refusal.hpp"
#include "support/failure.hpp"
#include "support/typed_number.hpp"

#include <tilehal/access/write_plan.hpp>
#include <tilehal/core/derive_facts.hpp>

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

/// The masks from which the library plans every store to the register at `site`.
tilehal::detail::register_masks<register_bits> masks_at(const register_site& site) {
  return tilehal::detail::masks_of(site.module->layout, *site.node);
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
      require_none(mistake::locked, device, write.found, each.mask());
  const auto bits = masks_at(site);
  if (bits.read_only)
    require_none(mistake::read_only, device, write.found, {});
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
  require_none(tilehal::detail::mistake_in_writing(*field.spec), device, target, field.mask());
  add_bits(write, field.mask(),
           bits_for(field, stored_value(target.site.module->layout, *field.spec, word,
                                        device.radix(), subject)),
           subject);
}

/// Adds the bits to set, clear or toggle. `word` is their mask; if it is empty, they are all the
/// bits of `target`.
void pick_bits(planned_write& write, const catalog& device, const match& target,
               const std::string& word, intent call) {
  const std::vector<decoded_field> fields = device.fields_asked(target);
  const bool whole = target.fields.empty();
  const unsigned bits = whole ? target.site.node->width : fields.at(0).spec->bits;
  if (target.site.alias != tilehal::alias_kind::none)
    refuse(target.name(), "that is the address of an alias; name the register itself");
  const register_bits given = word.empty() ? register_bits::mask(0, bits)
                                           : number_of_width(device, word, bits, target.name());
  const register_bits mask = whole ? given : bits_for(fields.at(0), given);
  const auto masks = masks_at(target.site);
  require_none(masks.suspects != 0 ? mistake::suspect : mistake::none, device, target,
               masks.suspects);
  register_bits described;
  for (const decoded_field& each : fields) {
    described |= each.mask();
    // A set or clear register also reaches bits that no plain store could change.
    if ((each.mask() & mask & ~route_for(call, masks).bits) != 0)
      require_none(either(tilehal::detail::mistake_in_writing(*each.spec),
                          tilehal::detail::mistake_in_bits(*each.spec)),
                   device, target, each.mask());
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

/// Moves `site` to the twin or the alias, `distance` away, that does what `call` does.
void follow_route(register_site& site, const catalog& device, intent call, std::uint64_t distance) {
  using enum tilehal::alias_kind;
  const tilehal::node_spec& reg = *site.node;
  const std::uint32_t twin = (call == intent::set_bits     ? reg.set
                              : call == intent::clear_bits ? reg.clear
                                                           : reg.toggle)
                                 .twin;
  site.address += distance;
  if (twin != 0) {
    for (const register_site& each : device.map().views_at(site.address))
      if (each.node == &site.module->layout.nodes[twin - 1])
        site = each;
  } else if (distance != 0) {
    site.alias = call == intent::set_bits ? set : call == intent::clear_bits ? clear : toggle;
  }
}

/// Whether `problem` says that the read which would keep a register's other bits cannot be made.
bool forbids_read(mistake problem) {
  return problem == mistake::read_has_effect || problem == mistake::read_is_suspect ||
         problem == mistake::kept_bit_unreadable;
}

/// Adds what the library stores in the bits that the user did not name.
void complete(planned_write& write, const catalog& device, intent call) {
  if (write.named == ~register_bits{} && !changes_bits(call)) // a whole value
    return;
  register_site& site = write.found.site;
  const auto masks = masks_at(site);
  auto plan = plan_store(call, masks, write.named, write.named);
  const auto disturbs_alternate = [&] {
    return plan.problem == mistake::none && plan.reads() &&
           read_disturbs_alternate(device, write.found);
  };
  if (call == intent::modify && (forbids_read(plan.problem) || disturbs_alternate()) &&
      (masks.settings & ~write.named) == 0) {
    // No field is left to name. Bits that belong to none take their reset value, as in C.
    const register_bits described = tilehal::detail::bits_where(
        site.module->layout, *site.node, [](const tilehal::field_spec&) { return true; });
    if ((masks.reserved & described & ~write.named) != 0)
      refuse(write.found.name(),
             "it has reserved or locked bits, and no harmless read to keep them "
             "by; reset them with --no-read");
    plan = plan_store(intent::write, masks, write.named, write.named);
  }
  require_none(plan.problem, device, write.found, plan.in_the_way);
  if (disturbs_alternate())
    refuse(write.found.name(), "a read may have a side effect on another register at its address; "
                               "choose this one with --mode, or assign its fields with --no-read");
  if (plan.kind == tilehal::detail::store_kind::alias) {
    follow_route(site, device, call, plan.route.distance);
    write.value = write.named;
    return;
  }
  write.value |= plan.fill | (write.named & plan.ones);
  write.toggled = call == intent::toggle_bits ? write.named : 0;
  write.keep = plan.keep & register_bits::mask(0, access_bits(site));
  write.reads = plan.reads();
}

/// Throws if two of `writes` reach one address, since the later could undo the earlier.
void require_apart(const std::vector<planned_write>& writes) {
  std::map<std::uint64_t, const match*> owners;
  for (const planned_write& each : writes)
    each.found.tiles.for_each([&](tilehal::coord tile) {
      const register_site site = each.found.on(tile);
      for (unsigned byte = 0; byte < access_bytes(site); ++byte) {
        const match& owner =
            *owners.try_emplace(site.address + each.offset + byte, &each.found).first->second;
        if (&owner != &each.found)
          refuse(
              each.found.name(),
              owner.site.node == site.node
                  ? "one register's assignments must be next to each other, and for the same tiles"
                  : fmt::format("it shares an address with {}, so one store could undo the other; "
                                "use one name, or two commands",
                                owner.name()));
      }
    });
}

}

std::vector<planned_write> plan_writes(const catalog& device, const std::vector<std::string>& words,
                                       write_mode mode) {
  const intent call = intent_of(mode);
  std::vector<planned_write> writes;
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
    if (writes.empty() || !is_same(writes.back()))
      writes.push_back({target, offset});
    if (changes_bits(call))
      pick_bits(writes.back(), device, target, value, call);
    else
      assign(writes.back(), device, target, value);
  }
  require_apart(writes);
  for (planned_write& each : writes)
    complete(each, device, call);
  return writes;
}

}
