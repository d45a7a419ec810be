# One build is enough after any change, even for a source that includes only a module's header.
cmake_policy(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/steps.cmake")

set(folder "${source}/odd [name]")
set(headers "${binary}/generated/registers")
file(WRITE "${source}/CMakeLists.txt" [=[
cmake_minimum_required(VERSION 3.25)
project(regenerate CXX)
find_package(tilehal ${WANTED} REQUIRED COMPONENTS cli)
add_library(registers INTERFACE)
tilehal_generate(registers NAME chip INPUTS "odd [name]" OVERLAYS "chip fixes.overlay")
add_library(design INTERFACE)
tilehal_generate(design NAME soc INPUTS soc.rdl INCLUDE_DIRS "rdl types" DEFINES "AT=0x40 + 4"
  TOP soc TOP_ADDRESS 0x7000 PARAMETERS BITS=5)
add_executable(probe probe.cpp)
target_link_libraries(probe registers)
target_precompile_headers(probe PRIVATE <cstdio>)
target_compile_options(probe PRIVATE -H)
]=])
file(WRITE "${source}/probe.cpp" [=[
#include "chip/timer.hpp"
#include <tilehal/tilehal.hpp>
#include <cstdio>
int main() { std::printf("%llx\n", 0ULL + tilehal::address(chip::timer, chip::timer.count)); }
]=])

file(WRITE "${source}/soc.rdl" [=[
`include "word.rdl"
addrmap soc #(longint unsigned BITS = 1) { word_t #(.W(BITS)) word @ `AT; };
addrmap other { word_t wrong; };
]=])

function(name_included_field name)
  file(WRITE "${source}/rdl types/word.rdl"
    "reg word_t #(longint unsigned W = 1) { field { desc = {W{\"x\"}}; } ${name}[W]; };\n")
endfunction()
function(describe module address)
  file(WRITE "${folder}/${module}.regs"
    "tilehal 1\nmodule ${module} at ${address}\n  register COUNT at 4\n  register MODE at 8\n")
endfunction()
function(rename_mode name)
  file(WRITE "${source}/chip fixes.overlay" "tilehal overlay 1\nrename timer.MODE ${name}\n")
endfunction()
function(generate header)
  run(${build} --target registers_generate_chip)
  file(READ "${headers}/${header}" output)
  return(PROPAGATE output)
endfunction()

describe(old 0x3000)
file(RENAME "${folder}/old.regs" "${source}/old.regs")
describe(timer 0x1000)
rename_mode(FIRST)
name_included_field(alpha)
foreach(other 0.2 0.99)
  run_failing("compatible with requested version" ${configure} "-DCMAKE_CXX_COMPILER=${CXX}"
    -DWANTED=${other})
endforeach()
run(${configure} -DWANTED=${VERSION})
run(${build} --verbose)
if(output MATCHES "-include[^\n]*stamp" OR (CXX_ID STREQUAL "GNU" AND NOT output MATCHES "\n! "))
  message(FATAL_ERROR "The precompiled header was not used:\n${output}")
endif()
run("${binary}/probe")
expect_output("^1004")
run(${build})
if(output MATCHES "Generating|Building")
  message(FATAL_ERROR "A build with no change did work:\n${output}")
endif()

describe(timer 0x2000)
run(${build})
run("${binary}/probe")
expect_output("^2004")

file(REMOVE "${headers}/chip/timer.hpp")
generate(chip/timer.hpp)
expect_output("first")

rename_mode(SECOND)
generate(chip/timer.hpp)
expect_output("second")

# The SystemRDL options reach the command, and only its depfile names the included file.
foreach(name alpha omega)
  name_included_field(${name})
  run(${build} --target design_generate_soc)
  file(READ "${binary}/generated/design/soc/soc.hpp" output)
  expect_output("0x0*44")
  expect_output("0x0*7000")
  expect_output("xxxxx")
  expect_output("${name}")
endforeach()

# A file that is older than the headers comes, and goes again.
file(RENAME "${source}/old.regs" "${folder}/old.regs")
generate(chip.hpp)
expect_output("old.hpp")
file(REMOVE "${folder}/old.regs")
generate(chip.hpp)
if(output MATCHES "old.hpp")
  message(FATAL_ERROR "chip.hpp still has a module whose file is gone")
endif()

file(APPEND "${folder}/timer.regs" "  register BROKEN\n")
run_failing("timer.regs:5" ${build})
run_failing("timer.regs:5" ${build})
