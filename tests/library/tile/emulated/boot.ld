SECTIONS {
  .rom 0xF0000 : { KEEP(*(.rom)) }
  .ram 0x100000 : { *(.text .text.* .rodata .rodata.* .data .data.* .got .got.*) }
  .bss : { *(.bss .bss.* COMMON) }
  /DISCARD/ : { *(.eh_frame .note.* .init_array.*) }
}
ASSERT(SIZEOF(.ram) <= 256K, "the program does not fit the two images that bochsrc loads")
