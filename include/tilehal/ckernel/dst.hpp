#pragma once

#include <tilehal/ckernel/buffers.hpp>
#include <tilehal/ckernel/detail/binding.hpp>
#include <tilehal/ckernel/detail/errors.hpp>
#include <tilehal/ckernel/tilize.hpp>
#include <tilehal/core/failure.hpp>

#include <cstdint>

namespace ckernel::inline TILEHAL_ABI {

namespace detail {
inline namespace TILEHAL_CKERNEL_BINDING {

TILEHAL_INLINE void begin_copy(format_pair formats) {
  kernel_state& kernel = state();
  kernel.leave_operation();
  if (auto* part = dst_of(engine()))
    part->begin_copy(formats);
  kernel.current = operation::copy;
  kernel.formats = formats;
}

/// Dst's layout. Fails unless the kernel has Dst, and an init that uses it.
inline dst_layout acquired_layout(const char* call) {
  auto& part = dst(call);
  const kernel_state& kernel = state();
  tilehal::require(kernel.current != operation::tilize, call, "tilize_uninit comes first");
  tilehal::require(kernel.current != operation::none, call,
                   "no init is in force; compute_kernel_hw_startup comes first");
  tilehal::require(kernel.dst_acquired, call, "tile_regs_acquire comes first");
  return {kernel.formats.input, kernel.current == operation::reduce
                                    ? part.reduce_tiles(kernel.formats, kernel.scaler_format)
                                    : part.dst_tiles(kernel.formats)};
}

}
}

inline namespace TILEHAL_CKERNEL_BINDING {

/// Starts a kernel: Dst is free, and the engine is ready for plain tile copies from `icb0` to
/// `ocb`. On an engine without Dst it only checks its arguments.
inline void compute_kernel_hw_startup(std::uint32_t icb0, std::uint32_t icb1, std::uint32_t ocb) {
  auto& kernel = detail::state();
  const data_format input = kernel.buffer("compute_kernel_hw_startup: icb0", icb0).format;
  tilehal::require_in_range("compute_kernel_hw_startup: icb1", icb1, 0, buffer_count - 1);
  const data_format output = kernel.buffer("compute_kernel_hw_startup: ocb", ocb).format;
  detail::require_conversion("compute_kernel_hw_startup: icb0 and ocb", detail::engine(),
                             {input, output});
  kernel.dst_acquired = false;
  detail::begin_copy({input, output});
}

/// The same, for a kernel with one input.
inline void compute_kernel_hw_startup(std::uint32_t icb0, std::uint32_t ocb) {
  compute_kernel_hw_startup(icb0, icb0, ocb);
}

/// Takes Dst, empty.
inline void tile_regs_acquire() {
  auto& dst = detail::dst("tile_regs_acquire");
  tilehal::require(!detail::state().dst_acquired, "tile_regs_acquire",
                   "it would wait for ever: tile_regs_release has not given Dst back");
  dst.clear_dst();
  detail::state().dst = {};
  detail::state().dst_acquired = true;
}

/// Marks the end of the math. One core runs math and pack in order, so this only checks.
inline void tile_regs_commit() {
  detail::dst("tile_regs_commit");
  tilehal::require(detail::state().dst_acquired, "tile_regs_commit",
                   "tile_regs_acquire comes first");
}

/// Marks the start of the packing. It may come before `tile_regs_commit`.
inline void tile_regs_wait() {
  detail::dst("tile_regs_wait");
  tilehal::require(detail::state().dst_acquired, "tile_regs_wait", "tile_regs_acquire comes first");
}

/// Gives Dst back.
inline void tile_regs_release() {
  detail::dst("tile_regs_release");
  tilehal::require(detail::state().dst_acquired, "tile_regs_release",
                   "tile_regs_acquire comes first");
  detail::state().dst_acquired = false;
}

/// Prepares for plain tile copies from `cb`, with the output format of the init before it.
inline void copy_tile_init(std::uint32_t cb) {
  detail::dst("copy_tile_init");
  auto& kernel = detail::state();
  const data_format input = kernel.buffer("copy_tile_init: cb", cb).format;
  const data_format output =
      kernel.current == detail::operation::none ? input : kernel.formats.output;
  const std::uint32_t untilize_ready = kernel.untilize_ready;
  detail::begin_copy(detail::copy_formats("copy_tile_init: cb", input, output));
  kernel.untilize_ready = untilize_ready;
}

/// The vendor's older name for `copy_tile_init`.
inline void copy_tile_to_dst_init_short(std::uint32_t cb) { copy_tile_init(cb); }

/// Copies a waiting tile of `in_cb`, counted from the front, into Dst.
inline void copy_tile(std::uint32_t in_cb, std::uint32_t in_tile_index,
                      std::uint32_t dst_tile_index) {
  const auto layout = detail::acquired_layout("copy_tile");
  auto& kernel = detail::state();
  const auto& input = kernel.buffer("copy_tile: in_cb", in_cb);
  tilehal::require(kernel.current == detail::operation::copy, "copy_tile",
                   "a reduction is set up; copy_tile_init or tilize_uninit comes first");
  detail::require_format("copy_tile: in_cb", input.format, kernel.formats.input);
  tilehal::require_in_range("copy_tile: dst_tile_index", dst_tile_index, 0, layout.tiles - 1);
  const std::uint32_t step = input.tile_step("copy_tile: in_cb");
  tilehal::require(input.filled >= step, "copy_tile: in_cb", "no tile is waiting");
  tilehal::require_in_range("copy_tile: in_tile_index", in_tile_index, 0, input.filled / step - 1);
  const std::uint32_t source = input.input_at("copy_tile: in_cb", in_tile_index * step, step);
  detail::dst("copy_tile").copy_tile(source, dst_tile_index);
  kernel.dst.write(layout, dst_tile_index);
}

/// Packs a tile of Dst into `ocb`: after those written since its last push, or with
/// `out_of_order_output` as the free tile `output_tile_index`.
template <bool out_of_order_output = false>
void pack_tile(std::uint32_t dst_tile_index, std::uint32_t ocb,
               std::uint32_t output_tile_index = 0) {
  const auto layout = detail::acquired_layout("pack_tile");
  auto& kernel = detail::state();
  auto& output = kernel.buffer("pack_tile: ocb", ocb);
  detail::require_format("pack_tile: ocb", output.format, kernel.formats.output);
  tilehal::require_in_range("pack_tile: dst_tile_index", dst_tile_index, 0, layout.tiles - 1);
  kernel.dst.require_readable("pack_tile", layout, dst_tile_index);
  const std::uint32_t step = output.tile_step("pack_tile: ocb");
  std::uint32_t skip = output.packed;
  if constexpr (out_of_order_output) {
    tilehal::require(output.room() >= step, "pack_tile: ocb", "no tile is free");
    tilehal::require_in_range("pack_tile: output_tile_index", output_tile_index, 0,
                              output.room() / step - 1);
    skip = output_tile_index * step;
  }
  const std::uint32_t destination = output.output_at("pack_tile: ocb", skip, step);
  detail::dst("pack_tile").pack_tile(dst_tile_index, destination);
  if constexpr (!out_of_order_output)
    output.packed += step;
}

}
}
