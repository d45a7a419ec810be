// A kernel for the later tt-metal, with named arguments, buffer objects and the helpers.

// This comes first to show that the include path below still chooses the later meanings.
#include <tilehal/ckernel/ckernel.hpp>

#include "jobs.hpp"

#include "api/compute/pack_untilize.h"
#include "api/compute/tilize.h"
#include "api/compute/transpose.h"
#include "api/dataflow/dataflow_buffer.h"
#include "experimental/circular_buffer.h"
#include "experimental/kernel_args.h"
#include "tools/profiler/kernel_profiler.hpp"
#include "ttnn/cpp/ttnn/kernel_lib/tilize_helpers.hpp"
#include "ttnn/cpp/ttnn/kernel_lib/untilize_helpers.hpp"

namespace {

namespace lib = compute_kernel_lib;
using lib::tilize_config::InitUninitMode;
using lib::tilize_config::ReconfigureRegisterDatatypeMode;
using lib::tilize_config::WaitMode;

constexpr uint32_t width = get_arg(args::width);
constexpr DataflowBuffer input{dfb::in};
constexpr experimental::CircularBuffer output{dfb::out};

static_assert(lib::is_fp32_input_format<dfb::in32>() && !lib::is_fp32_input_format<dfb::in>());
static_assert(get_named_compile_time_arg_val("width") == 3 &&
              get_named_compile_time_arg_val("wide") == 10);
static_assert(lib::DEST_AUTO_LIMIT == 8);

/// One strip as fast as the helper may, and one without loss.
void tilize_float32() {
  lib::tilize<width, dfb::in32, dfb::out>(1);
  lib::tilize<width, dfb::in32, dfb::out, InitUninitMode::InitAndUninit, WaitMode::WaitBlock,
              ReconfigureRegisterDatatypeMode::NoReconfigure,
              lib::tilize_config::Fp32Mode::Lossless>(1);
}

/// Two strips change places. The first call's tiles are overwritten, since no call appends.
void tile_indices() {
  constexpr uint32_t two_strips = 2 * width;
  tilize_init(dfb::in, width, dfb::out);
  input.wait_front(two_strips);
  output.reserve_back(two_strips);
  ckernel::tilize_block(dfb::in, width, dfb::out);
  tilize_uninit(dfb::in, dfb::out);
  fast_tilize_init(dfb::in, width, dfb::out);
  fast_tilize_block(dfb::in, width, dfb::out, width);
  fast_tilize_block(dfb::in, width, dfb::out, 0, width);
  fast_tilize_uninit(dfb::in, dfb::out, width);
  output.push_back(two_strips);
}

void second_dst_tile(uint32_t expected_word) {
  copy_tile_init(dfb::in);
  pack_untilize_dest_init<1>(dfb::out);
  input.wait_front(2);
  ASSERT(input.get_tile_address(1) == input.get_read_ptr() + 2048);
  ASSERT(input.read_tile_value(1, 5) == expected_word);
  output.reserve_back(1);
  tile_regs_acquire();
  copy_tile(dfb::in, 0, 0);
  copy_tile(dfb::in, 1, 1);
  tile_regs_commit();
  tile_regs_wait();
  pack_untilize_dest<1>(dfb::out, 1, 0, 1);
  tile_regs_release();
  output.push_back(1);
}

void pool_by_buffer(uint32_t windows) {
  reconfig_data_format_srcb(dfb::scaler);
  cb_wait_front(dfb::scaler, 1);
  tilizeA_B_reduce_init(dfb::in, dfb::scaler, 2);
  pack_untilize_dest_init<2>(dfb::out);
  for (; windows != 0; --windows) {
    input.wait_front(1);
    output.reserve_back(1);
    tile_regs_acquire();
    unpack_tilizeA_B_block(dfb::in, dfb::scaler, 2, 0);
    reduce_tile_math(0, 2);
    reduce_tile_math(1, 2);
    tile_regs_commit();
    tile_regs_wait();
    pack_untilize_dest<2>(dfb::out);
    tile_regs_release();
    output.push_back(1);
    input.pop_front(1);
  }
  unpack_tilizeA_B_uninit(dfb::in);
}

/// Three tiles are transposed, and the first goes last.
void transpose_three() {
  DeviceZoneScopedN("transpose");
  transpose_init(dfb::in);
  input.wait_front(3);
  output.reserve_back(3);
  tile_regs_acquire();
  transpose_block(dfb::in, 1, 2, 2);
  transpose_tile(dfb::in, 0, 4);
  tile_regs_commit();
  tile_regs_wait();
  for (const uint32_t tile : {2U, 3U, 4U})
    pack_tile(tile, dfb::out);
  tile_regs_release();
  output.push_back(3);
}

}

void kernel_main() {
  const uint32_t count = get_arg(args::count);
  compute_kernel_hw_startup(dfb::in, dfb::out);
  switch (static_cast<job>(get_arg(args::job))) {
    case job::helper_tilize:
      lib::tilize<width, dfb::in, dfb::out, InitUninitMode::InitOnly>(1);
      return lib::tilize<width, dfb::in, dfb::out, InitUninitMode::UninitOnly>(count - 1);
    case job::helper_short_strip:
      return lib::tilize<width, dfb::in, dfb::out>(count, get_arg(args::rows));
    case job::helper_float32: return tilize_float32();
    case job::helper_untilize: return lib::untilize<10, dfb::in, dfb::out>(count);
    case job::tile_indices: return tile_indices();
    case job::second_dst_tile: return second_dst_tile(count);
    case job::pool_by_buffer: return pool_by_buffer(count);
    case job::transpose_three: return transpose_three();
    default: ASSERT(false);
  }
}
