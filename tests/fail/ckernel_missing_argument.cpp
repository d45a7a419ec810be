// expect: KERNEL_COMPILE_TIME_ARGS has too few values
#define KERNEL_COMPILE_TIME_ARGS 0, 16
#include <tilehal/vendor/compute_kernel_api/tilize.h>

constexpr uint32_t block = get_compile_time_arg_val(2);
