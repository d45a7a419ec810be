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
.macro tilehal_guarded_load width, to, from
  tilehal_empty_store_queue
  .insn i 0x03, \width, \to, \from
.endm
.macro tilehal_guarded_store width, from, to
  .insn s 0x23, \width, \from, \to
  tilehal_empty_store_queue
.endm
.macro lb to, from
  tilehal_guarded_load 0, \to, \from
.endm
.macro lh to, from
  tilehal_guarded_load 1, \to, \from
.endm
.macro lbu to, from
  tilehal_guarded_load 4, \to, \from
.endm
.macro lhu to, from
  tilehal_guarded_load 5, \to, \from
.endm
.macro sb from, to
  tilehal_guarded_store 0, \from, \to
.endm
.macro sh from, to
  tilehal_guarded_store 1, \from, \to
.endm
.endif
)");
#endif
