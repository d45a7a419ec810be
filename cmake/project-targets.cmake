# How tilehal builds its own programs. Nothing here is installed.

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ${PROJECT_IS_TOP_LEVEL})

set(TILEHAL_WARNINGS -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow)
if(PROJECT_IS_TOP_LEVEL)
  list(APPEND TILEHAL_WARNINGS -Werror)
endif()

# Gives a target the library and the project's warnings.
function(tilehal_own_target target)
  target_link_libraries(${target} PRIVATE tilehal::tilehal)
  target_compile_options(${target} PRIVATE ${TILEHAL_WARNINGS})
  # GCC 12 falsely reports an overlap in some sums of strings, depending on what it inlines. CI keeps
  # the Release build free of those; in the other optimised builds they are not errors.
  target_compile_options(${target} PRIVATE
    $<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:RelWithDebInfo,MinSizeRel>>:-Wno-error=restrict>)
endfunction()

# Adds every folder below `parent` that has a CMakeLists.txt, at any depth. The consumer's project
# is left out, since its tests build it as a project of its own.
function(tilehal_add_folders parent)
  file(GLOB_RECURSE lists CONFIGURE_DEPENDS "${parent}/*/CMakeLists.txt")
  list(FILTER lists EXCLUDE REGEX "/consumer/project/CMakeLists\\.txt$")
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory("${folder}")
  endforeach()
endfunction()

# tilehal_add_example(<name> <source>...): the program example_<name>, which the tests run.
function(tilehal_add_example name)
  add_executable(example_${name} ${ARGN})
  tilehal_own_target(example_${name})
  if(TILEHAL_BUILD_TESTS)
    add_test(NAME example.${name} COMMAND example_${name})
  endif()
endfunction()

# tilehal_add_benchmark(<name> <source>...): the Google Benchmark program bench_<name>.
function(tilehal_add_benchmark name)
  find_package(benchmark REQUIRED)
  add_executable(bench_${name} ${ARGN})
  tilehal_own_target(bench_${name})
  target_compile_options(bench_${name} PRIVATE -O2)
  target_link_libraries(bench_${name} PRIVATE benchmark::benchmark_main)
endfunction()
