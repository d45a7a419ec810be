#pragma once

#include <tilehal/ckernel/engine.hpp>
#include <tilehal/core/config.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/tile/format.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::tensix {

/// How many of the matrix unit's four multiply phases a sum uses. Fewer are faster and coarser.
enum class math_fidelity : std::uint8_t { hifi4, hifi3, hifi2, lofi };

/// The choices that tt-metal makes when it compiles a kernel. The defaults lose the least.
struct kernel_options {
  /// Sends Float32 through SrcA, which cuts its mantissa: to 10 bits for Float32 output, and to 7,
  /// with no rounding, for Float16_b.
  bool float32_through_src_a = false;
  /// Rounds to a 6-bit mantissa before rounding to Bfp8_b, as the vendor does by default.
  bool bfp8_rounds_twice = false;
  /// Reductions accumulate in 32 bits. Dst then holds 8 tiles, and not 16.
  bool fp32_dest_acc = false;
  math_fidelity fidelity = math_fidelity::hifi4;
};

/// The formats that data takes on its way from L1 to L1, and the switches that it needs.
struct format_path {
  /// A switch that a path needs, as one bit of `flags`.
  enum flag : std::uint8_t {
    to_dst = 1,              ///< the unpacker writes Dst, past SrcA and the matrix unit
    wide_dst = 2,            ///< Dst holds 32-bit datums
    is_unsigned = 4,         ///< of 8-bit integers
    int8_math = 8,           ///< only an addition moves 8-bit integers to Dst
    keep_zero_exponent = 16, ///< or else integers would be flushed like denormals
    if_through_src_a = 32,   ///< the path needs the option `float32_through_src_a`
    if_rounds_twice = 64,    ///< the path needs the option `bfp8_rounds_twice`
  };

  data_format input;
  data_format unpacked; ///< the unpacker's output
  data_format packed;   ///< the packer's input
  data_format output;
  std::uint8_t flags;

  /// Whether the path needs the switch `which`.
  [[nodiscard]] constexpr bool has(flag which) const { return (flags & which) != 0; }
};

namespace detail {

struct path_table {
  using enum data_format;
  using enum format_path::flag;

  // A row for an option comes before the default for its pair.
  static constexpr format_path rows[] = {
      {Float16_b, Float16_b, Float16_b, Float16_b, 0},
      {Float16_b, Float16_b, Float16_b, Float32, 0},
      {Float16_b, Float16_b, Bfp8_b, Bfp8_b, if_rounds_twice},
      {Float16_b, Float16_b, Float16_b, Bfp8_b, 0},
      {Float16_b, Float16_b, Float16_b, Bfp4_b, 0},
      {Float16, Float16, Float16, Float16, 0},
      {Float16, Float16, Float16, Float32, 0},
      {Float16, Float16, Float16, Float16_b, 0},
      {Float32, Tf32, Float32, Float32, if_through_src_a | wide_dst},
      {Float32, Float32, Float32, Float32, to_dst | wide_dst},
      {Float32, Float16_b, Float16_b, Float16_b, if_through_src_a},
      {Float32, Float32, Float16_b, Float16_b, to_dst | wide_dst},
      {Float32, Float32, Float32, Float16, to_dst | wide_dst},
      {Float32, Float32, Bfp8_b, Bfp8_b, if_rounds_twice | to_dst | wide_dst},
      {Float32, Float32, Float32, Bfp8_b, to_dst | wide_dst},
      {Float32, Float32, Float32, Bfp4_b, to_dst | wide_dst},
      {Lf8, Lf8, Float16, Float16, 0},
      {Int32, Int32, Int32, Int32, to_dst | wide_dst},
      {UInt32, UInt32, UInt32, UInt32, to_dst | wide_dst},
      {Int8, Int8, Int8, Int8, wide_dst | int8_math},
      {UInt8, UInt8, UInt8, UInt8, wide_dst | int8_math | is_unsigned},
      {UInt16, UInt16, UInt16, UInt16, keep_zero_exponent},
      // These inputs exist only as tiles, so they are copied and never tilized.
      {Bfp8_b, Bfp8_b, Float16_b, Float16_b, 0},
      {Bfp8_b, Bfp8_b, Float16_b, Float32, 0},
      {Bfp8_b, Bfp8_b, Float16_b, Bfp8_b, 0},
      {Bfp8_b, Bfp8_b, Float16_b, Bfp4_b, 0},
      {Bfp4_b, Bfp4_b, Float16_b, Float16_b, 0},
      {Bfp4_b, Bfp4_b, Float16_b, Float32, 0},
      {Bfp4_b, Bfp4_b, Float16_b, Bfp8_b, 0},
      {Bfp4_b, Bfp4_b, Float16_b, Bfp4_b, 0},
  };
};

}

/// The path for tilizing or copying `formats`, or null if there is none.
constexpr const format_path* find_path(ckernel::format_pair formats, kernel_options options) {
  const int unwanted = (options.float32_through_src_a ? 0 : format_path::if_through_src_a) |
                       (options.bfp8_rounds_twice ? 0 : format_path::if_rounds_twice);
  for (const format_path& path : detail::path_table::rows)
    if (path.input == formats.input && path.output == formats.output &&
        (path.flags & unwanted) == 0)
      return &path;
  return nullptr;
}

/// The path from `input` to `output`, as a constant for an engine that has only this path. It does
/// not compile if there is none.
consteval format_path path_for(data_format input, data_format output, kernel_options options = {}) {
  const format_path* path = find_path({input, output}, options);
  require(path != nullptr, "path_for", "the engine cannot convert these formats");
  return *path;
}

/// Changes `path` so that Float32 goes through SrcA, which cuts it to Tf32. Dst and the packer see
/// no difference. Any other path is returned as it is.
constexpr format_path through_src_a(format_path path) {
  if (path.input == data_format::Float32 && path.has(format_path::to_dst)) {
    path.unpacked = data_format::Tf32;
    path.flags ^= format_path::to_dst;
  }
  return path;
}

/// Returns the path that says how a reduction's results go from Dst to L1, or null if there is
/// none. Only Float16_b is reduced.
constexpr const format_path* find_reduce_path(ckernel::format_pair formats,
                                              kernel_options options) {
  if (formats.input != data_format::Float16_b)
    return nullptr;
  options.float32_through_src_a = false;
  return find_path({options.fp32_dest_acc ? data_format::Float32 : formats.input, formats.output},
                   options);
}

}
