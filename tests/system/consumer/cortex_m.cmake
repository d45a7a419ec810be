include("${CMAKE_CURRENT_LIST_DIR}/steps.cmake")

run(${configure} --toolchain "${source}/cortex-m4.cmake" "-Dtilehal_DIR=${PREFIX}/share/cmake/tilehal"
  ${without_boost})
run(${build})
run(arm-none-eabi-objdump --disassemble "${binary}/firmware")
expect_output("elf32-littlearm.*<reset>:.*40002")
