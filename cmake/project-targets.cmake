# How tilehal builds its own programs. Nothing here is installed.

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ${PROJECT_IS_TOP_LEVEL})

set(TILEHAL_WARNINGS -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow)
if(PROJECT_IS_TOP_LEVEL)
  list(APPEND TILEHAL_WARNINGS -Werror)
endif()

# On Windows, a program that links to this gets its arguments, and gives its paths, in UTF-8.
add_library(tilehal_utf8_program INTERFACE)
if(WIN32 AND TILEHAL_BUILD_CLI)
  enable_language(RC)
  target_sources(tilehal_utf8_program INTERFACE "${CMAKE_CURRENT_LIST_DIR}/windows/manifest.rc")
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    set(do_in _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
    add_library(tilehal_utf8_paths STATIC "${CMAKE_CURRENT_LIST_DIR}/windows/utf8_paths.cpp")
    target_compile_definitions(tilehal_utf8_paths PRIVATE WRAPPER=__wrap_${do_in})
    target_link_libraries(tilehal_utf8_program INTERFACE tilehal_utf8_paths)
    target_link_options(tilehal_utf8_program INTERFACE -Wl,--wrap=${do_in},--undefined=__wrap_${do_in})
  endif()
endif()

# Gives a target the library and the project's warnings.
function(tilehal_own_target target)
  target_link_libraries(${target} PRIVATE tilehal::tilehal)
  target_compile_options(${target} PRIVATE ${TILEHAL_WARNINGS})
  if(MINGW) # unoptimised templates make more sections than a plain object file can hold
    target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
  endif()
  # GCC 12 falsely reports an overlap in some sums of strings, depending on what it inlines. CI keeps
  # the Release build free of those; in the other optimised builds they are not errors.
  target_compile_options(${target} PRIVATE
    $<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:RelWithDebInfo,MinSizeRel>>:-Wno-error=restrict>)
endfunction()

# Adds every folder below `parent` that has a CMakeLists.txt, at any depth, and that
# TILEHAL_FOLDERS selects. The consumer's projects are left out, since their tests build them.
function(tilehal_add_folders parent)
  file(GLOB_RECURSE lists CONFIGURE_DEPENDS "${parent}/*/CMakeLists.txt")
  list(FILTER lists EXCLUDE REGEX "/consumer/project/.*CMakeLists\\.txt$")
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_SOURCE_DIR}" OUTPUT_VARIABLE name)
    if(TILEHAL_FOLDERS STREQUAL "" OR name MATCHES "${TILEHAL_FOLDERS}")
      add_subdirectory("${folder}")
    endif()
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

# tilehal_add_benchmark(<name> <source>...): the Google Benchmark program bench_<name>. A Debug
# build, which is not for measuring, makes it only when asked.
function(tilehal_add_benchmark name)
  find_package(benchmark REQUIRED)
  add_executable(bench_${name} ${ARGN})
  set_target_properties(bench_${name} PROPERTIES EXCLUDE_FROM_ALL $<CONFIG:Debug>)
  tilehal_own_target(bench_${name})
  target_compile_options(bench_${name} PRIVATE -O2)
  target_link_libraries(bench_${name} PRIVATE benchmark::benchmark_main)
endfunction()
