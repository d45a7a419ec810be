tilehal_add_test(backend described.cpp mock_test.cpp trace_test.cpp mapped_test.cpp
  mapped_tilize_test.cpp)

add_executable(test_backend_no_exceptions no_exceptions.cpp)
tilehal_own_target(test_backend_no_exceptions)
target_compile_options(test_backend_no_exceptions PRIVATE -fno-exceptions -fno-rtti)
add_test(NAME backend.no_exceptions COMMAND test_backend_no_exceptions)
set_tests_properties(backend.no_exceptions PROPERTIES
  PASS_REGULAR_EXPRESSION "handled: 8-bit read at 0x1000 .* uart.CTRL takes 32-bit")

# The patterns are a target's plain 32-bit store and load, and its barrier.
function(add_exact_access_test target program flags store load barrier)
  find_program(TILEHAL_${target}_CXX ${program})
  add_test(NAME backend.exact.${target} COMMAND "${CMAKE_COMMAND}"
    "-DCOMPILER=${TILEHAL_${target}_CXX}" "-DFLAGS=${flags}"
    "-DSTORE=${store}" "-DLOAD=${load}" "-DBARRIER=${barrier}"
    "-DINCLUDE=${PROJECT_SOURCE_DIR}/include"
    "-DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/exact_accesses.cpp"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/check-accesses.cmake")
  set_tests_properties(backend.exact.${target} PROPERTIES LABELS own-compiler)
  if(NOT TILEHAL_${target}_CXX)
    set_tests_properties(backend.exact.${target} PROPERTIES DISABLED ON)
  endif()
endfunction()

add_exact_access_test(x86_64 x86_64-linux-gnu-g++ -mavx2
  "movl\t%e[a-z]+, .*\\(" "movl\t.*\\), %e" mfence)
add_exact_access_test(aarch64 aarch64-linux-gnu-g++ "" "str\tw" "ldr\tw" "dsb sy")
add_exact_access_test(cortex_m arm-none-eabi-g++ "-mthumb -mcpu=cortex-m4" "str\t" "ldr\t" "dsb sy")
set(riscv /usr/riscv64-linux-gnu/include)
if(EXISTS "${riscv}/c++/12")
  add_exact_access_test(riscv riscv64-unknown-elf-g++
    "-isystem ${riscv}/c++/12 -isystem ${riscv}/c++/12/riscv64-linux-gnu -isystem ${riscv}"
    "sw\t" "lw\t" "fence iorw, iorw")
else()
  add_exact_access_test(riscv riscv64-linux-gnu-g++ "" "sw\t" "lw\t" "fence iorw, iorw")
endif()

set(compile "${TILEHAL_cortex_m_CXX}" -std=c++20 -Os -mthumb -mcpu=cortex-m4 -ffreestanding
  -fno-exceptions "-I${PROJECT_SOURCE_DIR}/include" -S -o -
  "${CMAKE_CURRENT_SOURCE_DIR}/narrow_target.cpp")
add_test(NAME backend.too_wide COMMAND ${compile} -DTOO_WIDE)
add_test(NAME backend.too_far COMMAND ${compile})
set_tests_properties(backend.too_wide PROPERTIES PASS_REGULAR_EXPRESSION "would split an access")
set_tests_properties(backend.too_far PROPERTIES PASS_REGULAR_EXPRESSION "bl\t[_A-Za-z0-9]*fail")
set_tests_properties(backend.too_wide backend.too_far PROPERTIES LABELS own-compiler)
if(NOT TILEHAL_cortex_m_CXX)
  set_tests_properties(backend.too_wide backend.too_far PROPERTIES DISABLED ON)
endif()

# Never built: it gives editors and clang-tidy the flags for these sources.
add_library(backend_cross_sources OBJECT EXCLUDE_FROM_ALL exact_accesses.cpp narrow_target.cpp)
tilehal_own_target(backend_cross_sources)
