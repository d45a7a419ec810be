#pragma once

#include <tilehal/core/config.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::detail {

/// Why a call does not compile, or why the command refuses a write.
enum class mistake : std::uint8_t {
  none,
  // These depend on the field alone. A field's code holds them in four bits.
  read_only,
  locked,
  only_as_read,
  mixed_array,
  write_only,
  needs_snapshot,
  bits_of_a_flag,
  bits_not_plain,
  only_read_enumerator,
  state_of_a_flag,
  // These depend on the register's other bits.
  suspect,
  unknown_reset,
  read_has_effect,
  read_is_suspect,
  kept_bit_unreadable,
  no_harmless_value,
  unknown_effect,
  depends_on_member,
  alias_blocked,
  unsafe_write_back,
  no_flags,
  no_enable,
  not_saveable,
  // These depend on how the call is written.
  other_scope,
  other_register,
  apart,
  twice,
  two_names,
  several_registers,
  bits_of_one_bit,
  not_one_store,
  foreign_enum,
  foreign_type,
  needs_assignment,
  needs_element,
  not_an_array,
  needs_tile,
  needs_no_tile,
  needs_base,
  beyond_pointers,
  no_bus_address,
  ambiguous_address,
};

constexpr mistake mistake_if(bool condition, mistake kind) {
  return condition ? kind : mistake::none;
}

/// Returns `first` unless that is `none`, and otherwise `second`.
constexpr mistake either(mistake first, mistake second) {
  return first != mistake::none ? first : second;
}

}
