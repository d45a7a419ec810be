#pragma once

#include <tilehal/ckernel/buffers.hpp>
#include <tilehal/ckernel/call_site.hpp>
#include <tilehal/ckernel/detail/binding.hpp>
#include <tilehal/ckernel/detail/copy_setup.hpp>
#include <tilehal/ckernel/detail/errors.hpp>
#include <tilehal/ckernel/tilize.hpp>
#include <tilehal/core/failure.hpp>

#include <cstdint>

namespace ckernel::inline TILEHAL_ABI {

namespace detail {
inline namespace TILEHAL_CKERNEL_BINDING {

/// Dst's layout. Fails unless the kernel has Dst, and an init that uses it.
inline dst_layout acquired_layout(const char* call) {
  auto& part = dst(call);
  const kernel_state& kernel = state();
  tilehal::require(kernel.current != operation::tilize, call, "tilize_uninit comes first");
  tilehal::require(kernel.current != operation::none, call,
                   "no init is in force; compute_kernel_hw_startup comes first");
  tilehal::require(kernel.dst_acquired, call, "tile_regs_acquire comes first");
  const data_format input = kernel.formats.input;
  if (kernel.current == operation::reduce)
    return {input, part.reduce_tiles(kernel.formats, kernel.scaler_format)};
  // Formats with shared exponents are unpacked to Float16_b.
  return {tilehal::is_block_float(input) ? data_format::Float16_b : input,
          part.dst_tiles(copy_formats(call, input, kernel.formats.output))};
}

/// How the errors of a call that loads a tile name it, and its arguments.
struct load_names {
  const char* call;
  const char* cb;
  const char* tile;
  const char* dst_tile;
};

/// Brings a waiting tile into Dst, under an init that transposes or one that does not.
inline void load_tile(const load_names& names, std::uint32_t cb, std::uint32_t tile,
                      std::uint32_t dst_tile, bool transposed) {
  const dst_layout layout = acquired_layout(names.call);
  kernel_state& kernel = state();
  const circular_buffer& input = kernel.buffer(names.cb, cb);
  const unpacking how = kernel.modes.unpack;
  if (transposed) {
    tilehal::require(how == unpacking::transposed, names.call, "no transpose_wh_init is in force");
  } else {
    tilehal::require(kernel.current == operation::copy, names.call,
                     "a reduction is set up; copy_tile_init or tilize_uninit comes first");
    tilehal::require(how != unpacking::transposed && how != unpacking::untilized, names.call,
                     "a transpose or an untilize is set up; copy_tile_init comes first");
  }
  require_format(names.cb, input.format, kernel.formats.input);
  require_whole_tiles(names.cb, input);
  tilehal::require_in_range(names.dst_tile, dst_tile, 0, layout.tiles - 1);
  const std::uint32_t step = input.tile_step;
  const std::uint64_t end = (std::uint64_t{tile} + 1) * step;
  watch_tile_steps(input, end);
  watch_read(input, end - step, end);
  tilehal::require(input.filled >= step, names.cb, "no tile is waiting");
  tilehal::require_in_range(names.tile, tile, 0, input.filled / step - 1);
  dst(names.call).copy_tile(input.input_at(names.cb, tile * step, step), dst_tile);
  kernel.dst.write(layout, dst_tile);
}

}
}

inline namespace TILEHAL_CKERNEL_BINDING {

/// Starts a kernel: Dst is free, and the engine is ready for plain tile copies from `icb0` to
/// `ocb`. On a card, an operation's init must still follow.
inline void compute_kernel_hw_startup(std::uint32_t icb0, std::uint32_t icb1, std::uint32_t ocb,
                                      call_site where = {}) {
  const detail::watched_call call{"compute_kernel_hw_startup", where};
  if (auto* w = call.listener()) {
    w->setup.require_fresh();
    w->setup.start_up(icb0, icb1, ocb);
  }
  auto& kernel = detail::state();
  const data_format input = kernel.buffer("compute_kernel_hw_startup: icb0", icb0).format;
  detail::require_buffer_id("compute_kernel_hw_startup: icb1", icb1);
  const data_format output = kernel.buffer("compute_kernel_hw_startup: ocb", ocb).format;
  const char* subject = "compute_kernel_hw_startup: icb0 and ocb";
  detail::require_copies(subject, {input, output});
  kernel.dst_acquired = false;
  detail::begin_copy(subject, {input, output}, detail::unpacking::plain, false);
}

/// Starts a kernel that has one input.
inline void compute_kernel_hw_startup(std::uint32_t icb0, std::uint32_t ocb, call_site where = {}) {
  compute_kernel_hw_startup(icb0, icb0, ocb, where);
}

/// Starts the hardware up, and prepares for plain tile copies from `icb` to `ocb`.
inline void unary_op_init_common(std::uint32_t icb, std::uint32_t ocb, call_site where = {}) {
  const detail::watched_call call{"unary_op_init_common", where};
  if (auto* w = call.listener()) {
    w->setup.start_up(icb, icb, ocb);
    w->setup.init(detail::routine::copy, icb);
  }
  detail::init_copies(
      {"unary_op_init_common: icb", "unary_op_init_common: ocb", "unary_op_init_common: icb"}, icb,
      ocb, detail::unpacking::plain);
}

/// Takes Dst, empty.
inline void tile_regs_acquire(call_site where = {}) {
  const detail::watched_call call{"tile_regs_acquire", where};
  if (auto* w = call.listener())
    w->dst.acquire();
  auto& dst = detail::dst("tile_regs_acquire");
  tilehal::require(!detail::state().dst_acquired, "tile_regs_acquire",
                   "it would wait for ever: tile_regs_release has not given Dst back");
  dst.clear_dst();
  detail::state().dst = {};
  detail::state().dst_acquired = true;
}

/// Hands Dst from the math to the packer.
inline void tile_regs_commit(call_site where = {}) {
  const detail::watched_call call{"tile_regs_commit", where};
  if (auto* w = call.listener())
    w->dst.commit();
  detail::dst("tile_regs_commit");
  tilehal::require(detail::state().dst_acquired, "tile_regs_commit",
                   "tile_regs_acquire comes first");
}

/// Makes the packs that follow wait for the math. It may come before `tile_regs_commit`.
inline void tile_regs_wait(call_site where = {}) {
  const detail::watched_call call{"tile_regs_wait", where};
  if (auto* w = call.listener())
    w->dst.wait();
  detail::dst("tile_regs_wait");
  tilehal::require(detail::state().dst_acquired, "tile_regs_wait", "tile_regs_acquire comes first");
}

/// Gives Dst back.
inline void tile_regs_release(call_site where = {}) {
  const detail::watched_call call{"tile_regs_release", where};
  if (auto* w = call.listener())
    w->dst.release();
  detail::dst("tile_regs_release");
  tilehal::require(detail::state().dst_acquired, "tile_regs_release",
                   "tile_regs_acquire comes first");
  detail::state().dst_acquired = false;
}

/// The vendor's older way to take Dst, for the math and the packing at once.
inline void acquire_dst(call_site where = {}) {
  const detail::watched_call call{"acquire_dst", where};
  if (auto* w = call.listener()) {
    w->dst.acquire();
    w->dst.wait();
  }
  tile_regs_acquire();
}

/// The vendor's older way to give Dst back.
inline void release_dst(call_site where = {}) {
  const detail::watched_call call{"release_dst", where};
  if (auto* w = call.listener()) {
    w->dst.commit();
    w->dst.release();
  }
  tile_regs_release();
}

/// Prepares for tile copies from `cb`, with the output format of the init before it. With
/// `transpose`, a copy exchanges the top right face with the bottom left, as the vendor's does.
inline void copy_tile_to_dst_init_short(std::uint32_t cb, std::uint32_t transpose = 0,
                                        call_site where = {}) {
  const detail::watched_call call{"copy_tile_to_dst_init_short", where};
  if (auto* w = call.listener())
    w->setup.init(detail::routine::copy, cb);
  detail::dst("copy_tile_init");
  detail::init_input("copy_tile_init: cb", cb,
                     transpose != 0 ? detail::unpacking::swapped_faces : detail::unpacking::plain);
}

/// Changes the input's format from that of `old_cb`, and prepares for tile copies from `new_cb`.
inline void copy_tile_to_dst_init_short_with_dt(std::uint32_t old_cb, std::uint32_t new_cb,
                                                std::uint32_t transpose = 0, call_site where = {}) {
  const detail::watched_call call{"copy_tile_to_dst_init_short_with_dt", where};
  if (auto* w = call.listener()) {
    w->setup.change_format(detail::format_user::srca, old_cb, new_cb);
    w->setup.init(detail::routine::copy, new_cb);
  }
  detail::require_buffer_id("copy_tile_to_dst_init_short_with_dt: old_cb", old_cb);
  copy_tile_to_dst_init_short(new_cb, transpose);
}

/// Prepares for plain tile copies from `cb`. On a card it changes no format.
inline void copy_tile_init(std::uint32_t cb, call_site where = {}) {
  const detail::watched_call call{"copy_tile_init", where};
  if (auto* w = call.listener())
    w->setup.init(detail::routine::copy, cb);
  copy_tile_to_dst_init_short(cb);
}

/// Copies a waiting tile of `in_cb`, counted from the front, into Dst.
inline void copy_tile(std::uint32_t in_cb, std::uint32_t in_tile_index,
                      std::uint32_t dst_tile_index, call_site where = {}) {
  const detail::watched_call call{"copy_tile", where};
  if (auto* w = call.listener()) {
    w->setup.unpack(detail::routine::copy, in_cb);
    w->dst.write(dst_tile_index);
  }
  detail::load_tile(
      {"copy_tile", "copy_tile: in_cb", "copy_tile: in_tile_index", "copy_tile: dst_tile_index"},
      in_cb, in_tile_index, dst_tile_index, false);
}

/// Packs a tile of Dst into `ocb`: after those written since its last push, or with
/// `out_of_order_output` as the free tile `output_tile_index`.
template <bool out_of_order_output = false>
void pack_tile(std::uint32_t dst_tile_index, std::uint32_t ocb, std::uint32_t output_tile_index = 0,
               call_site where = {}) {
  const detail::watched_call call{"pack_tile", where};
  if (auto* w = call.listener()) {
    w->setup.pack_tiles(ocb);
    w->dst.pack(dst_tile_index, 1);
  }
  const auto layout = detail::acquired_layout("pack_tile");
  auto& kernel = detail::state();
  auto& output = kernel.buffer("pack_tile: ocb", ocb);
  detail::require_output("pack_tile: ocb", output);
  detail::require_whole_tiles("pack_tile: ocb", output);
  tilehal::require_in_range("pack_tile: dst_tile_index", dst_tile_index, 0, layout.tiles - 1);
  kernel.dst.require_readable("pack_tile", layout, dst_tile_index);
  const std::uint32_t step = output.tile_step;
  std::uint32_t skip = output.packed;
  const std::uint64_t end =
      (out_of_order_output ? std::uint64_t{output_tile_index} * step : skip) + step;
  detail::watch_tile_steps(output, end);
  detail::watch_write(output, end - step, end);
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
