tilehal_find_tensix_tools(has_tools)
if(has_tools)
  set(firmware FIRMWARE wormhole blackhole)
endif()
tilehal_add_kernel(earlier_kernel earlier_kernel.cpp ARGS 3 DEFINES REDUCE_OP=PoolType::MAX
  ${firmware})
tilehal_add_kernel(later_kernel later_kernel.cpp DEFINES REDUCE_OP=PoolType::MAX FLOAT32_BUFFERS 2
  NAMED_ARGS width=3 wide=10 NAMED_RUNTIME_ARGS job count NAMED_COMMON_ARGS spare rows
  NAMED_BUFFERS in=0 scaler=1 in32=2 out=16 ${firmware})
tilehal_own_target(earlier_kernel)
tilehal_own_target(later_kernel)
tilehal_add_kernel(wormhole_kernel chip_kernel.cpp CHIP wormhole
  DEFINES DST_SYNC_MODE=DstSync::SyncFull)
list(REMOVE_ITEM firmware wormhole)
tilehal_add_kernel(blackhole_kernel chip_kernel.cpp CHIP blackhole DEFINES DST_ACCUM_MODE=true
  ${firmware})

add_test(NAME tensix.kernel_needs_chip COMMAND "${CMAKE_COMMAND}"
  "-DMODULE=${PROJECT_SOURCE_DIR}/cmake/tilehal-tensix.cmake"
  "-DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/chip_kernel.cpp" -P "${CMAKE_CURRENT_SOURCE_DIR}/no-chip.cmake")
set_tests_properties(tensix.kernel_needs_chip PROPERTIES PASS_REGULAR_EXPRESSION "tests an ARCH_ macro")

file(CONFIGURE OUTPUT one_core.cpp CONTENT "#ifdef TRISC_MATH\n#endif\n")
add_test(NAME tensix.kernel_needs_core COMMAND "${CMAKE_CXX_COMPILER}" -std=c++20 -fsyntax-only
  "-I${PROJECT_SOURCE_DIR}/include" "-I${PROJECT_SOURCE_DIR}/include/tilehal/vendor"
  -include wormhole_kernel.generated/kernel_settings.h one_core.cpp)
set_tests_properties(tensix.kernel_needs_core PROPERTIES PASS_REGULAR_EXPRESSION "poisoned")

# Each run is on a chip's model. With a simulator it is repeated there, and must give the same bytes.
add_executable(test_tensix_kernels kernels_test.cpp rules_test.cpp)
tilehal_own_target(test_tensix_kernels)
target_link_libraries(test_tensix_kernels
  PRIVATE test_support earlier_kernel later_kernel wormhole_kernel blackhole_kernel ${CMAKE_DL_LIBS})
target_compile_definitions(test_tensix_kernels PRIVATE IMAGES="${CMAKE_CURRENT_BINARY_DIR}/")

add_test(NAME tensix.kernels COMMAND test_tensix_kernels "-tce=* simulator*")
foreach(chip wormhole blackhole)
  add_test(NAME tensix.${chip}_kernels_simulator
    COMMAND test_tensix_kernels "-tc=${chip} simulator*")
  set_tests_properties(tensix.${chip}_kernels_simulator PROPERTIES SKIP_RETURN_CODE 77)
  if(NOT has_tools)
    set_tests_properties(tensix.${chip}_kernels_simulator PROPERTIES DISABLED TRUE)
  endif()
endforeach()

# Never built: it gives editors and clang-tidy the flags of the firmware around a kernel.
add_library(run_kernel_source OBJECT EXCLUDE_FROM_ALL
  "${PROJECT_SOURCE_DIR}/include/tilehal/tensix/firmware/run_kernel.cpp")
tilehal_own_target(run_kernel_source)
target_link_libraries(run_kernel_source PRIVATE tilehal::vendor)
target_compile_definitions(run_kernel_source PRIVATE
  TILEHAL_TENSIX_CHIP=tilehal::tensix::wormhole_b0 TILEHAL_KERNEL_ENTRY=later_kernel
  TILEHAL_KERNEL_FILE="${CMAKE_CURRENT_BINARY_DIR}/later_kernel.generated/later_kernel.cpp")

if(has_tools)
  add_hazard_test(tensix.kernel_load_hazard "${CMAKE_CURRENT_BINARY_DIR}/later_kernel_wormhole.elf")
endif()
