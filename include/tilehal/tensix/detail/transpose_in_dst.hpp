#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tensix/detail/geometry.hpp>
#include <tilehal/tensix/detail/setup.hpp>
#include <tilehal/tensix/format_path.hpp>
#include <tilehal/tensix/port.hpp>
#include <tilehal/tile/layout.hpp>

#include <cstdint>

// Transposing faces of 32-bit datums. SrcB can transpose a face, but holds only 19 bits of a datum,
// so the two halves of each go through it in turn. The order of the passes and their formats are
// those of the vendor's tt-llk.
namespace tilehal::inline TILEHAL_ABI::tensix::detail {

/// The rows that one move to or from SrcB takes, and the first of those that SrcB transposes.
inline constexpr std::uint32_t srcb_move_rows = 4;
inline constexpr std::uint32_t srcb_turned_row = 16;

/// Sets the format that the matrix unit's moves take their datums for. The thread must be idle.
template <class Bus, class Chip>
void move_as(const port<Bus, Chip>& core, data_format format, bool wide_dst) {
  constexpr auto alu = Chip::cfg.alu_formats;
  core.config.write(alu.srca = masked(hardware_code(format)),
                    alu.srcb = masked(hardware_code(data_format::Float16_b)),
                    alu.wide_dst = wide_dst);
  core.await_config();
}

/// Transposes one half of the datums of each face, from Dst's row `first` on. Upper halves go back
/// to Dst, which loses the low ones; low halves go to SrcA. It returns with the thread idle.
template <class Bus, class Chip>
void transpose_halves(const port<Bus, Chip>& core, std::uint32_t first, bool low) {
  constexpr auto in = Chip::op.movd2b;
  constexpr auto back = Chip::op.movb2d;
  constexpr auto aside = Chip::op.movb2a;
  move_as(core, low ? data_format::Float16_b : data_format::Tf32, true);
  for (std::uint32_t face = 0; face < dst_tile_rows; face += face_height) {
    for (std::uint32_t row = 0; row < face_height; row += srcb_move_rows)
      core.thread.write(in.four_rows = true, in.low_half = low,
                        in.dst_row = masked(first + face + row),
                        in.srcb_row = masked(srcb_turned_row + row));
    core.thread.write(Chip::op.trnspsrcb.ignored = false);
    for (std::uint32_t row = 0; row < face_height; row += srcb_move_rows) {
      const auto from = masked(srcb_turned_row + row);
      if (low)
        core.thread.write(aside.four_rows = true, aside.srcb_row = from,
                          aside.srca_row = masked(face + row));
      else
        core.thread.write(back.four_rows = true, back.srcb_row = from,
                          back.dst_row = masked(first + face + row));
    }
  }
  core.drain();
}

/// Gives the matrix unit the banks of SrcA and SrcB that `transpose_faces_in_dst` works in.
/// A drain must come between the two, since the moves into a bank do not wait for it.
template <class Bus, class Chip> void lend_banks(const port<Bus, Chip>& core) {
  offer_zeros(core, false);
  offer_zeros(core, true);
}

/// Transposes each face of the tile at Dst's row `first`, keeps every bit, and gives the banks
/// back. The thread must be idle, and is so again afterwards, with the matrix unit set up for
/// `path`.
template <class Bus, class Chip>
void transpose_faces_in_dst(const port<Bus, Chip>& core, const format_path& path,
                            std::uint32_t first) {
  constexpr auto move = Chip::op.mova2d;
  core.config.write(Chip::cfg.alu_zero_flag.keep = true);
  ignore_bank_formats(core, true);
  transpose_halves(core, first, true);
  transpose_halves(core, first, false);

  move_as(core, data_format::Float32, Chip::moves_low_halves_to_wide_dst);
  for (std::uint32_t row = 0; row < dst_tile_rows; row += math_rows)
    core.thread.write(move.eight_rows = true, move.low_half = true, move.srca_row = masked(row),
                      move.dst_row = masked(first + row));
  core.thread.write(Chip::op.setrwc.release_srca = true, Chip::op.setrwc.release_srcb = true);
  core.drain();
  ignore_bank_formats(core, false);
  set_up_matrix_unit(core, path);
}

}
