# The made-up device that the tests of typed access share.
add_library(sample_device INTERFACE)
tilehal_generate(sample_device NAME sample INPUTS sample.regs)

tilehal_add_test(access failure_test.cpp handles_test.cpp values_test.cpp without_exceptions.cpp
  writes_test.cpp)
target_link_libraries(test_access PRIVATE sample_device)
set_source_files_properties(without_exceptions.cpp PROPERTIES COMPILE_OPTIONS -fno-exceptions)
# With extensions, __int128 is an integer.
set_target_properties(test_access PROPERTIES CXX_EXTENSIONS ON)
