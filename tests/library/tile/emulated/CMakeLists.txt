# The vector paths that the build machine may lack, run on emulated processors. They are built with
# GCC and these flags whatever the rest of the build uses: an emulator has no room for sanitizers.
set(here "${CMAKE_CURRENT_SOURCE_DIR}")
set(flags -std=c++20 -O2 ${TILEHAL_WARNINGS} "-I${PROJECT_SOURCE_DIR}/include"
  "-I${PROJECT_SOURCE_DIR}/tests")

find_program(TILEHAL_AARCH64_CXX aarch64-linux-gnu-g++)
find_program(TILEHAL_QEMU_AARCH64 qemu-aarch64)
add_test(NAME tile.neon COMMAND "${TILEHAL_QEMU_AARCH64}" neon.elf)
if(TILEHAL_AARCH64_CXX AND TILEHAL_QEMU_AARCH64)
  add_custom_command(OUTPUT neon.elf
    COMMAND "${TILEHAL_AARCH64_CXX}" ${flags} -static -MD -MF neon.d "${here}/neon.cpp" -o neon.elf
    DEPENDS neon.cpp DEPFILE neon.d VERBATIM)
  add_custom_target(test_tile_neon ALL DEPENDS neon.elf)
else()
  set_tests_properties(tile.neon PROPERTIES DISABLED TRUE)
endif()

find_program(TILEHAL_X86_64_CXX x86_64-linux-gnu-g++)
find_program(TILEHAL_X86_64_OBJCOPY x86_64-linux-gnu-objcopy)
find_program(TILEHAL_BOCHS bochs)
add_test(NAME tile.avx512 COMMAND "${TILEHAL_BOCHS}" -q -f "${here}/bochsrc" -rc continue.txt)
set_tests_properties(tile.avx512 PROPERTIES
  PASS_REGULAR_EXPRESSION "AVX-512 equals the plain code" ENVIRONMENT TERM=vt100 TIMEOUT 300)
if(TILEHAL_X86_64_CXX AND TILEHAL_X86_64_OBJCOPY AND TILEHAL_BOCHS)
  # Debian's Bochs starts in its debugger.
  file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/continue.txt" "continue\nquit\n")
  add_custom_command(OUTPUT ram.bin ram.aa ram.ab rom.bin
    COMMAND "${TILEHAL_X86_64_CXX}" ${flags} -fno-exceptions -fno-pie -fno-stack-protector
      -U_FORTIFY_SOURCE -MD -MF avx512.d -MT ram.bin -c "${here}/avx512.cpp" -o avx512.o
    COMMAND "${TILEHAL_X86_64_CXX}" -static -nostdlib -Wl,--no-warn-rwx-segments,--build-id=none
      -T "${here}/boot.ld" "${here}/boot.S" avx512.o -lgcc -o avx512.elf
    COMMAND "${TILEHAL_X86_64_OBJCOPY}" -O binary -j .ram --pad-to 0x140000 avx512.elf ram.bin
    COMMAND split -b 128K ram.bin ram.
    COMMAND "${TILEHAL_X86_64_OBJCOPY}" -O binary -j .rom avx512.elf rom.bin
    DEPENDS avx512.cpp boot.S boot.ld DEPFILE avx512.d VERBATIM)
  add_custom_target(test_tile_avx512 ALL DEPENDS ram.bin)
else()
  set_tests_properties(tile.avx512 PROPERTIES DISABLED TRUE)
endif()
