#include "diff/change_list.hpp"
#include "diff/pairing.hpp"
#include "diff/stores.hpp"
#include "support/field_elements.hpp"
#include "support/field_reset.hpp"
#include "support/regs_words.hpp"
#include "support/traits.hpp"

#include <tilehal/backend/lookup/hex.hpp>
#include <tilehal/description/merge.hpp>

namespace codegen::diff {
namespace {

using namespace tilehal::description;
using tilehal::register_bits;
using tilehal::to_hex;

std::string or_plain(const std::string& words) { return words.empty() ? "plain" : words; }

std::string reset_text(const std::optional<register_bits>& reset) {
  return reset ? to_hex(*reset) : "unknown";
}

std::string size_text(const member& reg) {
  std::string text = fmt::format("{} bits", reg.width);
  if (word_bits(reg) < reg.width || word_bits(reg) >= 2 * std::max(reg.width, 8u))
    text += fmt::format(" in {}-bit accesses", word_bits(reg));
  return reg.window == 0 ? text : text + fmt::format(", {:#x} bytes", reg.window);
}

/// Whether `after` allows all that `before` does, with the same effects. Every store names a
/// suspect, so settling it changes none, unless a state's name no longer suits the field.
bool only_gains(const field& before, const field& after) {
  tilehal::access_kind widened = before.access;
  using enum tilehal::write_effect;
  if (const auto effect = after.access.on_write;
      widened.on_write == suspect && effect != unknown &&
      (after.bits == 1 || (effect != one_toggles && effect != zero_toggles)))
    widened.on_write = effect;
  if (widened.on_read == tilehal::read_effect::suspect &&
      after.access.on_read == tilehal::read_effect::none)
    widened.on_read = after.access.on_read;
  widened.readable = widened.readable || after.access.readable;
  widened.writable = widened.writable || after.access.writable;
  return widened == after.access && (before.locked || !after.locked);
}

struct named_value {
  std::string name, cpp, value;
};

std::vector<named_value> values_of(const std::vector<enumerator>& enumerators) {
  std::vector<named_value> values;
  const std::vector<cpp_name> names = cpp_names(enumerators);
  for (std::size_t i = 0; i < enumerators.size(); ++i)
    if (const enumerator& each = enumerators[i]; !each.omitted)
      values.push_back({std::string{each.name}, names[i].whole,
                        regs::value_word(each) + (each.is_default ? " or any other" : "") +
                            usage_note(each.usage)});
  return values;
}

class register_comparison {
public:
  register_comparison(const device& old_chip, const member& before, const device& new_chip,
                      const member& after)
      : old_chip_{old_chip}, before_{before}, new_chip_{new_chip}, after_{after} {}

  std::vector<change> changes() {
    const part_changes whole{changes_, "register", ""};
    whole.compare(change_kind::resized, size_text(before_), size_text(after_));
    whole.compare(change_kind::encoding, or_plain(bus_traits(before_)),
                  or_plain(bus_traits(after_)));
    whole.compare(change_kind::access, or_plain(twin_traits(before_)),
                  or_plain(twin_traits(after_)),
                  before_.acts_as != after_.acts_as ||
                      identifier(before_.acts_on).view() != identifier(after_.acts_on).view());
    if (before_.fields.empty() && after_.fields.empty()) {
      const field old_sole = sole_field(before_), new_sole = sole_field(after_);
      compare_meaning(whole, old_sole, new_sole);
      compare_other_bits(whole, new_sole.access.writable);
    } else {
      // Drivers assign to a register with no fields directly, which breaks once it gains fields.
      if (before_.fields.empty())
        whole.compare(change_kind::encoding, "no fields", "fields");
      else
        whole.compare(change_kind::access, before_.locked ? "locked" : "not locked",
                      after_.locked ? "locked" : "not locked",
                      after_.locked && std::ranges::any_of(before_.fields, is_writable));
      compare_fields();
      compare_other_bits(whole, std::ranges::any_of(after_.fields, is_writable));
    }
    if (!any_breaks(changes_) && !are_the_same())
      compare_stores(whole, before_, after_);
    return std::move(changes_);
  }

private:
  static bool is_writable(const field& each) { return each.access.writable; }

  [[nodiscard]] bool are_the_same() const {
    return before_.reset_varies == after_.reset_varies && same_facts(before_, after_) &&
           std::ranges::equal(before_.fields, after_.fields, {}, &field::partial, &field::partial);
  }

  static std::vector<field_element> named_fields(const member& reg) {
    std::vector<field_element> fields = field_elements(reg);
    std::erase_if(fields, [](const field_element& each) {
      return each.cpp.empty() || each.source->is_derived;
    });
    return fields;
  }

  static std::string bits_text(const field_element& each) {
    return (each.source->bits == 1 ? "bit " : "bits ") +
           regs::bits_word(each.lsb, each.source->bits);
  }

  void compare_fields() {
    const std::vector<field_element> before = named_fields(before_), after = named_fields(after_);
    for (const auto& [was, is] : pair_up<field_element>(
             before, after, {&field_element::name, &field_element::cpp, bits_text})) {
      const field_element& either = is != nullptr ? *is : *was;
      const part_changes of_field{changes_, "field", '.' + either.name};
      if (was == nullptr || is == nullptr) {
        of_field.exists_only(is != nullptr, bits_text(either));
        continue;
      }
      const field &old_field = *was->source, &new_field = *is->source;
      of_field.compare_names(*was, *is);
      of_field.compare(was->lsb != is->lsb ? change_kind::moved : change_kind::resized,
                       bits_text(*was), bits_text(*is));
      if (was->lsb != is->lsb && old_field.bits != new_field.bits)
        of_field.compare(change_kind::resized, bits_text(*was), bits_text(*is));
      compare_meaning(of_field, old_field, new_field);
      compare_values(of_field, old_field, new_field);
      // `write` gives a field that it does not name its reset value.
      const register_bits all = register_bits::mask(0, new_field.bits);
      const bool stores_otherwise =
          new_field.access.writable && !spared_by_zero(new_field.access) &&
          !spared_by_one(new_field.access) &&
          (before_.reset >> was->lsb & register_bits::mask(0, old_field.bits)) !=
              (after_.reset >> is->lsb & all);
      of_field.compare(change_kind::reset, reset_text(reset_of(before_, was->lsb, old_field.bits)),
                       reset_text(reset_of(after_, is->lsb, new_field.bits)), stores_otherwise);
      compared_ |= register_bits::mask(was->lsb, old_field.bits) | all << is->lsb;
    }
  }

  static void compare_meaning(const part_changes& changes, const field& before,
                              const field& after) {
    changes.compare(change_kind::access, access_traits(before), access_traits(after),
                    !only_gains(before, after));
    changes.compare(change_kind::encoding, or_plain(value_traits(before)),
                    or_plain(value_traits(after)));
  }

  /// A field with enumerators is read as an enum, so gaining the first one changes its type.
  void compare_values(const part_changes& of_field, const field& before, const field& after) {
    const auto type_text = [](const device& chip, const field& each) -> std::string {
      if (std::ranges::all_of(enumerators_of(chip, each), &enumerator::omitted))
        return "a number";
      return each.shared_enum.empty() ? "an enum"
                                      : fmt::format("enum {}", identifier(each.shared_enum).view());
    };
    const std::string old_type = type_text(old_chip_, before);
    // Every name of a field's own enum is still there if the enum becomes a shared one.
    of_field.compare(change_kind::encoding, old_type, type_text(new_chip_, after),
                     old_type != "an enum");
    compare_enumerators(changes_, of_field.name, enumerators_of(old_chip_, before),
                        enumerators_of(new_chip_, after));
  }

  /// Reports the register's reset value if it differs in bits that no pair of fields accounts for.
  void compare_other_bits(const part_changes& whole, bool writable) const {
    const register_bits others =
        register_bits::mask(0, std::min(before_.width, after_.width)) & ~compared_;
    const register_bits stored = (before_.reset ^ after_.reset) & others;
    const auto text = [](const member& reg) {
      const std::string value = to_hex(reg.reset, reg.width);
      return reg.reset_unknown == 0
                 ? value
                 : value + ", unknown in " + to_hex(reg.reset_unknown, reg.width);
    };
    if ((stored | ((before_.reset_unknown ^ after_.reset_unknown) & others)) != 0)
      whole.compare(change_kind::reset, text(before_), text(after_),
                    writable && stored != 0 && !after_.fields.empty());
  }

  const device& old_chip_;
  const member& before_;
  const device& new_chip_;
  const member& after_;
  register_bits compared_{}; ///< the bits of the fields that both registers have
  std::vector<change> changes_;
};

}

void compare_enumerators(std::vector<change>& changes, const std::string& path,
                         const std::vector<enumerator>& before,
                         const std::vector<enumerator>& after) {
  const std::vector<named_value> old_values = values_of(before), new_values = values_of(after);
  for (const auto& [was, is] : pair_up<named_value>(
           old_values, new_values, {&named_value::name, &named_value::cpp, &named_value::value})) {
    const named_value& either = is != nullptr ? *is : *was;
    const part_changes of_value{changes, "enumerator", path + '.' + either.name};
    if (was == nullptr || is == nullptr) {
      of_value.exists_only(is != nullptr, either.value);
    } else {
      of_value.compare_names(*was, *is);
      of_value.compare(change_kind::encoding, was->value, is->value);
    }
  }
}

std::vector<change> compare_registers(const device& old_chip, const member& before,
                                      const device& new_chip, const member& after) {
  return register_comparison{old_chip, before, new_chip, after}.changes();
}

}
