if(NOT TILEHAL_BUILD_TESTS OR NOT TARGET stm32_on_mock)
  return()
endif()

tilehal_add_test(drivers.twins twins_test.cpp)
target_include_directories(test_drivers_twins PRIVATE "${PROJECT_SOURCE_DIR}/examples")
target_link_libraries(test_drivers_twins PRIVATE stm32_on_mock rp2040_on_mock)

add_test(NAME project.drivers
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run" $<TARGET_FILE:tilehal_cli>)
set_tests_properties(project.drivers PROPERTIES SKIP_RETURN_CODE 77 LABELS own-compiler)
