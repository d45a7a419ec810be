#pragma once

#include <tilehal/core/config.hpp>

#include <cstdint>

// Guards for `guarded<Guard>`, each defined only on its own target. They keep this core's interrupt
// handlers out, and may be nested. They do not keep out another core or a DMA engine.

#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
namespace cortex_m {

/// Masks every interrupt but NMI and HardFault through PRIMASK, and restores it at the end of its
/// scope. Unprivileged code cannot change PRIMASK, so this needs privileged mode.
class interrupts_off {
public:
  TILEHAL_INLINE interrupts_off() {
    __asm__ volatile("mrs %0, primask\n\tcpsid i" : "=r"(primask_) : : "memory");
  }
  TILEHAL_INLINE ~interrupts_off() {
    __asm__ volatile("msr primask, %0" : : "r"(primask_) : "memory");
  }
  interrupts_off(const interrupts_off&) = delete;
  interrupts_off& operator=(const interrupts_off&) = delete;

private:
  std::uint32_t primask_;
};

}

namespace tilehal {
// A second namespace of this name would be ambiguous after `using namespace tilehal`.
namespace cortex_m = ::cortex_m;
}
#endif

#if defined(__riscv)
namespace tilehal::riscv {

/// Clears MIE, bit 3 of `mstatus`, and restores it at the end of its scope. It needs machine mode.
/// The instructions are given by their encodings, so that `-march` need not name Zicsr.
class interrupts_off {
public:
  TILEHAL_INLINE interrupts_off() {
    // csrrci status, mstatus, 8
    __asm__ volatile(".insn i 0x73, 7, %0, x8, 0x300" : "=r"(status_) : : "memory");
  }
  TILEHAL_INLINE ~interrupts_off() {
    // csrs mstatus, status & 8
    __asm__ volatile(".insn i 0x73, 2, x0, %0, 0x300" : : "r"(status_ & 8u) : "memory");
  }
  interrupts_off(const interrupts_off&) = delete;
  interrupts_off& operator=(const interrupts_off&) = delete;

private:
  std::uintptr_t status_;
};

}
#endif
