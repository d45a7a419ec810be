#pragma once

#include <tilehal/ckernel/call_site.hpp>
#include <tilehal/ckernel/detail/binding.hpp>
#include <tilehal/ckernel/detail/copy_setup.hpp>
#include <tilehal/ckernel/detail/errors.hpp>
#include <tilehal/ckernel/detail/optional_steps.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/tile/format.hpp>
#include <tilehal/tile/layout.hpp>

#include <cstdint>

// Tiles in one buffer to plain rows in another. The vendor has two sets of calls for this: one
// rearranges in the unpacker, and one in the packer. Here both run the same steps of the engine.
namespace ckernel::inline TILEHAL_ABI {

namespace detail {

/// Where a run of tiles goes in 32 rows of output. All three count tiles.
struct row_place {
  std::uint32_t tiles;
  std::uint32_t row_width;
  std::uint32_t first_column;
};

/// The shape of a pack of whole tiles as rows.
constexpr row_shape whole_rows(std::uint32_t tiles, std::uint32_t row_tiles) {
  return {tiles, row_tiles, tilehal::tile_width, tilehal::face_height, tilehal::faces_per_tile};
}

inline namespace TILEHAL_CKERNEL_BINDING {

/// Untilizes the tiles at the front of `icb` into the rows that start `skip` bytes past the back of
/// `ocb`.
inline void untilize_front(const argument_names& names, std::uint32_t icb, std::uint32_t ocb,
                           const row_place& place, std::uint32_t skip) {
  kernel_state& kernel = state();
  const circular_buffer& input = kernel.buffer(names.input, icb);
  const circular_buffer& output = kernel.buffer(names.output, ocb);
  tilehal::require(!kernel.dst_acquired, names.formats,
                   "it uses Dst itself, so tile_regs_release comes first");
  require_format(names.input, input.format, kernel.formats.input);
  require_format(names.output, output.format, kernel.formats.output);
  require_rows(names.output, output);
  require_whole_tiles(names.input, input);
  watch_route(input, output);
  require_apart(names.formats, input, output);
  const auto most_for = [](format_pair f) { return optional::max_untilize_block(engine(), f); };
  const std::uint32_t most = most_for(kernel.formats);
  require_or(most != 0, [&] {
    fail_conversion(names.formats, kernel.formats, [&](format_pair f) { return most_for(f) != 0; });
  });

  const std::uint32_t step = input.tile_step;
  const std::uint32_t across = tilehal::tile_width * tilehal::datum_bytes(output.format);
  tilehal::require_in_range(names.block, place.tiles, 1, input.size / step);
  tilehal::require_in_range(names.capacity, place.row_width, 1, output.size / output.tile_bytes);
  const std::uint32_t pitch = place.row_width * across;
  const std::uint32_t first = skip + place.first_column * across;
  const std::uint32_t extent = (tilehal::tile_height - 1) * pitch + place.tiles * across;
  watch_tile_steps(input, std::uint64_t{place.tiles} * step);
  if (kernel.modes.unpack == unpacking::untilized) // the vendor packs those rows as if tiles
    watch_tile_steps(output, first + extent);
  watch_read(input, 0, std::uint64_t{place.tiles} * step);
  watch_write(output, first, first + extent);
  const std::uint32_t source = input.input_at(names.input, 0, place.tiles * step);
  const std::uint32_t destination = output.output_at(names.output, first, extent);
  const std::uint32_t run = step == input.tile_bytes ? most : 1; // a job's tiles are back to back
  for (std::uint32_t done = 0; done < place.tiles; done += run) {
    const std::uint32_t left = place.tiles - done;
    optional::untilize(engine(), {kernel.formats, left < run ? left : run, source + done * step,
                                  destination + done * across, pitch});
  }
}

inline void pack_untilize_front(std::uint32_t icb, std::uint32_t rounds, std::uint32_t ocb,
                                std::uint32_t tiles, std::uint32_t row_width, std::uint32_t part) {
  kernel_state& kernel = state();
  tilehal::require(kernel.current == operation::copy && kernel.modes.packs_rows &&
                       kernel.modes.unpack == unpacking::plain,
                   "pack_untilize_block", "no pack_untilize_init is in force");
  if (auto* with_dst = dst_of(engine()); with_dst != nullptr && !kernel.modes.cannot_convert)
    tilehal::require_in_range("pack_untilize_block: block_ct_dim (tiles that Dst holds)", tiles, 1,
                              with_dst->dst_tiles(kernel.formats));
  tilehal::require_in_range("pack_untilize_block: block_c_index", part, 0, row_width / tiles - 1);
  if (rounds != 0)
    untilize_front({"pack_untilize_block: icb", "pack_untilize_block: ocb", "pack_untilize_block",
                    "pack_untilize_block: block_ct_dim (tiles that icb holds)",
                    "pack_untilize_block: full_ct_dim (tiles that ocb holds)"},
                   icb, ocb, {tiles, row_width, part * tiles}, 0);
}

}
}

inline namespace TILEHAL_CKERNEL_BINDING {

/// Starts the hardware up for `untilize_block`, from the format of `icb` to that of `ocb`.
inline void untilize_init(std::uint32_t icb, std::uint32_t ocb, call_site where = {}) {
  const detail::watched_call call{"untilize_init", where};
  if (auto* w = call.listener()) {
    w->setup.start_up(icb, icb, ocb);
    w->setup.init(detail::routine::untilize, icb);
  }
  detail::init_copies({"untilize_init: icb", "untilize_init: ocb", "untilize_init: icb"}, icb, ocb,
                      detail::unpacking::untilized);
}

/// Prepares for `untilize_block`. On a card it changes no format, and needs a full init before it.
inline void untilize_init_short(std::uint32_t icb, call_site where = {}) {
  const detail::watched_call call{"untilize_init_short", where};
  if (auto* w = call.listener())
    w->setup.init(detail::routine::untilize, icb);
  detail::init_input("untilize_init_short: icb", icb, detail::unpacking::untilized);
}

/// Turns the `block` tiles at the front of `icb` into 32 rows of 32 * `block` datums at the back of
/// `ocb`, after anything written there since its last push. It pops and pushes nothing. The vendor
/// moves `N` tiles through Dst at once; here as many go as fit.
template <int N = 1>
void untilize_block(std::uint32_t icb, std::uint32_t block, std::uint32_t ocb,
                    call_site where = {}) {
  const detail::watched_call call{"untilize_block", where};
  if (auto* w = call.listener()) {
    w->setup.unpack(detail::routine::untilize, icb);
    w->setup.pack_tiles(ocb);
    w->dst.borrow_in_parts(block, N);
  }
  static_assert(N > 0, "untilize_block: N must be at least 1");
  auto& kernel = detail::state();
  auto& output = kernel.buffer("untilize_block: ocb", ocb);
  tilehal::require(kernel.modes.unpack == detail::unpacking::untilized, "untilize_block",
                   "no untilize_init is in force");
  tilehal::require(block % static_cast<std::uint32_t>(N) == 0, "untilize_block: block",
                   "it is not a multiple of N");
  detail::untilize_front({"untilize_block: icb", "untilize_block: ocb", "untilize_block",
                          "untilize_block: block (tiles that icb holds)",
                          "untilize_block: block (tiles that ocb holds)"},
                         icb, ocb, {block, block, 0}, output.packed);
  output.packed += block * output.tile_bytes;
}

/// Ends `untilize_init`. An engine is then ready for plain tile copies from `icb`; a card needs
/// `copy_tile_init` too.
inline void untilize_uninit(std::uint32_t icb, call_site where = {}) {
  const detail::watched_call call{"untilize_uninit", where};
  if (auto* w = call.listener())
    w->setup.uninit(detail::routine::untilize);
  detail::state().buffer("untilize_uninit: icb", icb);
  detail::end_untilize();
  detail::init_input("untilize_uninit: icb", icb, detail::unpacking::plain);
}

/// Starts the hardware up for `pack_untilize_block`, or for tile copies and `pack_untilize_dst`.
/// On a card, each pack must have the widths given here.
template <std::uint32_t block_ct_dim = 8, std::uint32_t full_ct_dim = block_ct_dim>
void pack_untilize_init(std::uint32_t icb, std::uint32_t ocb, call_site where = {}) {
  const detail::watched_call call{"pack_untilize_init", where};
  if (auto* w = call.listener()) {
    w->setup.start_up(icb, icb, ocb);
    w->setup.init(detail::routine::copy, icb);
    w->setup.init_rows(detail::whole_rows(block_ct_dim, full_ct_dim));
  }
  detail::init_copies(
      {"pack_untilize_init: icb", "pack_untilize_init: ocb", "pack_untilize_init: icb"}, icb, ocb,
      detail::unpacking::plain, true);
}

/// Prepares for `pack_untilize_block`, and switches the packer to the format of `ocb`. On a card it
/// keeps the input's format, and needs a full init before it.
template <std::uint32_t block_ct_dim = 8, std::uint32_t full_ct_dim = block_ct_dim>
void pack_untilize_init_short(std::uint32_t icb, std::uint32_t ocb, call_site where = {}) {
  const detail::watched_call call{"pack_untilize_init_short", where};
  if (auto* w = call.listener()) {
    w->setup.init(detail::routine::copy, icb);
    w->setup.set_format(detail::format_user::packer, ocb);
    w->setup.init_rows(detail::whole_rows(block_ct_dim, full_ct_dim));
  }
  pack_untilize_init<block_ct_dim, full_ct_dim>(icb, ocb);
}

/// Turns the `block_ct_dim` tiles at the front of `icb` into run `block_c_index` of 32 rows at the
/// back of `ocb`, which are `full_ct_dim` tiles wide. It pops and pushes nothing. Each of the
/// vendor's `block_rt_dim` rounds reads and writes the same bytes, so only one round is run.
template <std::uint32_t block_ct_dim = 8, std::uint32_t full_ct_dim = block_ct_dim>
void pack_untilize_block(std::uint32_t icb, std::uint32_t block_rt_dim, std::uint32_t ocb,
                         std::uint32_t block_c_index = 0, call_site where = {}) {
  const detail::watched_call call{"pack_untilize_block", where};
  if (auto* w = call.listener()) {
    w->setup.unpack(detail::routine::copy, icb);
    w->setup.pack_rows(ocb, detail::whole_rows(block_ct_dim, full_ct_dim), 1);
    w->dst.borrow(block_ct_dim);
  }
  static_assert(block_ct_dim > 0 && full_ct_dim >= block_ct_dim,
                "pack_untilize_block: block_ct_dim must be from 1 to full_ct_dim");
  detail::pack_untilize_front(icb, block_rt_dim, ocb, block_ct_dim, full_ct_dim, block_c_index);
}

}
}
