tilehal_add_example(demo main.cpp ai_engine.cpp wormhole.cpp)
tilehal_generate(example_demo NAME versal INPUTS
  "${PROJECT_SOURCE_DIR}/tests/reference/pages/DMA_BD4_2D_Y.txt"
  "${PROJECT_SOURCE_DIR}/tests/reference/pages/Performance_Ctrl1.txt")
