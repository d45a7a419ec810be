tilehal_add_example(wormhole_tilize on_model.cpp)

add_executable(example_wormhole_simulator on_simulator.cpp)
tilehal_own_target(example_wormhole_simulator)
target_link_libraries(example_wormhole_simulator PRIVATE ${CMAKE_DL_LIBS})

tilehal_find_tensix_tools(has_tools)
if(has_tools)
  tilehal_add_tensix_firmware(tilize_firmware firmware.cpp CHIP wormhole
    OPTIONS ${TILEHAL_WARNINGS} -DTILEHAL_NO_FAILURE_TEXT)
  tilehal_add_tensix_firmware(tilize_firmware_blackhole firmware.cpp CHIP blackhole
    OPTIONS ${TILEHAL_WARNINGS} -DTILEHAL_NO_FAILURE_TEXT)
endif()

function(add_firmware_tests chip image)
  set(firmware "${CMAKE_CURRENT_BINARY_DIR}/${image}")
  add_test(NAME example.${chip}_simulator
    COMMAND example_wormhole_simulator "${firmware}.bin" ${chip})
  add_test(NAME example.${chip}_firmware
    COMMAND "${CMAKE_COMMAND}" "-DFIRMWARE=${firmware}" "-DOBJDUMP=${RISCV_OBJDUMP}" -DLIMIT=2560
      -P "${CMAKE_CURRENT_SOURCE_DIR}/check-image.cmake")
  set_tests_properties(example.${chip}_simulator PROPERTIES SKIP_RETURN_CODE 77)
  set_tests_properties(example.${chip}_firmware PROPERTIES LABELS own-compiler)
  if(NOT has_tools)
    set_tests_properties(example.${chip}_simulator example.${chip}_firmware PROPERTIES DISABLED TRUE)
  endif()
endfunction()

if(TILEHAL_BUILD_TESTS)
  add_firmware_tests(wormhole tilize_firmware)
  add_firmware_tests(blackhole tilize_firmware_blackhole)
endif()

# Never built: it gives editors and clang-tidy the firmware's flags.
add_library(tilize_firmware_source OBJECT EXCLUDE_FROM_ALL firmware.cpp)
tilehal_own_target(tilize_firmware_source)
target_compile_definitions(tilize_firmware_source
  PRIVATE TILEHAL_TENSIX_CHIP=tilehal::tensix::wormhole_b0)
