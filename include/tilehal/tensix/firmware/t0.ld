/* Firmware for core T0. It lies in L1, and its stack in the first 2 KiB of the core's own RAM. */
ENTRY(_start)
MEMORY { l1 : ORIGIN = 0x6000, LENGTH = 0xA000 }
stack_top = 0xFFB00800;

SECTIONS {
  .text : { KEEP(*(.start)) *(.text .text.*) } > l1
  .data : { *(.rodata .rodata.* .srodata .srodata.* .data .data.* .sdata .sdata.*) } > l1
  .bss ALIGN(4) : {
    bss_start = .;
    *(.sbss .sbss.* .bss .bss.*)
    . = ALIGN(4);
    bss_end = .;
  } > l1
  __global_pointer$ = bss_start + 0x400;
  .constructors : { KEEP(*(.init_array .init_array.* .ctors)) } > l1
  ASSERT(SIZEOF(.constructors) == 0, "start.S runs no static constructors")
  /DISCARD/ : { *(.eh_frame) }
}
