tilehal_add_test(tensix engine.cpp sequences.cpp host.cpp vendor_kernel.cpp)
target_link_libraries(test_tensix PRIVATE tilehal::vendor ${CMAKE_DL_LIBS})
target_link_options(test_tensix PRIVATE LINKER:--wrap=ioctl)

add_library(test_other_library MODULE other_library.cpp)
add_dependencies(test_tensix test_other_library)
target_compile_definitions(test_tensix PRIVATE OTHER_LIBRARY="$<TARGET_FILE:test_other_library>")

# One program runs the same cases on each chip's model, and as firmware on its simulator.
add_executable(test_tensix_cases machines.cpp recordings.cpp beyond_recordings.cpp)
tilehal_own_target(test_tensix_cases)
target_link_libraries(test_tensix_cases PRIVATE test_support ${CMAKE_DL_LIBS})
target_compile_definitions(test_tensix_cases
  PRIVATE CASE_FIRMWARE="${CMAKE_CURRENT_BINARY_DIR}/case_firmware_")

tilehal_find_tensix_tools(has_tools)
foreach(chip wormhole blackhole)
  add_test(NAME reference.${chip} COMMAND test_tensix_cases "-tc=${chip} model recordings")
  add_test(NAME reference.${chip}_simulator
    COMMAND test_tensix_cases "-tc=${chip} simulator recordings")
  add_test(NAME tensix.${chip}_cases COMMAND test_tensix_cases "-tc=${chip} model: *")
  add_test(NAME tensix.${chip}_cases_simulator COMMAND test_tensix_cases "-tc=${chip} simulator: *")

  set(simulated reference.${chip}_simulator tensix.${chip}_cases_simulator)
  set_tests_properties(${simulated} PROPERTIES SKIP_RETURN_CODE 77)
  if(has_tools)
    tilehal_add_tensix_firmware(case_firmware_${chip} case_firmware.cpp CHIP ${chip}
      OPTIONS ${TILEHAL_WARNINGS})
    add_dependencies(test_tensix_cases case_firmware_${chip})
  else()
    set_tests_properties(${simulated} PROPERTIES DISABLED TRUE)
  endif()
endforeach()

function(add_hazard_test name elf)
  add_test(NAME ${name} COMMAND "${CMAKE_COMMAND}" "-DELF=${elf}" "-DOBJDUMP=${RISCV_OBJDUMP}"
    -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/load-hazard.cmake")
  set_tests_properties(${name} PROPERTIES LABELS own-compiler)
endfunction()

if(has_tools)
  add_hazard_test(tensix.load_hazard "${CMAKE_CURRENT_BINARY_DIR}/case_firmware_wormhole.elf")
  # Blackhole's image has no guards, so it shows that the check can fail.
  add_hazard_test(tensix.load_hazard_found "${CMAKE_CURRENT_BINARY_DIR}/case_firmware_blackhole.elf")
  set_tests_properties(tensix.load_hazard_found PROPERTIES PASS_REGULAR_EXPRESSION "hazard: ")
  if(TILEHAL_BUILD_EXAMPLES)
    add_hazard_test(example.wormhole_load_hazard
      "${PROJECT_BINARY_DIR}/examples/wormhole_tilize/tilize_firmware.elf")
  endif()
endif()

# Never built: it gives editors and clang-tidy the firmware's flags.
add_library(case_firmware_source OBJECT EXCLUDE_FROM_ALL case_firmware.cpp)
tilehal_own_target(case_firmware_source)
target_compile_definitions(case_firmware_source
  PRIVATE TILEHAL_TENSIX_CHIP=tilehal::tensix::wormhole_b0)
