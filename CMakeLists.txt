cmake_minimum_required(VERSION 3.25)
project(tilehal VERSION 0.3.0 LANGUAGES CXX
  DESCRIPTION "Type-safe register access for tiled accelerators and their firmware")

# A cross build cannot run the command that it would build: tilehal_generate makes one for the host.
if(CMAKE_CROSSCOMPILING)
  set(native OFF)
else()
  set(native ON)
endif()
option(TILEHAL_BUILD_CLI "Build the tilehal command" ${native})

if(PROJECT_IS_TOP_LEVEL AND TILEHAL_BUILD_CLI AND native)
  set(everything ON)
else()
  set(everything OFF)
endif()
option(TILEHAL_BUILD_TESTS "Build the tests" ${everything})
option(TILEHAL_BUILD_BENCH "Build the benchmarks" ${everything})
option(TILEHAL_BUILD_EXAMPLES "Build the examples" ${everything})
option(TILEHAL_INSTALL "Add tilehal's install rules" ${PROJECT_IS_TOP_LEVEL})
option(TILEHAL_STANDALONE "Link every library but the C library into the command" OFF)
option(TILEHAL_LIGHT_TESTS "Build as if there were no cross compiler, emulator or debugger" OFF)
set(TILEHAL_FOLDERS "" CACHE STRING
  "Build only the folders of tests, examples and benchmarks that match this regular expression")

include(GNUInstallDirs)
include(cmake/tilehal-hana.cmake)
include(cmake/tilehal-generate.cmake)
include(cmake/tilehal-tensix.cmake)
include(cmake/project-targets.cmake)

add_library(tilehal INTERFACE)
add_library(tilehal::tilehal ALIAS tilehal)
target_include_directories(tilehal INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_compile_features(tilehal INTERFACE cxx_std_20)

# Tenstorrent's own include paths, for kernels that must compile unchanged.
add_library(tilehal_vendor INTERFACE)
add_library(tilehal::vendor ALIAS tilehal_vendor)
set_target_properties(tilehal_vendor PROPERTIES EXPORT_NAME vendor)
target_include_directories(tilehal_vendor INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/tilehal/vendor>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/tilehal/vendor>")
target_link_libraries(tilehal_vendor INTERFACE tilehal)

tilehal_add_hana_target(GLOBAL)

# Inside another project, the headers stay clear of its warning flags, as installed ones do.
if(NOT PROJECT_IS_TOP_LEVEL)
  set_target_properties(tilehal tilehal_vendor PROPERTIES SYSTEM ON)
endif()

if(TILEHAL_BUILD_TESTS)
  enable_testing()
endif()
if(TILEHAL_BUILD_CLI)
  add_subdirectory(codegen)
endif()
if(TILEHAL_LIGHT_TESTS)
  # From here on, find_program looks only in an empty folder.
  set(CMAKE_FIND_ROOT_PATH "${PROJECT_BINARY_DIR}/no-programs")
  set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM ONLY)
endif()
if(TILEHAL_BUILD_TESTS)
  add_subdirectory(tests)
endif()
if(TILEHAL_BUILD_EXAMPLES)
  tilehal_add_folders(examples)
endif()
if(TILEHAL_BUILD_BENCH)
  tilehal_add_folders(bench)
endif()
if(TILEHAL_INSTALL)
  include(cmake/install.cmake)
endif()
if(TILEHAL_INSTALL AND PROJECT_IS_TOP_LEVEL)
  include(cmake/packages.cmake)
endif()
