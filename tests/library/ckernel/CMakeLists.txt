find_package(Threads REQUIRED)

tilehal_add_test(ckernel calls.cpp binding.cpp untilize.cpp fixed_first.cpp fixed_second.cpp)
target_link_libraries(test_ckernel PRIVATE Threads::Threads)

add_executable(test_ckernel_mixed mixed_host.cpp mixed_kernel.cpp)
tilehal_own_target(test_ckernel_mixed)
set_source_files_properties(mixed_kernel.cpp PROPERTIES COMPILE_OPTIONS -fno-exceptions)
add_test(NAME ckernel.mixed_builds COMMAND test_ckernel_mixed)
set_tests_properties(ckernel.mixed_builds PROPERTIES
  PASS_REGULAR_EXPRESSION "differ in -fno-exceptions")
