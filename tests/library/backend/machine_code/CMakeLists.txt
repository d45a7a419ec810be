# What the compilers make of `direct`, on each target.
if(NOT TARGET tilehal_cli)
  return()
endif()

# It gives editors and clang-tidy the flags for these sources, and makes their header.
add_library(backend_cross_sources OBJECT exact_accesses.cpp narrow_target.cpp)
tilehal_own_target(backend_cross_sources)
tilehal_generate(backend_cross_sources NAME low INPUTS low.regs STRICT)

set(cross_compile "${PROJECT_SOURCE_DIR}/scripts/cross-compile")
set(flags ${TILEHAL_WARNINGS} -Wnull-dereference
  "-I${CMAKE_CURRENT_BINARY_DIR}/generated/backend_cross_sources")
foreach(target x86-64 aarch64 cortex-m4 rv32)
  foreach(compiler gcc clang)
    add_test(NAME backend.exact.${target}.${compiler} COMMAND "${CMAKE_COMMAND}"
      "-DCROSS_COMPILE=${cross_compile}" -DMACHINE=${target} -DCOMPILER=${compiler}
      "-DFLAGS=${flags};$<$<STREQUAL:${target},x86-64>:-mavx2>"
      "-DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/exact_accesses.cpp"
      -P "${CMAKE_CURRENT_SOURCE_DIR}/check-accesses.cmake")
    list(APPEND tests backend.exact.${target}.${compiler})
  endforeach()
endforeach()

set(compile "${cross_compile}" cortex-m4 gcc -std=c++20 -Os -S -o -
  "${CMAKE_CURRENT_SOURCE_DIR}/narrow_target.cpp")
add_test(NAME backend.too_wide COMMAND ${compile} -DTOO_WIDE)
add_test(NAME backend.too_far COMMAND ${compile})
set_tests_properties(backend.too_wide PROPERTIES PASS_REGULAR_EXPRESSION "would split an access")
set_tests_properties(backend.too_far PROPERTIES PASS_REGULAR_EXPRESSION "bl\t[_A-Za-z0-9]*fail")
set_tests_properties(${tests} backend.too_wide backend.too_far PROPERTIES
  LABELS own-compiler SKIP_REGULAR_EXPRESSION "skipped: there is no")
