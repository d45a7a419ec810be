#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tensix/format_path.hpp>
#include <tilehal/tensix/port.hpp>
#include <tilehal/tile/format.hpp>
#include <tilehal/tile/layout.hpp>

#include <cstdint>

// The configuration that the engine writes. The ckernel calls have checked every value, hence
// `masked`.
namespace tilehal::inline TILEHAL_ABI::tensix::detail {

/// Unpacker 0's output address for row 0.
inline constexpr std::uint32_t first_row_datum = 4 * face_width;

/// The packer's address modes: what follows a pack.
inline constexpr std::uint8_t pack_next_half = 0;  ///< Y + 1
inline constexpr std::uint8_t pack_lower_face = 1; ///< Y to 0, Z + 1
inline constexpr std::uint8_t pack_rewind = 2;     ///< Y and Z to 0

/// The matrix unit's. Mode 0 stays as after a reset, and steps nothing.
inline constexpr std::uint8_t math_next_phase = 1;
inline constexpr std::uint8_t math_first_phase = 2;

/// How data moves in one operation.
struct geometry {
  std::uint32_t row_pitch;     ///< bytes between input rows; 0 when the input is tiles
  std::uint32_t unpack_datums; ///< of one UNPACR
  std::uint32_t unpack_step;   ///< datums from one UNPACR's output to the next's
  std::uint32_t pack_step;     ///< datums of Dst for a step of the packer's Y counter
};

/// One UNPACR takes a left or right half of a tile, so Dst gets the faces in the order 0, 2, 1, 3.
constexpr geometry tilize_geometry(std::uint32_t row_pitch) {
  return {row_pitch, 2 * face_datums, 2 * face_datums, 2 * face_datums};
}

/// A face at a time. The packer's Y counter is a row of Dst.
inline constexpr geometry face_geometry{0, face_datums, face_datums, face_width};

/// The bytes that a datum counts for in a stride. The hardware reads them off the format's code.
TILEHAL_INLINE constexpr std::uint32_t stride_bytes(data_format format) {
  const std::uint32_t size_class = hardware_code(format) % 4;
  return size_class < 2 ? 4 >> size_class : 1;
}

/// The lines of shared exponents in a tile: a byte for each face row, in the outputs that have any.
TILEHAL_INLINE constexpr std::uint32_t exponent_lines(data_format output) {
  const bool shared = output == data_format::Bfp8_b || output == data_format::Bfp4_b;
  return shared ? exponent_bytes(data_format::Bfp8_b) / line_bytes : 0;
}

template <class Bus>
TILEHAL_INLINE void set_unpack_mode(const port<Bus>& core, const format_path& path,
                                    std::uint32_t row_pitch) {
  constexpr auto mode = cfg.unpack0_mode;
  core.config.write(mode.format = masked(hardware_code(path.unpacked)), mode.speed = mode.speed.x4,
                    mode.tilize = row_pitch != 0, mode.row_pitch = masked(row_pitch / line_bytes));
}

/// What unpacker 0 reads, and where it sends it. The thread must be idle.
template <class Bus>
TILEHAL_INLINE void route_unpacker(const port<Bus>& core, const format_path& path,
                                   const geometry& shape) {
  const bool to_dst = path.has(format_path::to_dst);
  core.config.write(cfg.unpack0_input.format = masked(hardware_code(path.input)),
                    cfg.unpack0_input.uncompressed = true);
  set_unpack_mode(core, path, shape.row_pitch);
  core.config.write(cfg.unpack0_context.uncompressed = true, cfg.unpack0_context.to_dst = to_dst);
  core.config.write(cfg.unpack_output.datum = first_row_datum);
  core.thread.write(op.setc16_srca_set.all_rows = !to_dst);
  core.thread.write(op.setadcxx.unpacker0 = true,
                    op.setadcxx.datums = masked(actual(shape.unpack_datums)));
}

template <class Bus>
TILEHAL_INLINE void set_up_unpacker(const port<Bus>& core, const format_path& path,
                                    const geometry& shape) {
  core.config.write(cfg.unpack_add_counters.enable = true);
  core.config.write(cfg.unpack0_zw_strides.z =
                        masked(shape.unpack_step * stride_bytes(path.unpacked)));
  core.config.write(cfg.unpack0_sizes.y_size = 1, cfg.unpack0_sizes.z_size = 1);
  core.config.write(cfg.unpack_x_size.datums =
                        masked(shape.row_pitch != 0 ? face_width : face_datums));
  route_unpacker(core, path, shape);
}

template <class Bus>
TILEHAL_INLINE void set_up_matrix_unit(const port<Bus>& core, const format_path& path) {
  constexpr auto alu = cfg.alu_formats;
  const auto source = masked(hardware_code(path.unpacked));
  core.config.write(alu.srca = source, alu.srcb = source,
                    alu.dst = masked(hardware_code(path.packed)),
                    alu.srca_unsigned = path.has(format_path::is_unsigned),
                    alu.wide_dst = path.has(format_path::wide_dst),
                    alu.int8_math = path.has(format_path::int8_math));
  core.config.write(cfg.alu_zero_flag.keep = path.has(format_path::keep_zero_exponent));
}

/// Only packer 0 is used, but all four must be configured alike.
template <class Bus>
TILEHAL_INLINE void set_up_packers(const port<Bus>& core, const format_path& path,
                                   const geometry& shape) {
  const std::uint32_t size = stride_bytes(path.packed);
  core.config.write(cfg.pack_xy_strides.y = masked(shape.pack_step * size));
  core.config.write(cfg.pack_zw_strides.z = masked(face_datums * size));
  core.config.write(cfg.pack_read.wide = path.has(format_path::wide_dst),
                    cfg.pack_read.is_unsigned = path.has(format_path::is_unsigned));
  core.config.write(cfg.pack_edge.columns = (1 << face_width) - 1);
  core.config.write(cfg.pack_sections.exponent_lines = masked(exponent_lines(path.output)));
  core.config.write(
      cfg.pack0_counters.face_rows = face_height, cfg.pack1_counters.face_rows = face_height,
      cfg.pack2_counters.face_rows = face_height, cfg.pack3_counters.face_rows = face_height);
  for (unsigned packer = 0; packer < 4; ++packer) {
    constexpr auto formats = cfg.packer_pair.formats;
    core.config.at(cfg.packer_pair, masked(packer / 2))
        .at(formats, masked(packer % 2))
        .write(formats.input = masked(hardware_code(path.packed)),
               formats.output = masked(hardware_code(path.output)), formats.uncompressed = true);
  }

  constexpr auto mode = op.setc16_addr_mod_pack;
  core.thread.write(mode.which = mode.which.mode0, mode.y_step = 1);
  core.thread.write(mode.which = mode.which.mode1, mode.zero_y = true, mode.z_step = true);
  core.thread.write(mode.which = mode.which.mode2, mode.zero_y = true, mode.zero_z = true);
  core.thread.write(op.setadcxx.packers = true, op.setadcxx.datums = actual(face_datums));
}

/// Writes all that tilizing or copying depends on, so that nothing is kept from the operation
/// before. Words that it leaves out must be zero, as they are after a reset.
template <class Bus>
TILEHAL_INLINE void set_up(const port<Bus>& core, const format_path& path, const geometry& shape) {
  core.drain();
  set_up_matrix_unit(core, path);
  set_up_packers(core, path, shape);
  set_up_unpacker(core, path, shape);
  constexpr auto xy = op.setadcxy;
  constexpr auto zw = op.setadczw;
  core.thread.write(xy.unpacker0 = true, xy.unpacker1 = true, xy.packers = true, xy.input_y = true,
                    xy.output_y = true);
  core.thread.write(zw.unpacker0 = true, zw.unpacker1 = true, zw.packers = true, zw.input_z = true,
                    zw.input_w = true, zw.output_z = true, zw.output_w = true);
}

/// Adds what a reduction needs: unpacker 1, for tiles of `format`, and the multiply phases.
template <class Bus> void set_up_second_operand(const port<Bus>& core, data_format format) {
  const auto code = masked(hardware_code(format));
  core.config.write(cfg.unpack1_zw_strides.z = masked(face_datums * stride_bytes(format)));
  core.config.write(cfg.unpack1_input.format = code, cfg.unpack1_input.uncompressed = true,
                    cfg.unpack1_input.x_size = face_datums);
  core.config.write(cfg.unpack1_sizes.y_size = 1, cfg.unpack1_sizes.z_size = faces_per_tile);
  core.config.write(cfg.unpack1_mode.format = code,
                    cfg.unpack1_mode.speed = cfg.unpack1_mode.speed.x4);
  core.config.write(cfg.unpack1_context.uncompressed = true);

  constexpr auto mode = op.setc16_addr_mod_dst;
  core.thread.write(mode.which = mode.which.mode1, mode.phase_step = 1);
  core.thread.write(mode.which = mode.which.mode2, mode.zero_phase = true);
}

}
