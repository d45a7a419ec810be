#pragma once

#include <tilehal/ckernel/buffers.hpp>
#include <tilehal/ckernel/detail/binding.hpp>
#include <tilehal/ckernel/detail/errors.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/tile/format.hpp>

#include <cstdint>

namespace ckernel::inline TILEHAL_ABI {

namespace detail {

/// How a call's errors name its arguments.
struct argument_names {
  const char* input;
  const char* output;
  const char* formats;
  const char* block = nullptr;
  const char* capacity = nullptr;
};

inline namespace TILEHAL_CKERNEL_BINDING {

TILEHAL_INLINE void begin_tilize(const argument_names& names, std::uint32_t icb,
                                 std::uint32_t block, std::uint32_t ocb) {
  kernel_state& kernel = state();
  const circular_buffer& input = kernel.buffer(names.input, icb);
  const circular_buffer& output = kernel.buffer(names.output, ocb);
  const format_pair formats{input.format, output.format};
  tilehal::require_in_range(names.block, block, 1,
                            require_conversion(names.formats, engine(), formats));
  const std::uint32_t input_tiles = input.size / input.tile_bytes;
  const std::uint32_t output_tiles = output.size / output.tile_step(names.output);
  tilehal::require_in_range(names.capacity, block, 1,
                            input_tiles < output_tiles ? input_tiles : output_tiles);
  require_apart(names.formats, input, output);

  kernel.leave_operation();
  engine().begin_tilize(formats, block);
  kernel.current = operation::tilize;
  kernel.formats = formats;
  kernel.block = block;
}

/// The formats for plain copies from `input` to `output`. Kernels often name an output that they
/// will not use with this input, so where the engine cannot convert, the input's format is kept.
TILEHAL_INLINE format_pair copy_formats(const char* subject, data_format input,
                                        data_format output) {
  if (engine().max_block({input, output}) != 0)
    return {input, output};
  if (dst_of(engine()) != nullptr)
    require_conversion(subject, engine(), {input, input});
  return {input, input};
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

/// Prepares to tilize blocks of up to `block` tiles, from the format of `icb` to that of `ocb`.
inline void tilize_init(std::uint32_t icb, std::uint32_t block, std::uint32_t ocb) {
  detail::begin_tilize({"tilize_init: icb", "tilize_init: ocb", "tilize_init: icb and ocb",
                        "tilize_init: block", "tilize_init: block (tiles that both buffers hold)"},
                       icb, block, ocb);
}

/// As `tilize_init`, for `new_icb`. It needs no init before it.
inline void tilize_init_short_with_dt(std::uint32_t old_icb, std::uint32_t new_icb,
                                      std::uint32_t block, std::uint32_t ocb) {
  tilehal::require_in_range("tilize_init_short_with_dt: old_icb", old_icb, 0, buffer_count - 1);
  detail::begin_tilize({"tilize_init_short_with_dt: new_icb", "tilize_init_short_with_dt: ocb",
                        "tilize_init_short_with_dt: new_icb and ocb",
                        "tilize_init_short_with_dt: block",
                        "tilize_init_short_with_dt: block (tiles that both buffers hold)"},
                       new_icb, block, ocb);
}

/// Turns the 32 rows of 32 * `block` datums at the front of `icb` into `block` tiles at the back of
/// `ocb`, after any that were written there since its last push. It pops and pushes nothing. The
/// buffers may be any that have init's formats.
inline void tilize_block(std::uint32_t icb, std::uint32_t block, std::uint32_t ocb) {
  auto& kernel = detail::state();
  const auto& input = kernel.buffer("tilize_block: icb", icb);
  auto& output = kernel.buffer("tilize_block: ocb", ocb);
  tilehal::require(kernel.current == detail::operation::tilize, "tilize_block",
                   "no tilize_init is in force");
  tilehal::require(!kernel.dst_acquired, "tilize_block",
                   "it uses Dst itself, so tile_regs_release comes first");
  tilehal::require_in_range("tilize_block: block", block, 1, kernel.block);
  detail::require_format("tilize_block: icb", input.format, kernel.formats.input);
  detail::require_format("tilize_block: ocb", output.format, kernel.formats.output);
  detail::require_apart("tilize_block: icb and ocb", input, output);
  const std::uint32_t written = block * output.tile_step("tilize_block: ocb");
  const std::uint32_t source = input.input_at("tilize_block: icb", 0, block * input.tile_bytes);
  const std::uint32_t destination = output.output_at("tilize_block: ocb", output.packed, written);

  detail::engine().tilize({kernel.formats, block, source, destination});
  output.packed += written;
}

/// Ends tilizing, and leaves the engine ready for plain tile copies from `icb` to `ocb`.
inline void tilize_uninit(std::uint32_t icb, std::uint32_t ocb) {
  detail::end_tilize({"tilize_uninit: icb", "tilize_uninit: ocb", "tilize_uninit: icb"}, icb, ocb);
}

/// As `tilize_uninit`, with the engine ready for the format of `new_icb`.
inline void tilize_uninit_with_dt(std::uint32_t old_icb, std::uint32_t new_icb, std::uint32_t ocb) {
  tilehal::require_in_range("tilize_uninit_with_dt: old_icb", old_icb, 0, buffer_count - 1);
  detail::end_tilize({"tilize_uninit_with_dt: new_icb", "tilize_uninit_with_dt: ocb",
                      "tilize_uninit_with_dt: new_icb"},
                     new_icb, ocb);
}

}
}
