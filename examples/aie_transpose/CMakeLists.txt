tilehal_add_example(aie_transpose main.cpp)
