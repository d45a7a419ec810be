tilehal_add_kernel(transpose_strips transpose_strips.cpp ARGS 2)

tilehal_add_example(kernel_test main.cpp)
target_link_libraries(example_kernel_test PRIVATE transpose_strips)
