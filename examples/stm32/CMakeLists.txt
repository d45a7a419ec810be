# The firmware, built for the host and the mock. bench/drivers builds the same source for chips.
add_library(stm32_on_mock STATIC firmware.cpp)
tilehal_own_target(stm32_on_mock)
target_compile_definitions(stm32_on_mock PUBLIC ON_MOCK)
tilehal_generate(stm32_on_mock NAME stm32 INPUTS g4.regs STRICT)

if(TILEHAL_BUILD_TESTS)
  tilehal_add_test(example.stm32 firmware_test.cpp)
  target_link_libraries(test_example_stm32 PRIVATE stm32_on_mock)
endif()
