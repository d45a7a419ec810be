# gdb, on firmware that is built and debugged as docs/debugging.md says.
if(NOT TILEHAL_BUILD_EXAMPLES OR NOT TARGET tilehal_cli)
  return()
endif()
find_program(TILEHAL_GDB NAMES gdb-multiarch arm-none-eabi-gdb)
find_program(TILEHAL_QEMU_ARM qemu-system-arm)

# It makes the header, and gives editors and clang-tidy the flags for this source.
add_library(debugger_source OBJECT stepping.cpp)
tilehal_own_target(debugger_source)
target_include_directories(debugger_source PRIVATE "${PROJECT_SOURCE_DIR}/examples/microbit")
target_link_libraries(debugger_source PRIVATE microbit_drivers)

set(flags ${TILEHAL_WARNINGS} -DTILEHAL_DEBUG_FIELDS
  "-I${PROJECT_BINARY_DIR}/examples/microbit/generated/microbit_drivers")
set(flags_O0 -O0)
set(flags_Og -Og -fno-inline -gno-inline-points)
foreach(level O0 Og)
  add_test(NAME qemu.debugger.${level} COMMAND "${CMAKE_COMMAND}" "-DTOP=${PROJECT_SOURCE_DIR}"
    "-DFLAGS=${flags};${flags_${level}}" "-DIMAGE=${CMAKE_CURRENT_BINARY_DIR}/${level}.elf"
    "-DGDB=${TILEHAL_GDB}" "-DQEMU=${TILEHAL_QEMU_ARM}" "-DSETTINGS=skip -rfunction ^tilehal::"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/drive-gdb.cmake")
  set_tests_properties(qemu.debugger.${level} PROPERTIES
    LABELS own-compiler SKIP_REGULAR_EXPRESSION "skipped: there is no")
  if(NOT (TILEHAL_GDB AND TILEHAL_QEMU_ARM))
    set_tests_properties(qemu.debugger.${level} PROPERTIES DISABLED ON)
  endif()
endforeach()
