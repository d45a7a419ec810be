if(TILEHAL_BUILD_TESTS)
  tilehal_add_test(example.i2c_sensor driver_test.cpp)
  tilehal_generate(test_example_i2c_sensor NAME thermometer INPUTS thermometer.regs STRICT)
endif()
