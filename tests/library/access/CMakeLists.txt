# The made-up devices that the tests of typed access share.
add_library(sample_device INTERFACE)
tilehal_generate(sample_device NAME sample INPUTS sample.regs)
tilehal_generate(sample_device NAME parts INPUTS parts.regs)

tilehal_add_test(access driver_calls_test.cpp failure_test.cpp handles_test.cpp opt_in_test.cpp
  values_test.cpp without_exceptions.cpp writes_test.cpp)
target_link_libraries(test_access PRIVATE sample_device)
set_source_files_properties(without_exceptions.cpp PROPERTIES COMPILE_OPTIONS -fno-exceptions)
# With extensions, __int128 is an integer.
set_target_properties(test_access PROPERTIES CXX_EXTENSIONS ON)
