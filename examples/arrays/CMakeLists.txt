if(TARGET tilehal_cli)
  tilehal_add_example(arrays main.cpp)
  tilehal_generate(example_arrays NAME board INPUTS gpio.regs STRICT)
endif()
