#pragma once

#include <tilehal/backend/mock.hpp>
#include <tilehal/backend/mock/expected_access.hpp>
#include <tilehal/backend/trace.hpp>
#include <tilehal/description/letter_case.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tilehal::inline TILEHAL_ABI::detail {

/// The device model behind `expectation`. It compares each access with the next one expected, and
/// is attached to its mock for as long as it lives.
class sequence_check final : device_model {
public:
  sequence_check(mock& watched_bus, std::vector<expected_access> expected_accesses)
      : bus_{watched_bus}, accesses_{std::move(expected_accesses)} {
    bus_.attach(*this);
  }
  sequence_check(const sequence_check&) = delete;
  sequence_check& operator=(const sequence_check&) = delete;
  ~sequence_check() override { bus_.detach(*this); }

  /// Fails if an access differed, or if any is still to come.
  void require_complete() {
    if (!difference_.empty() || next_ < accesses_.size())
      differ("no more accesses");
  }

private:
  /// Some bits of a bus word, and their values.
  struct word_part {
    std::uint64_t value;
    std::uint64_t mask;
  };

  void on_write(std::uint64_t address, std::uint64_t value, unsigned bits) override {
    const bus_event access{{address, bits, true, value, UINT64_MAX, bus_.mode()},
                           bus_action::write};
    const std::optional<word_part> wanted = match(access);
    if (!wanted || ((wanted->value ^ value) & wanted->mask) != 0)
      differ(describe(bus_.map(), access));
    ++next_;
  }

  std::optional<std::uint64_t> on_read(std::uint64_t address, unsigned bits) override {
    const std::uint64_t held = bus_.answer_to_read(address, bits);
    const bus_event access{{address, bits, false, held, UINT64_MAX, bus_.mode()}, bus_action::read};
    const std::optional<word_part> answer = match(access);
    if (!answer)
      differ(describe(bus_.map(), access));
    ++next_;
    if (answer->mask == 0)
      return std::nullopt;
    return (held & ~answer->mask) | (answer->value & answer->mask);
  }

  /// The bits that the next expected line gives for this word. Returns nothing if there is no such
  /// line, or if it is for another address or direction.
  [[nodiscard]] std::optional<word_part> match(const bus_event& access) const {
    if (next_ == accesses_.size() || accesses_[next_].writing != access.writing)
      return std::nullopt;
    const expected_access& wanted = accesses_[next_];
    const std::optional<register_site> found = find_wanted(wanted, access);
    if (!found)
      return std::nullopt;
    const register_site& site = *found;
    if (wanted.word > low_bits(access.bits))
      wanted.refuse("the value is wider than the " + std::to_string(access.bits) + "-bit access");
    // A line that names a register gives its value, which may need swapping into the bus's byte
    // order. In a store to an alias, every bit that the line does not name must be 0.
    word_part part{wanted.name.empty() ? wanted.word : site.swap_if_needed(wanted.word),
                   wanted.alias != alias_kind::none ? UINT64_MAX : wanted.mask};
    const std::vector<decoded_field> fields = fields_in_word(site, access);
    for (const expected_access::field_value& named : wanted.fields) {
      const decoded_field& field = find_field(wanted, named.field, fields);
      const register_bits value = value_of(wanted, named.value, field, site.module->layout);
      const std::uint64_t mask = site.to_bus(field.mask(), access.address);
      part.value = (part.value & ~mask) |
                   site.to_bus(in_stored_order(*field.spec, value) << field.lsb, access.address);
      part.mask |= mask;
    }
    return part;
  }

  /// 2 if the names are equal, 1 if they differ only in letter case, and otherwise 0.
  static int likeness(std::string_view a, std::string_view b) {
    return a == b ? 2 : int{description::equal_ignoring_case(a, b)};
  }

  /// The register that `wanted` gives by name or by address, if `access` is to it. An access that
  /// was made by name is to that register alone, and a raw one to any at its address.
  [[nodiscard]] std::optional<register_site> find_wanted(const expected_access& wanted,
                                                         const bus_event& access) const {
    std::optional<register_site> likely =
        bus_.map().find(access.address, access.bits, access.writing, access.value, access.mode);
    if (wanted.name.empty())
      return wanted.address == access.address ? likely : std::nullopt;
    const bool by_name = access.mode != 0 && likely && likely->node->mode == access.mode;
    for (const register_site& each : bus_.map().views_at(access.address)) {
      const std::string name = word_name(each, access.address);
      if (each.alias == wanted.alias && (!by_name || each.node->mode == access.mode) &&
          likeness(name.substr(0, name.find(" (")), wanted.name) != 0)
        return each;
    }
    return std::nullopt;
  }

  static const decoded_field& find_field(const expected_access& wanted, const std::string& name,
                                         const std::vector<decoded_field>& fields) {
    const auto best = std::ranges::max_element(
        fields, {}, [&](const decoded_field& each) { return likeness(each.name, name); });
    if (best != fields.end() && likeness(best->name, name) != 0)
      return *best;
    std::string names;
    for (const decoded_field& each : fields)
      names += ' ' + each.name;
    wanted.refuse("there is no field " + name + "; this word has" + names);
  }

  /// The bits that `text` stands for in `field`: an enumerator's name, or a number.
  static register_bits value_of(const expected_access& wanted, const std::string& text,
                                const decoded_field& field, const layout_spec& layout) {
    const field_spec& spec = *field.spec;
    const enum_usage direction = wanted.writing ? enum_usage::write : enum_usage::read;
    // One name may stand for one value when it is read, and for another when it is written.
    const std::span enumerators{layout.enumerators + spec.first_enumerator, spec.enumerators};
    const auto named = std::ranges::max_element(enumerators, {}, [&](const enumerator_spec& each) {
      return std::pair{likeness(each.name, text), each.usage == direction};
    });
    if (named != enumerators.end() && likeness(named->name, text) != 0)
      return register_bits{named->value};
    const bool negative = spec.is_signed && text.starts_with('-');
    const std::uint64_t number = expected_number(wanted, text.substr(negative ? 1 : 0));
    const std::uint64_t all = low_bits(spec.bits);
    if (number > (negative ? all / 2 + 1 : all))
      wanted.refuse(text + " does not fit in " + field.name);
    return register_bits{(negative ? 0 - number : number) & all};
  }

  [[noreturn]] void differ(const std::string& got) {
    if (difference_.empty()) {
      const bool listed = next_ < accesses_.size();
      difference_ = "access " + std::to_string(next_ + 1) + " differs" +
                    (listed ? " from line " + std::to_string(accesses_[next_].line) : "") +
                    "\n  expected: " + (listed ? accesses_[next_].text : "no more accesses") +
                    "\n  got:      " + got;
    }
    fail("expectation", difference_.c_str());
  }

  mock& bus_;
  std::vector<expected_access> accesses_;
  std::size_t next_ = 0;
  std::string difference_; ///< the first, or empty
};

}
