/* The variables are in no segment, so the emulator leaves them alone when the core is reset. */
ENTRY(reset)
PHDRS { flash PT_LOAD; }

SECTIONS {
  .text 0 : {
    LONG(0x20004000) /* the first stack pointer */
    KEEP(*(.vectors))
    *(.text* .rodata*)
  } :flash
  .bss 0x20000000 (NOLOAD) : { *(.bss*) } :NONE
}
