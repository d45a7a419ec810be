cmake_minimum_required(VERSION 3.25)
project(tilehal VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "Type-safe register access for tiled accelerators and their firmware")

# A cross build cannot run the command that it would build.
if(CMAKE_CROSSCOMPILING)
  set(native OFF)
else()
  set(native ON)
endif()
option(TILEHAL_BUILD_CLI "Build the tilehal command" ${native})
option(TILEHAL_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(TILEHAL_BUILD_BENCH "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(TILEHAL_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})

include(GNUInstallDirs)
include(cmake/tilehal-generate.cmake)
include(cmake/project-targets.cmake)

find_package(Boost 1.74 REQUIRED CONFIG)

add_library(tilehal INTERFACE)
add_library(tilehal::tilehal ALIAS tilehal)
target_include_directories(tilehal INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(tilehal INTERFACE cxx_std_20)
target_link_libraries(tilehal INTERFACE Boost::headers)

if(TILEHAL_BUILD_TESTS)
  enable_testing()
endif()
if(TILEHAL_BUILD_CLI)
  add_subdirectory(codegen)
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
