include("${CMAKE_CURRENT_LIST_DIR}/steps.cmake")

set(ENV{PKG_CONFIG_PATH} "${PREFIX}/share/pkgconfig")
run(pkg-config --exact-version=${VERSION} tilehal)
run(pkg-config --cflags tilehal)
separate_arguments(flags UNIX_COMMAND "${output}")
run("${PREFIX}/bin/tilehal" generate "${source}/register files" --overlay "${source}/fixes.overlay"
  --name board -o "${WORK}/generated")
run("${CXX}" -std=c++20 ${flags} "-I${WORK}/generated" -fsyntax-only "${source}/firmware.cpp")

# A library that is too old for a generated header gives one error, however many modules it has.
run("${PREFIX}/bin/tilehal" generate aie1 --name chip -o "${WORK}/generated")
file(WRITE "${WORK}/too_old.cpp" [=[
#include <tilehal/core/config.hpp>
#undef TILEHAL_VERSION
#define TILEHAL_VERSION 1
#include "generated/chip.hpp"
]=])
run_failing("this header needs tilehal [0-9.]+ or later"
  "${CXX}" -std=c++20 ${flags} -fsyntax-only "${WORK}/too_old.cpp")
if(output MATCHES "error:.*error:")
  message(FATAL_ERROR "Expected one error:\n${output}")
endif()
