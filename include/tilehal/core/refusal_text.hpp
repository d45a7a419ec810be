#pragma once

#include <tilehal/core/mistake.hpp>
#include <tilehal/core/name_text.hpp>
#include <tilehal/core/spec.hpp>

#include <cstdint>

// Every mistake, with its message. None has an apostrophe, since GCC prints a backslash before it.
#define TILEHAL_MISTAKES(X)                                                                        \
  X(read_only, "a read-only field cannot be written")                                              \
  X(locked, "the description of this field is defective, so it is locked against writes; correct " \
            "it with an overlay")                                                                  \
  X(only_as_read, "this field may only be written as it was read")                                 \
  X(mixed_array, "some elements of this array look like flags, and some do not; give them one "    \
                 "access in an overlay: w1c, w0c or rw")                                           \
  X(write_only, "a write-only field or register cannot be read")                                   \
  X(needs_snapshot, "reading this register has a side effect; read it whole, once, and take its "  \
                    "fields from the snapshot")                                                    \
  X(bits_of_a_flag, "set_bits, clear_bits and toggle_bits do not take a flag; clear it with "      \
                    "acknowledge, or name it in write or modify")                                  \
  X(bits_not_plain, "set_bits, clear_bits and toggle_bits take only plain read-write fields")      \
  X(only_read_enumerator, "this enumerator names a value that is only read")                       \
  X(state_of_a_flag, "a store toggles, sets or clears each bit of this field, so it need not "     \
                     "reach the state that is named; give the bits to change as a number")         \
  X(suspect, "the description does not say whether these are flags, which this store could wipe")  \
  X(unknown_reset,                                                                                 \
    "the reset value of these fields is unknown; name them, or use write_from_zero or modify")     \
  X(read_has_effect, "modify would read a register whose read has a side effect; use write")       \
  X(read_is_suspect, "modify would read a register that looks like received data, which a read "   \
                     "takes away; use write")                                                      \
  X(kept_bit_unreadable,                                                                           \
    "a bit that is not named cannot be read, so it cannot be kept; name it, or use write, which "  \
    "resets every field that is not named")                                                        \
  X(no_harmless_value, "any write changes a field that is not named; name it, or use write, "      \
                       "which resets every field that is not named")                               \
  X(unknown_effect, "nothing is known to spare this field when its register is written; give its " \
                    "access in an overlay")                                                        \
  X(depends_on_member, "the members of this family or array differ here, so no one store suits "   \
                       "them all; name these fields, or use modify or the register of one member") \
  X(alias_blocked, "the alias that this call would store to is the address of another register; "  \
                   "correct the aliases in the overlay, or use modify")                            \
  X(unsafe_write_back, "this register has a field that cannot be read, or that any write "         \
                       "changes, so no snapshot can be written back; use write or modify")         \
  X(no_flags, "this has no flags that a write to it clears; mark them in an overlay, or if "       \
              "another register clears them, write to that one")                                   \
  X(no_enable,                                                                                     \
    "the second register of & has no enable for this at the same bit, to judge by the names; "     \
    "test the flag and its own enable, as in pending[flag] && enables[field]")                     \
  X(not_saveable, "this register cannot be both read and written back harmlessly, so it cannot "   \
                  "be saved and restored")                                                         \
  X(other_scope,                                                                                   \
    "this belongs to another module, or to an array whose element needs at(array, index)")         \
  X(other_register, "this field is of another register")                                           \
  X(apart, "the assignments to one register must be next to each other")                           \
  X(twice, "a field is named twice")                                                               \
  X(two_names, "the call also reaches this register by another name, so one store could undo the " \
               "other; use one name, or two calls")                                                \
  X(several_registers, "these fields must be of one register")                                     \
  X(bits_of_one_bit,                                                                               \
    "give set_bits, clear_bits, toggle_bits or acknowledge this field itself, with no value")      \
  X(not_one_store, "one_store was demanded, but this call takes more than one bus access")         \
  X(foreign_enum, "this is not the enum of this field")                                            \
  X(foreign_type,                                                                                  \
    "a field takes an integer or its own enum, bare or inside checked, masked or actual")          \
  X(needs_assignment,                                                                              \
    "write and modify take field = value; unsafe_write(reg, word) stores a whole word")            \
  X(needs_element, "this is an array of fields: pick one, as in pin[3]")                           \
  X(not_an_array, "at takes an array of registers or clusters, and one index for each dimension")  \
  X(needs_tile, "this module has a grid, so a tile must be given: {.column = c, .row = r}")        \
  X(needs_no_tile, "this module has no grid, so it takes no tile")                                 \
  X(needs_base, "its base is given at run time: pass based(module, base)")                         \
  X(beyond_pointers, "this module lies beyond the pointers of this target")                        \
  X(no_bus_address, "this bus cannot tell at what address a device sees this; a backend does so "  \
                    "in its member bus_address")                                                   \
  X(ambiguous_address,                                                                             \
    "this field does not start at bit 0; write in_place(address) if it holds only the upper bits " \
    "of an address, or as_value(address) if it holds all of them")

namespace tilehal::inline TILEHAL_ABI::detail {

constexpr const char* message_of(mistake kind) {
  switch (kind) {
    case mistake::none: break;
#define TILEHAL_CASE(name, message)                                                                \
  case mistake::name: return message;
      TILEHAL_MISTAKES(TILEHAL_CASE)
#undef TILEHAL_CASE
  }
  return "";
}

/// Appends the names of the fields of `reg` that have a bit in `bits`: ".A", or ".{A, B}".
constexpr void append_fields(text_sink auto& out, const layout_spec& layout, const node_spec& reg,
                             const register_bits& bits) {
  fixed_text<640> names;
  unsigned count = 0;
  register_bits nameless = bits;
  for (int pass = 0; pass < 2; ++pass) // fields that have a C++ name come first
    for (std::uint32_t i = reg.first_field; i < reg.first_field + reg.fields; ++i) {
      const field_spec& field = layout.fields[i];
      for (std::uint32_t position = 0; position < field.array.instances(); ++position)
        if (const register_bits mask = mask_of(field, position);
            field.reserved == (pass == 1) && (mask & nameless) != 0) {
          append_text(names, *field.name == '\0' || count++ == 0 ? "" : ", ");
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

/// Appends a name as a step of an overlay's path, where "{}" stands for a whole array.
constexpr void append_overlay_name(text_sink auto& out, const char* name) {
  for (; *name != '\0'; ++name)
    if (name[0] == '%' && name[1] == 's')
      append_text(out, (++name, "{}"));
    else
      out.push_back(*name);
}

/// Appends the overlay line that settles a mistake in the register at `path`, if there is one.
constexpr void append_overlay_line(text_sink auto& out, mistake kind, const char* path,
                                   const layout_spec& layout, const node_spec& reg) {
  if (kind != mistake::suspect && kind != mistake::unknown_reset &&
      kind != mistake::read_is_suspect)
    return;
  append_text(out, kind == mistake::suspect ? "; look them up, and choose an overlay line: set "
                                            : "; or say so in an overlay: set ");
  append_text(out, path);
  if (kind != mistake::suspect)
    return append_text(out, kind == mistake::unknown_reset ? " reset N" : " rnone");
  const char* joint = ".";
  for (std::uint32_t i = reg.first_field; i < reg.first_field + reg.fields; ++i)
    if (const field_spec& field = layout.fields[i];
        field.access.on_write == write_effect::suspect && *field.name != '\0') {
      append_text(out, joint);
      append_overlay_name(out, field.name);
      joint = "|";
    }
  append_text(
      out,
      " w1c (if writing 1 clears), w0c (if writing 0 does), w1s (if writing 1 sets, and 0 does "
      "nothing) or rw (if they hold what is written); fields that differ need a line each");
}

}
