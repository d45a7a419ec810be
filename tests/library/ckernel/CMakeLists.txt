find_package(Threads REQUIRED)

tilehal_add_test(ckernel calls.cpp binding.cpp fixed_first.cpp fixed_second.cpp)
target_link_libraries(test_ckernel PRIVATE Threads::Threads)
