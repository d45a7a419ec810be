#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

// The components, properties and keywords that SystemRDL 2.0 defines.
namespace codegen::systemrdl {

enum class component_kind : std::uint8_t { field, reg, regfile, addrmap, mem, signal };

std::string_view name_of(component_kind kind);

/// `keyword` must be the name of a kind.
component_kind component_named(std::string_view keyword);

/// Whether an instance of `inner` may stand directly in `outer`.
bool may_hold(component_kind outer, component_kind inner);

/// What a property sets. Properties that spell one thing in several ways, such as `woclr` and
/// `onwrite`, share a setting, so the stronger assignment replaces the other.
enum class setting : std::uint8_t {
  name,
  desc,
  is_present,
  sw,
  reset,
  on_read,
  on_write,
  single_pulse,
  encode,
  field_width,
  reg_width,
  access_width,
  mem_entries,
  mem_width,
  alignment,
  addressing,
  bit_order,
  byte_order,
  bridge,
  // What the hardware does about an access
  sw_write_enable,
  sw_access,
  sw_modified,
  // Set by the user-defined properties of PeakRDL and lowRISC
  is_signed,
  shadowed,
  read_strobe,
  write_strobe,
  buffer_reads,
  buffer_writes,
  read_trigger,
  write_trigger,
  // Kept only for the rules on hardware
  hw,
  hw_write_enable,
  counter,
  incr_threshold,
  decr_threshold,
  field_reset,
  cpuif_reset,

  none, ///< the property is dropped
};

inline constexpr std::size_t setting_count = static_cast<std::size_t>(setting::none);

constexpr bool bears_on_software(setting which) { return which <= setting::bridge; }

/// Whether the setting can change which accesses a driver makes, or what their values mean.
constexpr bool bears_on_access(setting which) {
  return which > setting::desc && which < setting::hw;
}

struct property {
  std::string_view name;
  std::uint8_t components; ///< bit n is set if it applies to the nth `component_kind`
  setting sets = setting::none;
  bool dynamic = true; ///< whether `->` may assign it

  [[nodiscard]] bool applies_to(component_kind kind) const {
    return (components >> static_cast<unsigned>(kind) & 1) != 0;
  }
};

/// The built-in property of this name, or null.
const property* find_property(std::string_view name);

/// The user-defined property of this name whose meaning register generators have fixed, or null.
const property* find_well_known_property(std::string_view name);

/// Returns "; did you mean onwrite?" if `name` is nearly a property that bears on access, and
/// otherwise nothing.
std::string misspelling_hint(std::string_view name);

/// The keywords that a setting may be, in the order that `settings::choice` counts them. Empty if
/// its value is no keyword.
std::span<const std::string_view> keywords_of(setting which);

/// Whether a word is a value such as `rw`, `woclr` or `compact`.
bool is_value_keyword(std::string_view word);

/// Whether a word can be a name only with a backslash before it.
bool is_keyword(std::string_view word);

}
