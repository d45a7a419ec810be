tilehal_add_test(aie.binary format_test.cpp firmware_test.cpp)
