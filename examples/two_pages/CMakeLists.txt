if(TARGET tilehal_cli)
  tilehal_add_example(two_pages main.cpp)
  tilehal_generate(example_two_pages NAME versal INPUTS ../../tests/reference/pages STRICT)
endif()
