tilehal_add_example(host_tilize host_tilize.cpp)
find_package(Threads REQUIRED)
target_link_libraries(example_host_tilize PRIVATE Threads::Threads)
