/* What the C twins share. A test defines READ, WRITE and BUS_ADDRESS to watch their accesses. */
#ifndef TWIN_H
#define TWIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Where a failed check ends. tilehal is measured with TILEHAL_NO_FAILURE_TEXT, which is alike. */
__attribute__((noreturn, cold)) void twin_fail(void);

typedef volatile uint32_t reg32;

#ifndef READ
/* A buffer's address, for a 32-bit register. A 64-bit target has to check that it fits. */
#if UINTPTR_MAX > UINT32_MAX
#define BUS_ADDRESS(pointer, bytes)                                                                \
  ((uintptr_t)(pointer) > UINT32_MAX ? (twin_fail(), 0u) : (uint32_t)(uintptr_t)(pointer))
#else
#define BUS_ADDRESS(pointer, bytes) ((uint32_t)(pointer))
#endif

/* As in Linux, an AArch64 access is assembly, so that it has no form that KVM cannot emulate. */
#if defined(__aarch64__) && defined(__clang__)
/* Clang puts no offset in a memory operand, so the macros take the block and its member apart. */
#define READ(block, member)                                                                        \
  __extension__({                                                                                  \
    uint32_t word;                                                                                 \
    __asm__ volatile("ldr %w0, [%1, %2]"                                                           \
                     : "=r"(word)                                                                  \
                     : "r"(block), "i"(offsetof(__typeof__(*(block)), member)));                   \
    word;                                                                                          \
  })
#define WRITE(block, member, value)                                                                \
  __asm__ volatile("str %w0, [%1, %2]"                                                             \
                   :                                                                               \
                   : "rZ"((uint32_t)(value)), "r"(block),                                          \
                     "i"(offsetof(__typeof__(*(block)), member)))
#elif defined(__aarch64__)
#define READ(block, member)                                                                        \
  __extension__({                                                                                  \
    uint32_t word;                                                                                 \
    __asm__ volatile("ldr %w0, %1" : "=r"(word) : "m"((block)->member));                           \
    word;                                                                                          \
  })
#define WRITE(block, member, value)                                                                \
  __asm__ volatile("str %w1, %0" : "=m"((block)->member) : "rZ"((uint32_t)(value)))
#else
#define READ(block, member) ((uint32_t)(block)->member)
#define WRITE(block, member, value) ((block)->member = (value))
#endif
#endif

/* Clears the bits of `mask`, and sets those of `bits`. */
#define MODIFY(block, member, mask, bits)                                                          \
  WRITE(block, member, (READ(block, member) & ~(uint32_t)(mask)) | (bits))

/* One element of an array of registers. */
typedef struct {
  reg32 WORD;
} twin_word;

#if defined(__arm__)
#define BARRIER() __asm__ volatile("dsb sy" ::: "memory")
#define INTERRUPTS_OFF(saved) __asm__ volatile("mrs %0, primask\n\tcpsid i" : "=r"(saved)::"memory")
#define INTERRUPTS_RESTORE(saved) __asm__ volatile("msr primask, %0" ::"r"(saved) : "memory")
#elif defined(__riscv)
#define BARRIER() __asm__ volatile("fence iorw, iorw" ::: "memory")
#define INTERRUPTS_OFF(saved) __asm__ volatile("csrrci %0, mstatus, 8" : "=r"(saved)::"memory")
#define INTERRUPTS_RESTORE(saved) __asm__ volatile("csrs mstatus, %0" ::"r"((saved) & 8) : "memory")
#else
#if defined(__aarch64__)
#define BARRIER() __asm__ volatile("dsb sy" ::: "memory")
#elif defined(__x86_64__)
#define BARRIER() __asm__ volatile("mfence" ::: "memory")
#else
#define BARRIER() __sync_synchronize()
#endif
#define INTERRUPTS_OFF(saved) ((saved) = 0)
#define INTERRUPTS_RESTORE(saved) ((void)(saved))
#endif

#endif
