# The firmware, built for the host and the mock. bench/drivers builds the same source for chips.
add_library(rp2040_on_mock STATIC firmware.cpp)
tilehal_own_target(rp2040_on_mock)
target_compile_definitions(rp2040_on_mock PUBLIC ON_MOCK)
tilehal_generate(rp2040_on_mock NAME rp2040 INPUTS rp2040.regs STRICT)

if(TILEHAL_BUILD_TESTS)
  tilehal_add_test(example.rp2040 firmware_test.cpp)
  target_link_libraries(test_example_rp2040 PRIVATE rp2040_on_mock)
endif()
