# Builds firmware for core T0 of a Tensix tile, with Debian's bare-metal RISC-V GCC. That has no C++
# headers, so it borrows those of the Linux cross library.

# tilehal_find_tensix_tools(<variable>): sets the variable to whether firmware can be built.
function(tilehal_find_tensix_tools found)
  find_program(RISCV_CXX riscv64-unknown-elf-g++)
  find_program(RISCV_OBJCOPY riscv64-unknown-elf-objcopy)
  find_program(RISCV_OBJDUMP riscv64-unknown-elf-objdump)
  file(GLOB folders /usr/riscv64-linux-gnu/include/c++/*)
  find_path(RISCV_CXX_HEADERS concepts PATHS ${folders} NO_DEFAULT_PATH)
  if(RISCV_CXX AND RISCV_OBJCOPY AND RISCV_OBJDUMP AND RISCV_CXX_HEADERS)
    set(${found} TRUE PARENT_SCOPE)
  else()
    set(${found} FALSE PARENT_SCOPE)
  endif()
endfunction()

# Sets the variable to the folder that holds tilehal/, in the source tree or in an installed one.
function(tilehal_include_folder folder)
  get_target_property(folders tilehal::tilehal INTERFACE_INCLUDE_DIRECTORIES)
  list(GET folders 0 first)
  string(REGEX REPLACE "^\\$<BUILD_INTERFACE:(.*)>$" "\\1" first "${first}")
  set(${folder} "${first}" PARENT_SCOPE)
endfunction()

# tilehal_add_tensix_firmware(<name> <source> CHIP wormhole|blackhole [OPTIONS <compiler option>...])
#
# Adds the target <name>, which leaves <name>.elf and the flat image <name>.bin in the current build
# folder. The source defines `extern "C" void firmware_main()`. TILEHAL_TENSIX_CHIP is defined as the
# chip's type, such as tilehal::tensix::blackhole_a0.
function(tilehal_add_tensix_firmware name source)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" CHIP OPTIONS)
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "tilehal_add_tensix_firmware: unknown arguments ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(arg_CHIP STREQUAL "wormhole")
    set(machine -DTILEHAL_TENSIX_CHIP=tilehal::tensix::wormhole_b0)
  elseif(arg_CHIP STREQUAL "blackhole")
    set(machine -DTILEHAL_TENSIX_CHIP=tilehal::tensix::blackhole_a0 -DTILEHAL_NO_LOAD_GUARD)
  else()
    message(FATAL_ERROR "tilehal_add_tensix_firmware: CHIP must be wormhole or blackhole")
  endif()
  list(APPEND machine -march=rv32im -mabi=ilp32)
  tilehal_find_tensix_tools(found)
  if(NOT found)
    message(FATAL_ERROR "tilehal_add_tensix_firmware needs the Debian packages "
      "gcc-riscv64-unknown-elf and libstdc++-12-dev-riscv64-cross")
  endif()

  tilehal_include_folder(include)
  set(start "${include}/tilehal/tensix/firmware/start.S")
  set(script "${include}/tilehal/tensix/firmware/t0.ld")
  set(out "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  cmake_path(ABSOLUTE_PATH source)

  # The C library's headers ask for this one, which only a 32-bit Linux library would have.
  set(shim "${CMAKE_CURRENT_BINARY_DIR}/shim")
  file(CONFIGURE OUTPUT "${shim}/gnu/stubs-ilp32.h" CONTENT "")

  add_custom_command(OUTPUT "${out}.bin" "${out}.elf"
    COMMAND "${RISCV_CXX}" ${machine} -std=c++20 -Os -ffreestanding -fno-exceptions -fno-rtti
      -ffunction-sections -fdata-sections ${arg_OPTIONS}
      -I "${include}" -I "${include}/tilehal/vendor"
      -isystem "${RISCV_CXX_HEADERS}" -isystem "${RISCV_CXX_HEADERS}/riscv64-linux-gnu"
      -isystem "${RISCV_CXX_HEADERS}/../.." -isystem "${shim}" -idirafter "${TILEHAL_HANA_INCLUDE_DIR}"
      -MMD -MF "${out}.d" -MT "${out}.bin" -c "${source}" -o "${out}.o"
    COMMAND "${RISCV_CXX}" ${machine} -nostdlib -T "${script}"
      -Wl,--gc-sections,--no-warn-rwx-segments "${start}" "${out}.o" -lgcc -o "${out}.elf"
    COMMAND "${RISCV_OBJCOPY}" -O binary "${out}.elf" "${out}.bin"
    DEPENDS "${source}" "${start}" "${script}"
    DEPFILE "${out}.d"
    COMMENT "Building RV32IM firmware ${name}.bin"
    COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(${name} ALL DEPENDS "${out}.bin")
endfunction()
