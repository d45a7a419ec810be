if(NOT TARGET tilehal_cli)
  return()
endif()

tilehal_add_example(overlay spare_flags.cpp)
tilehal_generate(example_overlay NAME as_stated INPUTS stm32_timer.svd AS_STATED)
tilehal_generate(example_overlay NAME corrected INPUTS stm32_timer.svd OVERLAYS stm32_timer.overlay)
