tilehal_add_example(aie_counters main.cpp)
