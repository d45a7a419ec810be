tilehal_add_benchmark(fields fields.cpp)
# Equal loops then time equally, wherever the linker puts them.
target_compile_options(bench_fields PRIVATE -falign-functions=64 -falign-loops=64)
