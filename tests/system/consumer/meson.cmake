include("${CMAKE_CURRENT_LIST_DIR}/steps.cmake")

set(ENV{PKG_CONFIG_PATH} "${PREFIX}/share/pkgconfig")
set(ENV{CXX} "${CXX}")
set(ENV{PATH} "${PREFIX}/bin:$ENV{PATH}")
run(meson setup "${binary}" "${source}")
run(meson test -C "${binary}")
run(meson compile -C "${binary}")
expect_output("no work to do")

# One build is enough after a change that only a module's header shows.
file(READ "${source}/register files/uart.regs" text)
string(REPLACE "7:4" "11:8" text "${text}")
file(WRITE "${source}/register files/uart.regs" "${text}")
run_failing("Fail: +1" meson test -C "${binary}")
