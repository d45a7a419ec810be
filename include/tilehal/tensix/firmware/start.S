// Where core T0 starts. Nothing has a constructor, so clearing .bss is all the set-up there is.
        .section .start, "ax"
        .globl _start
_start:
        .option push
        .option norelax
        la      gp, __global_pointer$
        .option pop
        la      sp, stack_top
        la      a0, bss_start
        la      a1, bss_end
1:      sw      zero, 0(a0)
        addi    a0, a0, 4
        bltu    a0, a1, 1b
        tail    firmware_main

// Byte accesses need this on Wormhole: see wormhole/load_guard.hpp.
        .macro  empty_store_queue
#if !defined(TILEHAL_NO_LOAD_GUARD)
        .rept   3
        sw      zero, -4(sp)
        .endr
#endif
        .endm

// The compiler may call these two. The linker drops them if it does not.
        .section .text.memset, "ax"
        .globl memset
memset:
        beqz    a2, 2f
        addi    a2, a2, -1
        add     t0, a0, a2
        sb      a1, 0(t0)
        empty_store_queue
        j       memset
2:      ret

        .section .text.memcpy, "ax"
        .globl memcpy
memcpy:
        beqz    a2, 3f
        addi    a2, a2, -1
        add     t0, a1, a2
        empty_store_queue
        lbu     t1, 0(t0)
        add     t0, a0, a2
        sb      t1, 0(t0)
        empty_store_queue
        j       memcpy
3:      ret
