// Takes an emulated x86-64 from reset to run_comparison(), prints its answer, and powers off.

        .set page_tables, 0x1000        // three pages, in memory that starts as zeros
        .set stack_top, 0x90000

        .section .rom, "ax"             // 64 KiB that the processor first sees as its code segment
        .code16
rom:    movl $page_tables + 0x1003, page_tables
        movl $page_tables + 0x2003, page_tables + 0x1000
        mov $page_tables + 0x2000, %di  // map the first 16 MiB to itself, in 2 MiB pages
        mov $0x83, %eax
1:      mov %eax, (%di)
        add $8, %di
        add $0x200000, %eax
        cmp $0x1000000, %eax
        jb 1b
        mov $page_tables, %eax
        mov %eax, %cr3
        mov $0x40620, %eax              // XSAVE, SSE and PAE
        mov %eax, %cr4
        mov $0xC0000080, %ecx           // EFER: long mode
        rdmsr
        or $0x100, %eax
        wrmsr
        lgdtl %cs:descriptors - rom
        mov $0x80000023, %eax           // paging and protection
        mov %eax, %cr0
        ljmpl $8, $start
descriptors:
        .word 15
        .long segments
        .org 0xFFF0                     // the reset vector
        ljmp $0xF000, $0                // to the copy of the ROM below 1 MiB, which stays mapped
        .org 0x10000

        .text
        .code64
start:  mov $stack_top, %esp
        xor %ecx, %ecx
        xor %edx, %edx
        mov $0xE7, %eax                 // XCR0: x87, SSE, AVX and AVX-512 state
        xsetbv
        call run_comparison
        mov %rax, %rsi
        mov $0xE9, %dx                  // Bochs's console
        call print
        mov $power_off, %esi
        mov $0x8900, %dx
        call print
        hlt

print:  lodsb
        out %al, %dx
        cmpb $0, (%rsi)
        jne print
        ret

        .globl memcpy, memset, memcmp, snprintf
memcpy: mov %rdi, %rax
        mov %rdx, %rcx
        rep movsb
        ret

memset: mov %rdi, %r8
        mov %esi, %eax
        mov %rdx, %rcx
        rep stosb
        mov %r8, %rax
        ret

memcmp: mov %rdx, %rcx                  // tells only whether they differ
        xor %eax, %eax
        repe cmpsb
        setne %al
        ret

snprintf:                               // reached only on the way to a failure
        ud2

        .data
segments:
        .quad 0, 0x00209A0000000000     // none, and 64-bit code
power_off:
        .asciz "Shutdown"

        .section .note.GNU-stack, "", @progbits
