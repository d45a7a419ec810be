# The made-up devices that the tests of typed access share.
add_library(sample_device INTERFACE)
tilehal_generate(sample_device NAME sample INPUTS sample.regs)
tilehal_generate(sample_device NAME parts INPUTS parts.regs)

tilehal_add_test(access driver_calls_test.cpp failure_test.cpp fallible_test.cpp handles_test.cpp
  values_test.cpp vendor_test.cpp without_exceptions.cpp writes_test.cpp)
target_link_libraries(test_access PRIVATE sample_device)
if(TARGET tilehal::hana)
  target_sources(test_access PRIVATE hana_test.cpp)
  target_link_libraries(test_access PRIVATE tilehal::hana)
endif()
set_source_files_properties(without_exceptions.cpp PROPERTIES COMPILE_OPTIONS -fno-exceptions)
# With extensions, __int128 is an integer.
set_target_properties(test_access PROPERTIES CXX_EXTENSIONS ON)

# GCC compares the types of a symbol across files when it links with -flto, and warns if they differ.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  add_library(link_time_without_exceptions OBJECT link_time.cpp)
  add_executable(test_access_link_time link_time.cpp $<TARGET_OBJECTS:link_time_without_exceptions>)
  foreach(half link_time_without_exceptions test_access_link_time)
    tilehal_own_target(${half})
    target_link_libraries(${half} PRIVATE sample_device)
    target_compile_options(${half} PRIVATE -flto -O0)
  endforeach()
  target_compile_options(link_time_without_exceptions PRIVATE -fno-exceptions)
  target_link_options(test_access_link_time PRIVATE -flto -O0 -Werror=odr -Werror=lto-type-mismatch)
  add_test(NAME access.link_time COMMAND test_access_link_time)
endif()
