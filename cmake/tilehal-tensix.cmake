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
function(_tilehal_include_folder folder)
  get_target_property(folders tilehal::tilehal INTERFACE_INCLUDE_DIRECTORIES)
  list(GET folders 0 first)
  string(REGEX REPLACE "^\\$<BUILD_INTERFACE:(.*)>$" "\\1" first "${first}")
  set(${folder} "${first}" PARENT_SCOPE)
endfunction()

# Sets two variables to a chip's C++ type and to tt-metal's macro for it. `caller` is for the error.
function(_tilehal_describe_chip caller chip type macro)
  if(chip STREQUAL "wormhole")
    set(${type} tilehal::tensix::wormhole_b0 PARENT_SCOPE)
  elseif(chip STREQUAL "blackhole")
    set(${type} tilehal::tensix::blackhole_a0 PARENT_SCOPE)
  else()
    message(FATAL_ERROR "${caller}: CHIP must be wormhole or blackhole")
  endif()
  string(TOUPPER "ARCH_${chip}" upper)
  set(${macro} ${upper} PARENT_SCOPE)
endfunction()

# tilehal_add_tensix_firmware(<name> <source> CHIP wormhole|blackhole [OPTIONS <compiler option>...])
#
# Adds the target <name>, which leaves <name>.elf and the flat image <name>.bin in the current build
# folder. The source defines `extern "C" void firmware_main()`. TILEHAL_TENSIX_CHIP is defined as the
# chip's type, such as tilehal::tensix::blackhole_a0, and so is tt-metal's macro for the chip,
# ARCH_WORMHOLE or ARCH_BLACKHOLE.
function(tilehal_add_tensix_firmware name source)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" CHIP OPTIONS)
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "tilehal_add_tensix_firmware: unknown arguments ${arg_UNPARSED_ARGUMENTS}")
  endif()
  _tilehal_describe_chip(tilehal_add_tensix_firmware "${arg_CHIP}" chip_type chip_macro)
  set(machine -DTILEHAL_TENSIX_CHIP=${chip_type} -D${chip_macro} -march=rv32im -mabi=ilp32)
  if(arg_CHIP STREQUAL "blackhole")
    list(APPEND machine -DTILEHAL_NO_LOAD_GUARD)
  else()
    list(PREPEND arg_OPTIONS -include tilehal/tensix/wormhole/load_guard.hpp)
  endif()
  tilehal_find_tensix_tools(found)
  if(NOT found)
    message(FATAL_ERROR "tilehal_add_tensix_firmware needs the Debian packages "
      "gcc-riscv64-unknown-elf and libstdc++-12-dev-riscv64-cross")
  endif()

  _tilehal_include_folder(include)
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
      -isystem "${RISCV_CXX_HEADERS}/../.." -isystem "${shim}"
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
#   [CHIP wormhole|blackhole]            for a kernel that tests ARCH_WORMHOLE or ARCH_BLACKHOLE
#   [DEFINES <macro>[=<value>]...]       such as REDUCE_OP=PoolType::MAX
#   [FLOAT32_BUFFERS <id>...]            for compute_kernel_lib::is_fp32_input_format
#   [NAMED_ARGS <name>=<value>...]       args::<name>, and get_named_compile_time_arg_val
#   [NAMED_RUNTIME_ARGS <name>...]       args::<name>, in the order of the run-time arguments
#   [NAMED_COMMON_ARGS <name>...]        args::<name>, in the order of the common arguments
#   [NAMED_BUFFERS <name>=<id>...]       dfb::<name>
#   [FIRMWARE wormhole|blackhole...])
#
# Builds an unchanged tt-metal compute kernel as the library <name>. Its header <name>.hpp declares
# `void <name>()`, which runs the kernel; with CHIP, the function takes that chip. For each chip
# under FIRMWARE it also builds <name>_<chip>.bin, whose path the header gives as
# `<name>_<chip>_image`.
function(tilehal_add_kernel name source)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" CHIP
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

  # A kernel that asks for its chip must not get a silent "neither".
  if(DEFINED arg_CHIP)
    _tilehal_describe_chip(tilehal_add_kernel "${arg_CHIP}" chip_type chip_macro)
    if(DEFINED arg_FIRMWARE AND NOT arg_FIRMWARE STREQUAL arg_CHIP)
      message(FATAL_ERROR "tilehal_add_kernel: with CHIP ${arg_CHIP}, FIRMWARE can name no other")
    endif()
    string(APPEND text "#define ${chip_macro} 1\n")
    set(chip_header "#include <tilehal/tensix/chips.hpp>\n")
  else()
    set(chip_tests "")
    if(EXISTS "${source}")
      file(STRINGS "${source}" chip_tests REGEX "^[ \t]*#.*ARCH_(WORMHOLE|BLACKHOLE)")
    endif()
    if(chip_tests)
      message(FATAL_ERROR "tilehal_add_kernel: ${name} tests an ARCH_ macro, so it needs "
        "CHIP wormhole or CHIP blackhole")
    endif()
    string(APPEND text "#undef ARCH_WORMHOLE\n#undef ARCH_BLACKHOLE\n"
      "#pragma GCC poison ARCH_WORMHOLE ARCH_BLACKHOLE // they need CHIP\n")
    set(chip_type "")
    set(chip_header "")
  endif()

  foreach(macro IN LISTS arg_DEFINES)
    if(macro MATCHES "^(${identifier})=(.*)$")
      string(APPEND text "#define ${CMAKE_MATCH_1} ${CMAKE_MATCH_2}\n")
    elseif(macro MATCHES "^${identifier}$")
      string(APPEND text "#define ${macro} 1\n")
    else()
      message(FATAL_ERROR "tilehal_add_kernel: \"${macro}\" under DEFINES is not NAME or NAME=VALUE")
    endif()
  endforeach()

  # One core does the work of all three, so code that is meant for one must not silently vanish.
  if(NOT arg_DEFINES MATCHES "(^|;)TRISC_(UNPACK|MATH|PACK)(=|;|$)")
    string(APPEND text
      "#pragma GCC poison TRISC_UNPACK TRISC_MATH TRISC_PACK // choose among them under DEFINES\n")
  endif()

  list(TRANSFORM arg_NAMED_ARGS REPLACE "^([^=]*)=(.*)$" "{\"\\1\", \\2}" OUTPUT_VARIABLE pairs)
  list(JOIN pairs ", " pairs)
  string(APPEND text "#define KERNEL_NAMED_ARGS ${pairs}\n" "#include \"experimental/kernel_args.h\"\n")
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
    "${chip_header}namespace NAMESPACE {}\n"
    "void ${name}(${chip_type}) {\n  using namespace NAMESPACE;\n  kernel_main();\n}\n")

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}.generated")
  string(CONCAT header "// Generated by tilehal_add_kernel.\n#pragma once\n${chip_header}\n"
    "void ${name}(${chip_type});\n")
  add_library(${name} STATIC "${folder}/${name}.cpp")
  target_include_directories(${name} INTERFACE "${folder}")
  target_link_libraries(${name} PRIVATE tilehal::vendor PUBLIC tilehal::tilehal)

  _tilehal_include_folder(include)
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
