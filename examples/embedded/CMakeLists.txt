tilehal_add_example(embedded main.cpp)
