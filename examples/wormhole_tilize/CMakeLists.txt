tilehal_add_example(wormhole_tilize on_model.cpp)

add_executable(example_wormhole_simulator on_simulator.cpp)
tilehal_own_target(example_wormhole_simulator)
target_link_libraries(example_wormhole_simulator PRIVATE ${CMAKE_DL_LIBS})

include(firmware.cmake)
if(WORMHOLE_FIRMWARE_TOOLS)
  wormhole_firmware(tilize_firmware firmware.cpp -DTILEHAL_NO_FAILURE_TEXT)
endif()

if(TILEHAL_BUILD_TESTS)
  set(firmware "${CMAKE_CURRENT_BINARY_DIR}/tilize_firmware")
  add_test(NAME example.wormhole_simulator COMMAND example_wormhole_simulator "${firmware}.bin")
  add_test(NAME example.wormhole_firmware
    COMMAND "${CMAKE_COMMAND}" "-DFIRMWARE=${firmware}" "-DOBJDUMP=${RISCV_OBJDUMP}" -DLIMIT=2048
      -P "${CMAKE_CURRENT_SOURCE_DIR}/check-image.cmake")
  set_tests_properties(example.wormhole_simulator PROPERTIES SKIP_RETURN_CODE 77)
  set_tests_properties(example.wormhole_firmware PROPERTIES LABELS own-compiler)
  if(NOT WORMHOLE_FIRMWARE_TOOLS)
    set_tests_properties(example.wormhole_simulator example.wormhole_firmware
      PROPERTIES DISABLED TRUE)
  endif()
endif()

# Never built: it gives editors and clang-tidy the firmware's flags.
add_library(tilize_firmware_source OBJECT EXCLUDE_FROM_ALL firmware.cpp)
tilehal_own_target(tilize_firmware_source)
