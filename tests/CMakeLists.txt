find_package(doctest REQUIRED)

add_library(test_support STATIC support/main.cpp support/files.cpp support/process.cpp
  "support/spawn_$<IF:$<PLATFORM_ID:Windows>,windows,posix>.cpp")
tilehal_own_target(test_support)
target_include_directories(test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(test_support
  PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  PRIVATE TILEHAL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC doctest::doctest INTERFACE tilehal_utf8_program)

# tilehal_add_test(<name> <source>...): a doctest program that CTest knows as <name>. Its target is
# test_<name>, with each dot an underscore. Exit status 77 reports a skip.
function(tilehal_add_test name)
  string(REPLACE "." "_" target "test_${name}")
  add_executable(${target} ${ARGN})
  tilehal_own_target(${target})
  target_link_libraries(${target} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${target})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
  if(CMAKE_CROSSCOMPILING AND name MATCHES "^reference\\.") # these run the host's compiler and xz
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

# tilehal_add_command_test(<name> <source>...): a test as tilehal_add_test makes it, which runs the
# command. It gets the command's path as TILEHAL_CLI.
function(tilehal_add_command_test name)
  tilehal_add_test(${name} ${ARGN})
  string(REPLACE "." "_" target "test_${name}")
  target_compile_definitions(${target} PRIVATE TILEHAL_CLI="$<TARGET_FILE:tilehal_cli>")
  add_dependencies(${target} tilehal_cli)
endfunction()

tilehal_add_folders("${CMAKE_CURRENT_SOURCE_DIR}")
