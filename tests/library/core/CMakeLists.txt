tilehal_add_test(core core_test.cpp)
