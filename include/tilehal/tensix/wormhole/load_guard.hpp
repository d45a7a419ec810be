#pragma once

// On Wormhole's RISC-V cores, a load can miss an earlier store that overlaps it but starts at
// another address. The ISA documentation (BabyRISCV/MemoryOrdering) gives a cure: three other
// stores in between push the first one out of the core's store queue.
//
// Two aligned words overlap only if they start together, so every such pair has a byte or half-word
// access in it. These assembler macros put three stores to the free word below the stack before
// each such load, and after each such store. They apply to all code in a file that includes this
// header, since the compiler decides where narrow accesses appear. Clang obeys them only with
// -fno-integrated-as.
//
// Each macro has the name of its instruction. To emit the real one, it removes itself for a moment.
//
// Define TILEHAL_NO_LOAD_GUARD for Blackhole, which has no such hazard, or if the compiler has a
// cure of its own, as Tenstorrent's does.
#if defined(__riscv) && __riscv_xlen == 32 && !__STDC_HOSTED__ && !defined(TILEHAL_NO_LOAD_GUARD)
__asm__(R"(
.ifndef .Ltilehal_load_guard
.set .Ltilehal_load_guard, 1
.macro tilehal_empty_store_queue
  sw zero, -4(sp)
  sw zero, -4(sp)
  sw zero, -4(sp)
.endm
.macro tilehal_guard name, before, after
  .macro \name operands:vararg
    .if \before
      tilehal_empty_store_queue
    .endif
    .purgem \name
    \name \operands
    tilehal_guard \name, \before, \after
    .if \after
      tilehal_empty_store_queue
    .endif
  .endm
.endm
.irp name, lb, lbu, lh, lhu
  tilehal_guard \name, 1, 0
.endr
.irp name, sb, sh
  tilehal_guard \name, 0, 1
.endr
.endif
)");
#endif
