if(TARGET tilehal_cli)
  tilehal_add_example(custom_backend main.cpp)
  tilehal_generate(example_custom_backend NAME expander INPUTS expander.regs STRICT)
endif()
