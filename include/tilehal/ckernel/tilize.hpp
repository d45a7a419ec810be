#pragma once

#include <tilehal/ckernel/buffers.hpp>
#include <tilehal/ckernel/call_site.hpp>
#include <tilehal/ckernel/detail/binding.hpp>
#include <tilehal/ckernel/detail/copy_setup.hpp>
#include <tilehal/ckernel/detail/errors.hpp>
#include <tilehal/ckernel/detail/optional_steps.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/tile/format.hpp>
#include <tilehal/tile/layout.hpp>

#include <cstdint>

namespace ckernel::inline TILEHAL_ABI {

namespace detail {

/// The vendor's steps for a block of either kind of tilize.
inline void tilize_steps(watcher& w, routine kind, std::uint32_t icb, std::uint32_t block,
                         std::uint32_t ocb) {
  w.setup.unpack(kind, icb, block);
  w.setup.pack_tiles(ocb, true);
  w.dst.borrow(1);
}

inline namespace TILEHAL_CKERNEL_BINDING {

TILEHAL_INLINE void set_up_tilize(format_pair formats, std::uint32_t block, bool cuts_to_tf32) {
  if (cuts_to_tf32)
    optional::begin_tf32_tilize(engine(), formats, block);
  else
    engine().begin_tilize(formats, block);
}

TILEHAL_INLINE void begin_tilize(const argument_names& names, std::uint32_t icb,
                                 std::uint32_t block, std::uint32_t ocb,
                                 bool cuts_to_tf32 = false) {
  kernel_state& kernel = state();
  const circular_buffer& input = kernel.buffer(names.input, icb);
  const circular_buffer& output = kernel.buffer(names.output, ocb);
  const format_pair formats{input.format, output.format};
  tilehal::require_in_range(names.block, block, 1,
                            require_conversion(names.formats, engine(), formats));
  const std::uint32_t input_tiles =
      input.pages_are_rows(block) ? block : input.size / input.tile_bytes;
  const std::uint32_t output_tiles = output.size / output.tile_step;
  watch_block(input, block, input_tiles);
  watch_block(output, block, output_tiles);
  watch_route(input, output);
  tilehal::require_in_range(names.capacity, block, 1,
                            input_tiles < output_tiles ? input_tiles : output_tiles);
  require_apart(names.formats, input, output);

  kernel.leave_operation();
  set_up_tilize(formats, block, cuts_to_tf32);
  if (cuts_to_tf32)
    kernel.modes.cuts_to_tf32 = true;
  kernel.current = operation::tilize;
  kernel.formats = formats;
  kernel.block = block;
}

/// Tilizes the strip `input_skip` bytes past the front of `input`, to `output_skip` bytes past the
/// back of `output`.
TILEHAL_INLINE void tilize_strip(const circular_buffer& input, std::uint32_t input_skip,
                                 std::uint32_t block, const circular_buffer& output,
                                 std::uint32_t output_skip) {
  const kernel_state& kernel = state();
  tilehal::require(kernel.current == operation::tilize, "tilize_block",
                   "no tilize_init is in force");
  tilehal::require(!kernel.dst_acquired, "tilize_block",
                   "it uses Dst itself, so tile_regs_release comes first");
  tilehal::require_in_range("tilize_block: block", block, 1, kernel.block);
  require_format("tilize_block: icb", input.format, kernel.formats.input);
  require_format("tilize_block: ocb", output.format, kernel.formats.output);
  tilehal::require(!kernel.modes.cannot_convert, "tilize_block: icb and ocb",
                   "a format was changed, and the engine cannot tilize with the new pair");
  watch_route(input, output);
  require_apart("tilize_block: icb and ocb", input, output);
  tilehal::require(block == 1 || output.tile_step == output.tile_bytes, "tilize_block: ocb",
                   "its pages have padding after a tile, so block must be 1");

  // Where a page is a row, a strip may lack some. What follows in memory is read in their place,
  // as the vendor's call reads it, even beyond the buffer's end.
  const std::uint32_t read = block * input.tile_bytes;
  const std::uint32_t needed = input_skip + (input.pages_are_rows(block) ? input.page_bytes : read);
  watch_read(input, input_skip, needed, input_skip + read - needed);
  watch_tile_steps(output, output_skip + block * output.tile_step);
  watch_write(output, output_skip, output_skip + block * output.tile_step);
  input.require_waiting("tilize_block: icb", needed);
  const std::uint32_t waiting = input.filled - input_skip;
  const std::uint32_t source =
      input.run_at("tilize_block: icb", input_skip, waiting < read ? waiting : read);
  const std::uint32_t destination =
      output.output_at("tilize_block: ocb", output_skip, block * output.tile_step);
  const std::uint32_t clear_until = destination > source ? destination : engine().memory().end;
  tilehal::require(source + read <= clear_until, "tilize_block: icb",
                   "all 32 rows are read, and would reach the output or the end of memory; give "
                   "the buffer 32 pages");
  engine().tilize({kernel.formats, block, source, destination});
}

TILEHAL_INLINE void end_tilize(const argument_names& names, std::uint32_t icb, std::uint32_t ocb) {
  kernel_state& kernel = state();
  const data_format input = kernel.buffer(names.input, icb).format;
  const data_format output = kernel.buffer(names.output, ocb).format;
  const format_pair next = copy_formats(names.formats, input, output);

  kernel.leave_operation();
  engine().end_tilize(next);
  kernel.current = operation::copy;
  kernel.formats = next;
}

}
}

inline namespace TILEHAL_CKERNEL_BINDING {

/// Starts the hardware up, and prepares to tilize blocks of `block` tiles, from the format of `icb`
/// to that of `ocb`. An engine also takes smaller blocks, which a card does not.
inline void tilize_init(std::uint32_t icb, std::uint32_t block, std::uint32_t ocb,
                        call_site where = {}) {
  const detail::watched_call call{"tilize_init", where};
  if (auto* w = call.listener()) {
    w->setup.start_up(icb, icb, ocb);
    w->setup.init(detail::routine::tilize, icb, block);
  }
  detail::begin_tilize({"tilize_init: icb", "tilize_init: ocb", "tilize_init: icb and ocb",
                        "tilize_init: block", "tilize_init: block (tiles that both buffers hold)"},
                       icb, block, ocb);
}

/// Prepares to tilize blocks of `block` tiles. On a card it changes no format, and needs a full
/// init before it.
inline void tilize_init_short(std::uint32_t icb, std::uint32_t block, std::uint32_t ocb,
                              call_site where = {}) {
  const detail::watched_call call{"tilize_init_short", where};
  if (auto* w = call.listener())
    w->setup.init(detail::routine::tilize, icb, block);
  tilize_init(icb, block, ocb);
}

/// Changes the input's format from that of `old_icb`, and prepares to tilize `new_icb`.
inline void tilize_init_short_with_dt(std::uint32_t old_icb, std::uint32_t new_icb,
                                      std::uint32_t block, std::uint32_t ocb,
                                      call_site where = {}) {
  const detail::watched_call call{"tilize_init_short_with_dt", where};
  if (auto* w = call.listener()) {
    w->setup.change_format(detail::format_user::srca, old_icb, new_icb);
    w->setup.init(detail::routine::tilize, new_icb, block);
  }
  detail::require_buffer_id("tilize_init_short_with_dt: old_icb", old_icb);
  detail::begin_tilize({"tilize_init_short_with_dt: new_icb", "tilize_init_short_with_dt: ocb",
                        "tilize_init_short_with_dt: new_icb and ocb",
                        "tilize_init_short_with_dt: block",
                        "tilize_init_short_with_dt: block (tiles that both buffers hold)"},
                       new_icb, block, ocb);
}

/// Turns the 32 rows of 32 * `block` datums at the front of `icb` into `block` tiles at the back of
/// `ocb`, after any that were written there since its last push. It pops and pushes nothing. The
/// buffers may be any that have init's formats. If the pages of `icb` are rows, fewer than 32 may
/// be waiting; the tiles' other rows then hold whatever follows in memory.
inline void tilize_block(std::uint32_t icb, std::uint32_t block, std::uint32_t ocb,
                         call_site where = {}) {
  const detail::watched_call call{"tilize_block", where};
  if (auto* w = call.listener())
    detail::tilize_steps(*w, detail::routine::tilize, icb, block, ocb);
  auto& kernel = detail::state();
  const auto& input = kernel.buffer("tilize_block: icb", icb);
  auto& output = kernel.buffer("tilize_block: ocb", ocb);
  const std::uint32_t packed = output.packed + block * output.tile_step;
  detail::tilize_strip(input, 0, block, output, output.packed);
  output.packed = packed;
}

/// Ends tilizing. An engine is then ready for plain tile copies from `icb` to `ocb`; a card needs
/// `copy_tile_init` too.
inline void tilize_uninit(std::uint32_t icb, std::uint32_t ocb, call_site where = {}) {
  const detail::watched_call call{"tilize_uninit", where};
  if (auto* w = call.listener())
    w->setup.uninit(detail::routine::tilize);
  detail::end_tilize({"tilize_uninit: icb", "tilize_uninit: ocb", "tilize_uninit: icb"}, icb, ocb);
}

/// Ends tilizing, and changes the input's format from that of `old_icb` to that of `new_icb`.
inline void tilize_uninit_with_dt(std::uint32_t old_icb, std::uint32_t new_icb, std::uint32_t ocb,
                                  call_site where = {}) {
  const detail::watched_call call{"tilize_uninit_with_dt", where};
  if (auto* w = call.listener()) {
    w->setup.uninit(detail::routine::tilize);
    w->setup.change_format(detail::format_user::srca, old_icb, new_icb);
  }
  detail::require_buffer_id("tilize_uninit_with_dt: old_icb", old_icb);
  detail::end_tilize({"tilize_uninit_with_dt: new_icb", "tilize_uninit_with_dt: ocb",
                      "tilize_uninit_with_dt: new_icb"},
                     new_icb, ocb);
}

}
}
