#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tensix/blackhole/steps.hpp>
#include <tilehal/tensix/detail/geometry.hpp>
#include <tilehal/tensix/detail/steps.hpp>
#include <tilehal/tensix/format_path.hpp>
#include <tilehal/tensix/port.hpp>
#include <tilehal/tensix/wormhole/steps.hpp>
#include <tilehal/tile/format.hpp>
#include <tilehal/tile/layout.hpp>

#include <cstdint>

// The configuration that the engine writes on both chips.
namespace tilehal::inline TILEHAL_ABI::tensix::detail {

/// Zeroes the state that the engine relies on but never sets. A soft reset keeps it, so it holds
/// whatever the last kernel on this tile left there. The thread must be idle.
template <class Bus, class Chip> TILEHAL_INLINE void clear_leftovers(const port<Bus, Chip>& core) {
  using which = value_of<decltype(Chip::op.setc16.which)>;
  core.config.write(Chip::cfg.alu_overrides = 0, Chip::cfg.pack_row_masks = 0,
                    Chip::cfg.unpack_offset = 0);
  zero_thread_registers(core, which::state_id, which::dst_offset, which::keep_banks,
                        which::unpack_context, which::src_mode0, which::dst_mode0,
                        which::bias_mode0, which::bias_mode1, which::bias_mode2);
  clear_chip_state(core);
}

template <class Bus, class Chip>
TILEHAL_INLINE void set_unpack_mode(const port<Bus, Chip>& core, const format_path& path,
                                    std::uint32_t row_pitch, bool transposes = false) {
  constexpr auto mode = Chip::cfg.unpack0_mode;
  core.config.write(mode.format = masked(hardware_code(path.unpacked)), mode.speed = mode.speed.x4,
                    mode.transpose = transposes, mode.tilize = row_pitch != 0,
                    mode.row_pitch = masked(row_pitch / line_bytes));
}

/// Sets what unpacker 0 reads, and where it sends it. The thread must be idle.
template <class Bus, class Chip>
TILEHAL_INLINE void route_unpacker(const port<Bus, Chip>& core, const format_path& path,
                                   const geometry& shape) {
  constexpr auto words = Chip::cfg;
  constexpr auto count = Chip::op.setadcxx;
  const bool to_dst = path.has(format_path::to_dst);
  core.config.write(words.unpack0_input.format = masked(hardware_code(path.input)),
                    words.unpack0_input.uncompressed = true);
  set_unpack_mode(core, path, shape.row_pitch, shape.transposes);
  core.config.write(words.unpack0_context.uncompressed = true,
                    words.unpack0_context.to_dst = to_dst);
  core.config.write(words.unpack_output.datum = first_row_datum);
  core.thread.write(Chip::op.setc16_srca_set.all_rows = !to_dst);
  core.thread.write(count.unpacker0 = true, count.datums = masked(actual(shape.datums)));
}

template <class Bus, class Chip>
TILEHAL_INLINE void set_up_unpacker(const port<Bus, Chip>& core, const format_path& path,
                                    const geometry& shape) {
  constexpr auto words = Chip::cfg;
  core.config.write(words.unpack_add_counters.enable = true);
  core.config.write(words.unpack0_zw_strides.z =
                        masked(shape.output_step * stride_bytes(path.unpacked)));
  core.config.write(words.unpack0_sizes.y_size = 1, words.unpack0_sizes.z_size = faces_per_tile);
  core.config.write(words.unpack_x_size.datums = masked(shape.input_step));
  route_unpacker(core, path, shape);
}

template <class Bus, class Chip>
TILEHAL_INLINE void set_up_matrix_unit(const port<Bus, Chip>& core, const format_path& path) {
  constexpr auto alu = Chip::cfg.alu_formats;
  const auto source = masked(hardware_code(path.unpacked));
  core.config.write(alu.srca = source, alu.srcb = source,
                    alu.dst = masked(hardware_code(path.packed)),
                    alu.srca_unsigned = path.has(format_path::is_unsigned),
                    alu.wide_dst = path.has(format_path::wide_dst),
                    alu.int8_math = path.has(format_path::int8_math));
  core.config.write(Chip::cfg.alu_zero_flag.keep = path.has(format_path::keep_zero_exponent));

  constexpr auto src = Chip::op.setc16_addr_mod_src;
  constexpr auto dst = Chip::op.setc16_addr_mod_dst;
  core.thread.write(src.which = src.which.mode1, src.srca_step = math_rows);
  core.thread.write(src.which = src.which.mode2, src.srca_step = math_rows);
  core.thread.write(dst.which = dst.which.mode1);
  core.thread.write(dst.which = dst.which.mode2, dst.dst_step = dst_tile_rows);
}

/// Writes all that a tilize or a copy depends on, so that nothing is kept from the operation
/// before. The thread must be idle.
template <class Bus, class Chip>
TILEHAL_INLINE void set_up(const port<Bus, Chip>& core, const format_path& path,
                           const geometry& shape, bool tilizing) {
  constexpr auto read = Chip::cfg.pack_read;
  set_up_matrix_unit(core, path);
  core.config.write(read.wide = path.has(format_path::wide_dst),
                    read.is_unsigned = path.has(format_path::is_unsigned));
  core.config.write(Chip::cfg.pack_edge.columns = (1 << face_width) - 1);
  set_up_packers(core, path, tilizing);
  set_up_unpacker(core, path, shape);
  rewind_y(core, true, true);
  rewind_z(core, true, true);
}

/// Adds what a reduction needs: unpacker 1, for tiles of `format`, and the multiply phases.
template <class Bus, class Chip>
void set_up_second_operand(const port<Bus, Chip>& core, data_format format) {
  constexpr auto words = Chip::cfg;
  const auto code = masked(hardware_code(format));
  core.config.write(words.unpack1_zw_strides.z = masked(face_datums * stride_bytes(format)));
  core.config.write(words.unpack1_input.format = code, words.unpack1_input.uncompressed = true,
                    words.unpack1_input.x_size = face_datums);
  core.config.write(words.unpack1_sizes.y_size = 1, words.unpack1_sizes.z_size = faces_per_tile);
  core.config.write(words.unpack1_mode.format = code,
                    words.unpack1_mode.speed = words.unpack1_mode.speed.x4);
  core.config.write(words.unpack1_context.uncompressed = true);

  constexpr auto src = Chip::op.setc16_addr_mod_src;
  constexpr auto dst = Chip::op.setc16_addr_mod_dst;
  core.thread.write(src.which = src.which.mode1);
  core.thread.write(src.which = src.which.mode2);
  core.thread.write(dst.which = dst.which.mode1, dst.phase_step = 1);
  core.thread.write(dst.which = dst.which.mode2, dst.zero_phase = true);
}

/// Follows the last unpack to Dst with an unpack to SrcA, where silicon bug TEN-3868 asks for it.
/// It reads a row of the same input as 16-bit integers, and hands nothing over. The thread must be
/// idle.
template <class Bus, class Chip>
TILEHAL_INLINE void end_unpacking_to_dst(const port<Bus, Chip>& core, const format_path& path,
                                         const geometry& shape) {
  if constexpr (Chip::must_unpack_after_dst) {
    using enum data_format;
    route_unpacker(core, {UInt16, UInt16, UInt16, UInt16, 0}, {0, face_width, 0, 0});
    core.await_config();
    rewind_z(core, false, false);
    core.thread.write(Chip::op.unpacr.hand_over = false);
    core.drain();
    route_unpacker(core, path, shape);
  }
}

}
