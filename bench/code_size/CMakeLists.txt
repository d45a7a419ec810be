# `run` compiles these for each target. This gives them our warnings, and clang-tidy their flags.
add_library(bench_code_size OBJECT linked.cpp masks.cpp typed.cpp)
tilehal_own_target(bench_code_size)
tilehal_generate(bench_code_size NAME measured INPUTS device.regs)
