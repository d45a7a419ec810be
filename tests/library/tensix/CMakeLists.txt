include("${PROJECT_SOURCE_DIR}/examples/wormhole_tilize/firmware.cmake")

tilehal_add_test(tensix engine.cpp host.cpp vendor_kernel.cpp)
target_link_libraries(test_tensix PRIVATE tilehal::vendor ${CMAKE_DL_LIBS})

add_library(test_other_library MODULE other_library.cpp)
add_dependencies(test_tensix test_other_library)
target_compile_definitions(test_tensix PRIVATE OTHER_LIBRARY="$<TARGET_FILE:test_other_library>")

# One program runs the same cases on the model, and as firmware on the simulator.
add_executable(test_tensix_cases machines.cpp recordings.cpp beyond_recordings.cpp)
tilehal_own_target(test_tensix_cases)
target_link_libraries(test_tensix_cases PRIVATE test_support ${CMAKE_DL_LIBS})
target_compile_definitions(test_tensix_cases
  PRIVATE CASE_FIRMWARE="${CMAKE_CURRENT_BINARY_DIR}/case_firmware.bin")

add_test(NAME reference.wormhole COMMAND test_tensix_cases "-tc=recordings on the model")
add_test(NAME reference.wormhole_simulator
  COMMAND test_tensix_cases "-tc=recordings on the simulator")
add_test(NAME tensix.cases COMMAND test_tensix_cases "-tc=model: *")
add_test(NAME tensix.cases_simulator COMMAND test_tensix_cases "-tc=simulator: *")

set(simulated reference.wormhole_simulator tensix.cases_simulator)
set_tests_properties(${simulated} PROPERTIES SKIP_RETURN_CODE 77)
if(WORMHOLE_FIRMWARE_TOOLS)
  wormhole_firmware(case_firmware case_firmware.cpp)
  add_dependencies(test_tensix_cases case_firmware)
else()
  set_tests_properties(${simulated} PROPERTIES DISABLED TRUE)
endif()

# Never built: it gives editors and clang-tidy the firmware's flags.
add_library(case_firmware_source OBJECT EXCLUDE_FROM_ALL case_firmware.cpp)
tilehal_own_target(case_firmware_source)
