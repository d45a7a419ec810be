// expect: no_such_name_under_NAMED_ARGS
#include <tilehal/vendor/api/compute/common.h>

constexpr auto width = get_named_compile_time_arg_val("width");
