find_package(Threads REQUIRED)
tilehal_add_test(tile numbers_test.cpp tilize_test.cpp tt_metal_test.cpp)
target_link_libraries(test_tile PRIVATE Threads::Threads)
