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

# tilehal_add_kernel(<name> <source>
#   [ARGS <value>...]                    for get_compile_time_arg_val
#   [DEFINES <macro>[=<value>]...]       such as REDUCE_OP=PoolType::MAX
#   [FLOAT32_BUFFERS <id>...]            for compute_kernel_lib::is_fp32_input_format
#   [NAMED_ARGS <name>=<value>...]       args::<name>, known at compile time
#   [NAMED_RUNTIME_ARGS <name>...]       args::<name>, in the order of the run-time arguments
#   [NAMED_COMMON_ARGS <name>...]        the same, of the common ones
#   [NAMED_BUFFERS <name>=<id>...]       dfb::<name>
#   [FIRMWARE wormhole|blackhole...])
#
# Builds an unchanged tt-metal compute kernel as the library <name>. Its header <name>.hpp declares
# `void <name>()`, which runs the kernel. For each chip under FIRMWARE it also builds
# <name>_<chip>.bin, whose path the header gives as `<name>_<chip>_image`.
function(tilehal_add_kernel name source)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" ""
    "ARGS;DEFINES;FLOAT32_BUFFERS;NAMED_ARGS;NAMED_RUNTIME_ARGS;NAMED_COMMON_ARGS;NAMED_BUFFERS;FIRMWARE")
  set(identifier "[A-Za-z_][A-Za-z0-9_]*")
  cmake_path(ABSOLUTE_PATH source)
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "tilehal_add_kernel: unknown arguments ${arg_UNPARSED_ARGUMENTS}")
  elseif(NOT name MATCHES "^${identifier}$")
    message(FATAL_ERROR "tilehal_add_kernel: \"${name}\" names a function, so it must be an identifier")
  elseif(source MATCHES "[\"\n]" OR CMAKE_CURRENT_BINARY_DIR MATCHES "[\"\n\\]")
    message(FATAL_ERROR "tilehal_add_kernel: C++ cannot include a path with a quote or a line break")
  endif()

  set(text "// Generated by tilehal_add_kernel.\n")
  list(JOIN arg_ARGS ", " values)
  list(JOIN arg_FLOAT32_BUFFERS ", " float32)
  string(APPEND text "#define KERNEL_COMPILE_TIME_ARGS ${values}\n"
    "#define KERNEL_FLOAT32_BUFFERS ${float32}\n"
    "#define NAMESPACE ${name}_kernel\n"
    "#define kernel_main ${name}_kernel_main\n")
  foreach(macro IN LISTS arg_DEFINES)
    if(macro MATCHES "^(${identifier})=(.*)$")
      string(APPEND text "#define ${CMAKE_MATCH_1} ${CMAKE_MATCH_2}\n")
    elseif(macro MATCHES "^${identifier}$")
      string(APPEND text "#define ${macro} 1\n")
    else()
      message(FATAL_ERROR "tilehal_add_kernel: \"${macro}\" under DEFINES is not NAME or NAME=VALUE")
    endif()
  endforeach()

  string(APPEND text "#include \"experimental/kernel_args.h\"\n")
  set(declare_NAMED_ARGS "namespace args { constexpr experimental::CtaVal<std::uint32_t>")
  set(declare_NAMED_RUNTIME_ARGS "namespace args { constexpr experimental::RtaArg<std::uint32_t>")
  set(declare_NAMED_COMMON_ARGS "namespace args { constexpr experimental::CrtaArg<std::uint32_t>")
  set(declare_NAMED_BUFFERS "namespace dfb { constexpr std::uint32_t")
  foreach(kind NAMED_ARGS NAMED_RUNTIME_ARGS NAMED_COMMON_ARGS NAMED_BUFFERS)
    set(offset 0)
    foreach(item IN LISTS arg_${kind})
      if(kind MATCHES "RUNTIME|COMMON")
        string(APPEND item "=${offset}")
        math(EXPR offset "${offset} + 4")
      endif()
      if(NOT item MATCHES "^(${identifier})=([^=]+)$")
        message(FATAL_ERROR "tilehal_add_kernel: \"${item}\" does not have the form that ${kind} takes")
      endif()
      string(APPEND text "${declare_${kind}} ${CMAKE_MATCH_1} [[maybe_unused]]{${CMAKE_MATCH_2}}; }\n")
    endforeach()
  endforeach()
  string(CONCAT wrapper "// Generated by tilehal_add_kernel.\n"
    "#include \"kernel_settings.h\"\n#include \"${source}\" // NOLINT(bugprone-suspicious-include)\n"
    "namespace NAMESPACE {}\n"
    "void ${name}() {\n  using namespace NAMESPACE;\n  kernel_main();\n}\n")

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}.generated")
  set(header "// Generated by tilehal_add_kernel.\n#pragma once\n\nvoid ${name}();\n")
  add_library(${name} STATIC "${folder}/${name}.cpp")
  target_include_directories(${name} INTERFACE "${folder}")
  target_link_libraries(${name} PRIVATE tilehal::vendor PUBLIC tilehal::tilehal)

  tilehal_include_folder(include)
  foreach(chip IN LISTS arg_FIRMWARE)
    tilehal_add_tensix_firmware(${name}_${chip} "${include}/tilehal/tensix/firmware/run_kernel.cpp"
      CHIP ${chip}
      OPTIONS "-DTILEHAL_KERNEL_FILE=\"${folder}/${name}.cpp\"" -DTILEHAL_KERNEL_ENTRY=${name})
    add_dependencies(${name} ${name}_${chip})
    string(APPEND header "inline constexpr const char* ${name}_${chip}_image = "
      "\"${CMAKE_CURRENT_BINARY_DIR}/${name}_${chip}.bin\";\n")
  endforeach()
  file(CONFIGURE OUTPUT "${folder}/kernel_settings.h" CONTENT "@text@" @ONLY)
  file(CONFIGURE OUTPUT "${folder}/${name}.cpp" CONTENT "@wrapper@" @ONLY)

  # Never built: it gives editors and clang-tidy the flags of the kernel's own file.
  add_library(${name}_source OBJECT EXCLUDE_FROM_ALL "${source}")
  target_link_libraries(${name}_source PRIVATE tilehal::vendor)
  target_compile_options(${name}_source PRIVATE "-include${folder}/kernel_settings.h")
  file(CONFIGURE OUTPUT "${folder}/${name}.hpp" CONTENT "@header@" @ONLY)
endfunction()
