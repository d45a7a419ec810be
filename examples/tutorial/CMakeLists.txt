if(TARGET tilehal_cli)
  tilehal_add_example(tutorial serial_test.cpp)
  tilehal_generate(example_tutorial NAME stm32 INPUTS stand-in.svd OVERLAYS fixes.overlay STRICT)
endif()
