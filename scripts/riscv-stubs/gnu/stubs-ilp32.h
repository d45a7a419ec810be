/* Debian's RISC-V C headers include this file, which only a 32-bit Linux library would have. */
