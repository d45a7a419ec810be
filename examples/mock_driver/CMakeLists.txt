if(TARGET tilehal_cli)
  tilehal_add_example(mock_driver main.cpp)
  tilehal_generate(example_mock_driver NAME board INPUTS sensor.regs STRICT)
endif()
