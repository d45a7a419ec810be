if(TARGET tilehal_cli)
  tilehal_add_example(tiled_design driver_test.cpp)
  tilehal_generate(example_tiled_design NAME npu INPUTS npu.rdl PARAMETERS COLUMNS=4 STRICT)
endif()
