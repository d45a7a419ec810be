tilehal_add_example(aie_npu main.cpp)
