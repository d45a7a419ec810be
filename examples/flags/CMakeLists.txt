if(TARGET tilehal_cli)
  tilehal_add_example(flags main.cpp)
  tilehal_generate(example_flags NAME board INPUTS timer.regs STRICT)
endif()
