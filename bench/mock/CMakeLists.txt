tilehal_add_benchmark(mock mock_bench.cpp)
