// A kernel for the later tt-metal, which tilizes strips of rows.
#include "api/compute/tilize.h"
#include "api/dataflow/dataflow_buffer.h"
#include "experimental/kernel_args.h"
#include "ttnn/cpp/ttnn/kernel_lib/tilize_helpers.hpp"

static_assert(get_named_compile_time_arg_val("width") == 2);
static_assert(ROWS_OF_TILES == 1 && compute_kernel_lib::is_fp32_input_format<2>());

void kernel_main() {
  constexpr uint32_t width = get_arg(args::width);
  ASSERT(get_arg(args::key) == 7);
  compute_kernel_hw_startup(dfb::in, dfb::out);
  DataflowBuffer{dfb::in}.wait_front(width);
  compute_kernel_lib::tilize<width, dfb::in, dfb::out>(get_arg(args::strips));
}
