include("${CMAKE_CURRENT_LIST_DIR}/steps.cmake")

file(WRITE "${source}/CMakeLists.txt" [=[
cmake_minimum_required(VERSION 3.25)
project(walker CXX)
find_package(tilehal REQUIRED COMPONENTS hana)
add_library(walker OBJECT walker.cpp)
target_link_libraries(walker PRIVATE tilehal::hana)
tilehal_generate(walker NAME board INPUTS "register files")
]=])
file(WRITE "${source}/walker.cpp" [=[
#include "board.hpp"
#include <tilehal/access/hana.hpp>
static_assert(boost::hana::length(tilehal::registers_of(board::uart)) == boost::hana::size_c<1>);
]=])

run_failing("needs Boost.Hana" ${configure} "-DCMAKE_CXX_COMPILER=${CXX}" ${without_boost})
if(NOT EXISTS "${HANA}/boost/hana.hpp")
  message("skipped: there is no Boost.Hana")
  return()
endif()
run(${configure} "-DTILEHAL_HANA_INCLUDE_DIR=${HANA}")
run(${build})

find_program(cortex_m_compiler arm-none-eabi-g++)
if(cortex_m_compiler)
  run(${configure} --fresh --toolchain "${source}/cortex-m4.cmake"
    "-Dtilehal_DIR=${PREFIX}/share/cmake/tilehal")
  run(${build})
endif()
