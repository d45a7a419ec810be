# It only writes the files that `run` times the command on.
add_executable(bench_ai_engine make_files.cpp)
tilehal_own_target(bench_ai_engine)
