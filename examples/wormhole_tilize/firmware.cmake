# Builds firmware for a Wormhole T core with Debian's bare-metal RISC-V GCC. That has no C++ headers,
# so it borrows those of the Linux cross library. WORMHOLE_FIRMWARE_TOOLS says whether all is there.

find_program(RISCV_CXX riscv64-unknown-elf-g++)
find_program(RISCV_OBJCOPY riscv64-unknown-elf-objcopy)
find_program(RISCV_OBJDUMP riscv64-unknown-elf-objdump)
file(GLOB riscv_cxx_folders /usr/riscv64-linux-gnu/include/c++/*)
find_path(RISCV_CXX_HEADERS concepts PATHS ${riscv_cxx_folders} NO_DEFAULT_PATH)
if(RISCV_CXX AND RISCV_OBJCOPY AND RISCV_OBJDUMP AND RISCV_CXX_HEADERS)
  set(WORMHOLE_FIRMWARE_TOOLS TRUE)
else()
  set(WORMHOLE_FIRMWARE_TOOLS FALSE)
endif()

# wormhole_firmware(<name> <source> [<compiler option>...]): the target <name>, which leaves
# <name>.elf and the flat image <name>.bin in the current build folder.
function(wormhole_firmware name source)
  set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  set(out "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  cmake_path(ABSOLUTE_PATH source)

  # The C library's headers ask for this one, which only a 32-bit Linux library would have.
  set(shim "${CMAKE_CURRENT_BINARY_DIR}/shim")
  file(CONFIGURE OUTPUT "${shim}/gnu/stubs-ilp32.h" CONTENT "")

  set(machine -march=rv32im -mabi=ilp32)
  add_custom_command(OUTPUT "${out}.bin" "${out}.elf"
    COMMAND "${RISCV_CXX}" ${machine} -std=c++20 -Os -ffreestanding -fno-exceptions -fno-rtti
      -ffunction-sections -fdata-sections ${TILEHAL_WARNINGS} ${ARGN}
      -I "${tilehal_SOURCE_DIR}/include" -I "${tilehal_SOURCE_DIR}/include/tilehal/vendor"
      -isystem "${RISCV_CXX_HEADERS}" -isystem "${RISCV_CXX_HEADERS}/riscv64-linux-gnu"
      -isystem "${RISCV_CXX_HEADERS}/../.." -isystem "${shim}" -idirafter "${TILEHAL_HANA_INCLUDE_DIR}"
      -MMD -MF "${out}.d" -MT "${out}.bin" -c "${source}" -o "${out}.o"
    COMMAND "${RISCV_CXX}" ${machine} -nostdlib -T "${here}/t0.ld"
      -Wl,--gc-sections,--no-warn-rwx-segments "${here}/start.S" "${out}.o" -lgcc -o "${out}.elf"
    COMMAND "${RISCV_OBJCOPY}" -O binary "${out}.elf" "${out}.bin"
    DEPENDS "${source}" "${here}/start.S" "${here}/t0.ld"
    DEPFILE "${out}.d"
    COMMENT "Building RV32IM firmware ${name}.bin"
    COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(${name} ALL DEPENDS "${out}.bin")
endfunction()
