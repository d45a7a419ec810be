# It counts on the model and times nothing, so it needs no benchmark library.
add_executable(bench_tensix costs.cpp)
tilehal_own_target(bench_tensix)
