include("${CMAKE_CURRENT_LIST_DIR}/steps.cmake")

set(ENV{PKG_CONFIG_PATH} "${PREFIX}/share/pkgconfig")
run(pkg-config --exact-version=${VERSION} tilehal)
run(pkg-config --cflags tilehal)
separate_arguments(flags UNIX_COMMAND "${output}")
run("${PREFIX}/bin/tilehal" generate "${source}/register files" --overlay "${source}/fixes.overlay"
  --name board -o "${WORK}/generated")
run("${CXX}" -std=c++20 ${flags} "-I${WORK}/generated" -fsyntax-only "${source}/firmware.cpp")

# Compiles `text` with the further flags that follow, and expects exactly one error, with `words`.
function(expect_one_error words text)
  file(WRITE "${WORK}/refused.cpp" "${text}")
  run_failing("${words}" "${CXX}" -std=c++20 ${flags} ${ARGN} -fsyntax-only "${WORK}/refused.cpp")
  string(REGEX MATCHALL "error: " errors "${output}")
  if(NOT errors STREQUAL "error: ")
    message(FATAL_ERROR "Expected one error:\n${output}")
  endif()
endfunction()

run("${PREFIX}/bin/tilehal" generate aie1 --name chip -o "${WORK}/generated")
expect_one_error("another version of tilehal: generate it again" [=[
#include <tilehal/core/config.hpp>
#undef TILEHAL_VERSION
#define TILEHAL_VERSION 9900
#include "generated/chip.hpp"
constexpr auto memory = chip::aie_memory_module;
]=])
# This is how a header from 0.1 or 0.2 starts.
expect_one_error("another version of tilehal: generate it again" [=[
#include <tilehal/access/generated.hpp>
template <class Self> struct Members : tilehal::Layout<tilehal::place<Self, 0>> {};
]=])
expect_one_error("tilehal needs C..20" [=[
#include <tilehal/tilehal.hpp>
#include "generated/chip.hpp"
]=] -std=c++17)

# An SDK's macros leave the library's headers alone.
file(WRITE "${WORK}/macros.cpp" [=[
#include <cstdint>
#define barrier() __asm__ volatile("" ::: "memory")
#include <tilehal/access/fallible.hpp>
#include <tilehal/backend/trace.hpp>
#include <tilehal/tilehal.hpp>
#include "generated/chip.hpp"
void order(tilehal::any_bus& bus) {
  (tilehal::open(bus, chip::aie_memory_module, {1, 1}).barrier)();
  barrier();
}
]=])
run("${CXX}" -std=c++20 ${flags} -fsyntax-only "${WORK}/macros.cpp")
