#pragma once

#include <tilehal/core/config.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

// One load or store of exactly one word, at any address. A volatile access is used wherever it is
// enough, since it compiles as C does. In two cases it is not enough:
//
// - GCC takes an access at address 0 for a null pointer, and replaces it with a trap. It may learn
//   the address late, as when it unrolls a loop, so this concerns every access that could be at 0.
// - On AArch64, compilers choose writeback forms (`str w1, [x2], 4`) and floating-point registers.
//   A hypervisor such as KVM cannot emulate those, because the trap does not describe them.
//
// In those cases the instruction is written in inline assembly, and the compiler still chooses its
// operands.

// GCC also warns about any constant address in the first 4 KiB, where some chips have registers.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Warray-bounds"

// Emits the one of four instructions that suits `T`. The remaining arguments are its operands.
#define TILEHAL_BY_WIDTH(for_8, for_16, for_32, for_64, ...)                                       \
  if constexpr (sizeof(T) == 1)                                                                    \
    __asm__ volatile(for_8 : __VA_ARGS__);                                                         \
  else if constexpr (sizeof(T) == 2)                                                               \
    __asm__ volatile(for_16 : __VA_ARGS__);                                                        \
  else if constexpr (sizeof(T) == 4)                                                               \
    __asm__ volatile(for_32 : __VA_ARGS__);                                                        \
  else                                                                                             \
    __asm__ volatile(for_64 : __VA_ARGS__)

// The memory operand of those instructions.
#define TILEHAL_WORD (reinterpret_cast<word_after<T, Gap>*>(base + (Offset - Gap))->word)

// Most Thumb-1 instructions reach only the low registers.
#if defined(__thumb__) && !defined(__thumb2__)
#define TILEHAL_ARM_REGISTER "l"
#else
#define TILEHAL_ARM_REGISTER "r"
#endif

// Tells whether a volatile access at `base + Offset` is enough. An offset rules out address 0.
#if defined(__aarch64__)
#define TILEHAL_VOLATILE_IS_ENOUGH false
#elif defined(__clang__)
#define TILEHAL_VOLATILE_IS_ENOUGH true
#else
#define TILEHAL_VOLATILE_IS_ENOUGH (Offset != 0 || (__builtin_constant_p(base != 0) && base != 0))
#endif

namespace tilehal::inline TILEHAL_ABI::detail {

/// A word that the target loads and stores in one piece.
template <class T> struct exact_word {
  static_assert(std::is_unsigned_v<T>, "tilehal::direct: a bus word is an unsigned integer");
  static_assert(sizeof(T) <= sizeof(std::uintptr_t),
                "tilehal::direct: this target would split an access this wide; give the register "
                "an access-width");

  using pointer = volatile T*;

  /// What a load of `T` fills, with zeros above the word.
  using extended = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;

  /// The part of `offset` that an AArch64 load or store can hold. Clang never puts an offset in a
  /// memory operand, so it gets this part as an operand of its own.
  static consteval std::uintptr_t immediate(std::uintptr_t offset) {
    return offset % sizeof(T) == 0 ? offset % (4096 * sizeof(T)) : 0;
  }
};

/// The part of `Offset` that is expressed as a struct member's offset when the base is a constant,
/// as C code would do. Given a plain sum, GCC loads a separate address constant for each register
/// instead of sharing one base.
template <class T, std::uintptr_t Offset>
inline constexpr std::uintptr_t member_offset =
#if defined(__clang__)
    0;
#else
    Offset % sizeof(T) == 0 ? Offset % 4096 : 0;
#endif

/// A word that lies `Gap` bytes above a base.
template <class T, std::uintptr_t Gap> struct [[gnu::may_alias]] word_after {
  char gap[Gap];
  volatile T word;
};
template <class T> struct [[gnu::may_alias]] word_after<T, 0> {
  volatile T word;
};

/// Returns `address` in a form that GCC cannot recognise as a null pointer. It costs no
/// instruction.
TILEHAL_INLINE std::uintptr_t hide_if_null(std::uintptr_t address) {
#if !defined(__clang__)
  if (!(__builtin_constant_p(address != 0) && address != 0))
    __asm__("" : "+r"(address));
#endif
  return address;
}

/// Loads and stores at a constant offset from a base, so that the offset becomes part of the
/// instruction with every compiler.
struct exact_access {
#if !defined(__aarch64__)
  // These two reach a word as C reaches a member, for a `base` that is not 0. They need none of the
  // tests below, which take a compiler longer to remove than the rest of a call takes to compile.

  template <class T, std::uintptr_t Offset, std::uintptr_t Gap = member_offset<T, Offset>>
  TILEHAL_INLINE static T read_member(std::uintptr_t base) {
    static_cast<void>(sizeof(exact_word<T>));
    return TILEHAL_WORD;
  }

  template <class T, std::uintptr_t Offset, std::uintptr_t Gap = member_offset<T, Offset>>
  TILEHAL_INLINE static void write_member(std::uintptr_t base, T value) {
    static_cast<void>(sizeof(exact_word<T>));
    TILEHAL_WORD = value;
  }
#endif

  /// Loads the word at `base + Offset`.
  template <class T, std::uintptr_t Offset, std::uintptr_t Gap = member_offset<T, Offset>>
  TILEHAL_INLINE static T read_at(std::uintptr_t base) {
    using extended = typename exact_word<T>::extended;
    if constexpr (Gap != 0)
      if (!__builtin_constant_p(base) || base + (Offset - Gap) == 0)
        return read_at<T, Offset, 0>(base);
    if (TILEHAL_VOLATILE_IS_ENOUGH)
      return TILEHAL_WORD;
    extended value;
#if defined(__aarch64__) && defined(__clang__)
    constexpr std::uintptr_t in_instruction = exact_word<T>::immediate(Offset);
    TILEHAL_BY_WIDTH("ldrb %w0, [%1, %2]", "ldrh %w0, [%1, %2]", "ldr %w0, [%1, %2]",
                     "ldr %x0, [%1, %2]", "=r"(value) : "r"(base + (Offset - in_instruction)),
                     "i"(in_instruction));
#elif defined(__aarch64__)
    TILEHAL_BY_WIDTH("ldrb %w0, %1", "ldrh %w0, %1", "ldr %w0, %1", "ldr %x0, %1",
                     "=r"(value) : "m"(TILEHAL_WORD));
#elif defined(__arm__)
    TILEHAL_BY_WIDTH("ldrb %0, %1", "ldrh %0, %1", "ldr %0, %1", "",
                     "=" TILEHAL_ARM_REGISTER(value) : "m"(TILEHAL_WORD));
#elif defined(__riscv)
    TILEHAL_BY_WIDTH("lbu %0, %1", "lhu %0, %1", "lw %0, %1", "ld %0, %1",
                     "=r"(value) : "m"(TILEHAL_WORD));
#elif defined(__x86_64__)
    TILEHAL_BY_WIDTH("{movzbl %1, %0|movzx %0, %1}", "{movzwl %1, %0|movzx %0, %1}",
                     "{movl %1, %0|mov %0, %1}", "{movq %1, %0|mov %0, %1}",
                     "=r"(value) : "m"(TILEHAL_WORD));
#else
    base = hide_if_null(base);
    value = TILEHAL_WORD;
#endif
    // Tell the compiler that the load cleared the upper bits, or it would clear them again.
    if constexpr (sizeof(T) < sizeof(extended))
      if (value > static_cast<T>(-1))
        __builtin_unreachable();
    return static_cast<T>(value);
  }

  /// Stores `value` at `base + Offset`.
  template <class T, std::uintptr_t Offset, std::uintptr_t Gap = member_offset<T, Offset>>
  TILEHAL_INLINE static void write_at(std::uintptr_t base, T value) {
    if constexpr (Gap != 0)
      if (!__builtin_constant_p(base) || base + (Offset - Gap) == 0)
        return write_at<T, Offset, 0>(base, value);
    if (TILEHAL_VOLATILE_IS_ENOUGH) {
      TILEHAL_WORD = value;
      return;
    }
#if defined(__aarch64__) && defined(__clang__)
    constexpr std::uintptr_t in_instruction = exact_word<T>::immediate(Offset);
    TILEHAL_BY_WIDTH("strb %w0, [%1, %2]", "strh %w0, [%1, %2]", "str %w0, [%1, %2]",
                     "str %x0, [%1, %2]", : "rZ"(value), "r"(base + (Offset - in_instruction)),
                     "i"(in_instruction));
#elif defined(__aarch64__)
    TILEHAL_BY_WIDTH("strb %w1, %0", "strh %w1, %0", "str %w1, %0", "str %x1, %0",
                     "=m"(TILEHAL_WORD) : "rZ"(value));
#elif defined(__arm__)
    TILEHAL_BY_WIDTH("strb %1, %0", "strh %1, %0", "str %1, %0", "",
                     "=m"(TILEHAL_WORD) : TILEHAL_ARM_REGISTER(value));
#elif defined(__riscv)
    TILEHAL_BY_WIDTH("sb %z1, %0", "sh %z1, %0", "sw %z1, %0", "sd %z1, %0",
                     "=m"(TILEHAL_WORD) : "rJ"(value));
#elif defined(__x86_64__)
    TILEHAL_BY_WIDTH("{movb %1, %0|mov %0, %1}", "{movw %1, %0|mov %0, %1}",
                     "{movl %1, %0|mov %0, %1}", "{movq %1, %0|mov %0, %1}",
                     "=m"(TILEHAL_WORD) : "re"(value));
#else
    base = hide_if_null(base);
    TILEHAL_WORD = value;
#endif
  }
};

// A block transfer calls `hide_if_null` once, and then uses a plain volatile loop, as C would. On
// AArch64 it uses the single accesses above instead.

/// Loads `count` words from `address` up.
template <class T>
TILEHAL_INLINE void load_block_exactly(std::uintptr_t address, T* words, std::size_t count) {
#if defined(__aarch64__)
  for (std::size_t i = 0; i < count; ++i)
    words[i] = exact_access::read_at<T, 0>(address + i * sizeof(T));
#else
  const auto first = reinterpret_cast<typename exact_word<T>::pointer>(hide_if_null(address));
  for (std::size_t i = 0; i < count; ++i)
    words[i] = first[i];
#endif
}

/// Stores `count` words from `address` up.
template <class T>
TILEHAL_INLINE void store_block_exactly(std::uintptr_t address, const T* words, std::size_t count) {
#if defined(__aarch64__)
  for (std::size_t i = 0; i < count; ++i)
    exact_access::write_at<T, 0>(address + i * sizeof(T), words[i]);
#else
  const auto first = reinterpret_cast<typename exact_word<T>::pointer>(hide_if_null(address));
  for (std::size_t i = 0; i < count; ++i)
    first[i] = words[i];
#endif
}

}

#undef TILEHAL_ARM_REGISTER
#undef TILEHAL_BY_WIDTH
#undef TILEHAL_VOLATILE_IS_ENOUGH
#undef TILEHAL_WORD
#pragma GCC diagnostic pop
