if(NOT TARGET tilehal_cli)
  return()
endif()

add_library(microbit_drivers INTERFACE)
tilehal_generate(microbit_drivers NAME nrf51 INPUTS nrf51.regs STRICT)

# Never built: it gives editors and clang-tidy the flags for these sources.
add_library(microbit_sources OBJECT EXCLUDE_FROM_ALL firmware.cpp startup.cpp)
target_link_libraries(microbit_sources PRIVATE microbit_drivers)

# The firmware has its own compiler, whichever one builds the rest.
find_program(TILEHAL_ARM_CXX arm-none-eabi-g++)
set(image "${CMAKE_CURRENT_BINARY_DIR}/microbit.elf")
if(TILEHAL_ARM_CXX)
  add_custom_command(OUTPUT "${image}"
    COMMAND "${TILEHAL_ARM_CXX}" -std=c++20 -Os -mthumb -mcpu=cortex-m0 ${TILEHAL_WARNINGS}
            -ffreestanding -fno-exceptions -fno-rtti -ffunction-sections -fdata-sections
            "-I${PROJECT_SOURCE_DIR}/include" "-I${CMAKE_CURRENT_BINARY_DIR}/generated/microbit_drivers"
            -nostdlib -Wl,--gc-sections -T microbit.ld -MMD -MF "${image}.d"
            startup.cpp "${CMAKE_CURRENT_SOURCE_DIR}/firmware.cpp" -o "${image}"
    DEPENDS startup.cpp firmware.cpp microbit.ld microbit_drivers_generate_nrf51
    DEPFILE "${image}.d"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Building microbit.elf"
    VERBATIM)
  add_custom_target(example_microbit ALL DEPENDS "${image}")
endif()

if(TILEHAL_BUILD_TESTS)
  tilehal_add_test(example.microbit drivers_test.cpp)
  target_link_libraries(test_example_microbit PRIVATE microbit_drivers)

  find_program(TILEHAL_QEMU_ARM qemu-system-arm)
  find_program(TILEHAL_ARM_READELF arm-none-eabi-readelf)
  add_test(NAME qemu.cortex_m COMMAND "${CMAKE_COMMAND}" "-DIMAGE=${image}"
    "-DQEMU=${TILEHAL_QEMU_ARM}" "-DREADELF=${TILEHAL_ARM_READELF}"
    -P "${PROJECT_SOURCE_DIR}/tests/system/qemu/run-firmware.cmake")
  set_tests_properties(qemu.cortex_m PROPERTIES LABELS own-compiler)
  if(NOT (TILEHAL_ARM_CXX AND TILEHAL_ARM_READELF AND TILEHAL_QEMU_ARM))
    set_tests_properties(qemu.cortex_m PROPERTIES DISABLED ON)
  endif()
endif()
