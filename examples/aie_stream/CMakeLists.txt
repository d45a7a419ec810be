tilehal_add_example(aie_stream main.cpp)
