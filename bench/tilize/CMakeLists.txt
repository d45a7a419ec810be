tilehal_add_benchmark(tilize tilize_bench.cpp)
