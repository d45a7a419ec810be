#pragma once

#include <tilehal/access/write_plan.hpp>
#include <tilehal/core/string_constant.hpp>

#include <cstdint>

// A call works out its first mistake as a value, and `refusal` reports it. The compiler's message
// is then short, names the register and field, and has no second error behind it.

// Every mistake, with its message. Avoid apostrophes: GCC prints a backslash before them.
#define TILEHAL_MISTAKES(X)                                                                        \
  X(read_only, "a read-only field cannot be written")                                              \
  X(locked,                                                                                        \
    "the description of this field is defective, so it is locked against writes; correct it "      \
    "with an overlay")                                                                             \
  X(only_as_read, "this field may only be written as it was read")                                 \
  X(read_has_effect, "modify would read a register whose read has a side effect; use write")       \
  X(kept_bit_unreadable,                                                                           \
    "a bit that is not named cannot be read, so it cannot be kept; name it, or use write")         \
  X(no_harmless_value, "any write changes a field that is not named; name it, or use write")       \
  X(unknown_effect, "nothing is known to spare this field when its register is written; give its " \
                    "access in an overlay")                                                        \
  X(depends_on_member, "the members of this family or array differ here, so no one store suits "   \
                       "them all; name these fields, or use modify or the register of one member") \
  X(other_scope,                                                                                   \
    "this belongs to another module, or to an array whose element needs at(array, index)")         \
  X(other_register, "this field is of another register")                                           \
  X(apart, "the assignments to one register must be next to each other")                           \
  X(twice, "a field is named twice")                                                               \
  X(several_registers, "these fields must be of one register")                                     \
  X(write_only, "a write-only field or register cannot be read")                                   \
  X(needs_snapshot, "reading this register has a side effect; read it whole, once, and take its "  \
                    "fields from the snapshot")                                                    \
  X(only_read_enumerator, "this enumerator names a value that is only read")                       \
  X(unsafe_write_back, "this register has a field that cannot be read, or that any write "         \
                       "changes, so no snapshot can be written back; use write or modify")         \
  X(no_flags, "this register has no flags that a write clears; an overlay can mark them")          \
  X(bits_of_a_flag, "set_bits, clear_bits and toggle_bits do not take a flag; clear it with "      \
                    "acknowledge, or name it in write or modify")                                  \
  X(bits_not_plain, "set_bits, clear_bits and toggle_bits take only plain read-write fields")      \
  X(bits_of_one_bit, "give set_bits, clear_bits or toggle_bits this field itself, with no value")  \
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
  X(not_saveable, "this register cannot be both read and written back harmlessly, so it cannot "   \
                  "be saved and restored")

namespace tilehal {

/// Has no members, so asking for one is an error, and GCC prints `Message` on that error's line.
/// This lets a message name a register, whereas a `static_assert` can print only a fixed text.
template <string_constant Message> struct refused {};

}

namespace tilehal::inline TILEHAL_ABI::detail {

/// Why a call does not compile.
enum class mistake : std::uint8_t {
  none,
#define TILEHAL_ENUMERATOR(kind, message) kind,
  TILEHAL_MISTAKES(TILEHAL_ENUMERATOR)
#undef TILEHAL_ENUMERATOR
};

constexpr mistake as_mistake(write_problem problem) {
  switch (problem) {
    case write_problem::none: break;
    case write_problem::read_only: return mistake::read_only;
    case write_problem::locked: return mistake::locked;
    case write_problem::only_as_read: return mistake::only_as_read;
    case write_problem::read_has_effect: return mistake::read_has_effect;
    case write_problem::kept_bit_unreadable: return mistake::kept_bit_unreadable;
    case write_problem::no_harmless_value: return mistake::no_harmless_value;
  }
  return mistake::none;
}

constexpr mistake mistake_if(bool condition, mistake kind) {
  return condition ? kind : mistake::none;
}

/// Returns the first argument that is not `mistake::none`.
template <class... Mistakes> constexpr mistake first_mistake(Mistakes... all) {
  mistake found = mistake::none;
  ((found = found == mistake::none ? all : found), ...);
  return found;
}

/// Stops the compiler with the message for `M`. `Culprit::append` writes the name of the register
/// or field at fault. `accepted` is true if there is no mistake.
template <mistake M, class Culprit> struct refusal;

template <class Culprit> struct refusal<mistake::none, Culprit> {
  static constexpr bool accepted = true;
};

#if defined(__clang__)

// Clang shortens a long string in a template argument, but prints an assertion's condition.
template <bool Holds, auto Name> inline constexpr bool holds_for = Holds;

template <mistake M, class Culprit> struct refusal {
#define TILEHAL_ASSERTION(kind, message)                                                           \
  static_assert(detail::holds_for < M != mistake::kind, spelling < Culprit >>, "tilehal: " message);
  TILEHAL_MISTAKES(TILEHAL_ASSERTION)
#undef TILEHAL_ASSERTION
  static constexpr bool accepted = false;
};

#else

template <mistake M, class Culprit> struct message_writer {
  static constexpr void append(text_sink auto& out) {
#define TILEHAL_MESSAGE(kind, message) message,
    constexpr const char* messages[] = {"", TILEHAL_MISTAKES(TILEHAL_MESSAGE)};
#undef TILEHAL_MESSAGE
    Culprit::append(out);
    append_text(out, ": ");
    append_text(out, messages[static_cast<unsigned>(M)]);
  }
};

template <mistake M, class Culprit> struct refusal {
  using stop = typename refused<spelling<message_writer<M, Culprit>>>::accepted;
  static constexpr bool accepted = false;
};

#endif

}

#undef TILEHAL_MISTAKES
