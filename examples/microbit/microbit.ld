MEMORY {
  flash (rx) : ORIGIN = 0, LENGTH = 256K
  ram (rw)   : ORIGIN = 0x20000000, LENGTH = 16K
}
ENTRY(reset)

SECTIONS {
  .text : {
    LONG(ORIGIN(ram) + LENGTH(ram)) /* the first stack pointer */
    KEEP(*(.vectors))
    *(.text* .rodata*)
    . = ALIGN(4);
  } > flash
  .init_array : { KEEP(*(.init_array*)) } > flash /* stays empty; kept so that a test can tell */
  .data : { data_begin = .; *(.data*) . = ALIGN(4); data_end = .; } > ram AT > flash
  .bss : { *(.bss*) . = ALIGN(4); bss_end = .; } > ram
  data_image = LOADADDR(.data);
}
