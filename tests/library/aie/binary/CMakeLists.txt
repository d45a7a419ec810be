tilehal_add_test(aie.binary container_test.cpp firmware_test.cpp format_test.cpp stalls_test.cpp)
