#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tensix/detail/geometry.hpp>
#include <tilehal/tensix/format_path.hpp>
#include <tilehal/tensix/port.hpp>
#include <tilehal/tile/layout.hpp>

#include <cstdint>

// Short runs of instructions that are the same on both chips. The ckernel calls have checked every
// value, so the writes here and in the chips' own steps use `masked`.
namespace tilehal::inline TILEHAL_ABI::tensix::detail {

template <class Bus, class Chip>
TILEHAL_INLINE void read_from(const port<Bus, Chip>& core, std::uint32_t address) {
  core.config.write(Chip::cfg.unpack0_address.line = masked(actual(address / line_bytes)));
}

/// Zeroes the Z and W counters of unpacker 0, and of the other units that are named.
template <class Bus, class Chip>
TILEHAL_INLINE void rewind_z(const port<Bus, Chip>& core, bool unpacker1, bool packers) {
  constexpr auto zw = Chip::op.setadczw;
  core.thread.write(zw.unpacker0 = true, zw.unpacker1 = unpacker1, zw.packers = packers,
                    zw.input_z = true, zw.input_w = true, zw.output_z = true, zw.output_w = true);
}

/// Zeroes the Y counters in the same way.
template <class Bus, class Chip>
TILEHAL_INLINE void rewind_y(const port<Bus, Chip>& core, bool unpacker1, bool packers) {
  constexpr auto xy = Chip::op.setadcxy;
  core.thread.write(xy.unpacker0 = true, xy.unpacker1 = unpacker1, xy.packers = packers,
                    xy.input_y = true, xy.output_y = true);
}

/// Zeroes the matrix unit's counters.
template <class Bus, class Chip> TILEHAL_INLINE void rewind_math(const port<Bus, Chip>& core) {
  constexpr auto set = Chip::op.setrwc;
  core.thread.write(set.zero_srca = true, set.zero_srcb = true, set.zero_dst = true,
                    set.zero_phase = true);
}

/// Unpacks one tile in `pieces` equal steps, and leaves the input counter at the next tile.
template <class Bus, class Chip>
TILEHAL_INLINE void unpack_tile(const port<Bus, Chip>& core, const format_path& path,
                                std::uint32_t pieces) {
  constexpr auto take = Chip::op.unpacr;
  const bool to_dst = path.has(format_path::to_dst);
  const bool step_output = to_dst || pieces > 1;
  for (std::uint32_t left = pieces; left != 0; --left)
    core.thread.write(take.input_z_step = 1, take.output_z_step = step_output,
                      take.hand_over = left == 1 && !to_dst);
  if (step_output && !to_dst) // the next tile starts at row 0 of the other bank
    core.thread.write(Chip::op.setadczw.unpacker0 = true, Chip::op.setadczw.output_z = true);
}

/// Unpacks the faces of one tile in the order 0, 2, 1, 3.
template <class Bus, class Chip>
void unpack_swapped_faces(const port<Bus, Chip>& core, const format_path& path) {
  constexpr auto set = Chip::op.setadc;
  constexpr auto take = Chip::op.unpacr;
  for (std::uint32_t face = 0; face < faces_per_tile; ++face) {
    const bool last = face + 1 == faces_per_tile;
    core.thread.write(set.unpacker0 = true, set.counter = set.counter.z,
                      set.value = masked(swapped_face(face)));
    core.thread.write(take.output_z_step = 1,
                      take.hand_over = last && !path.has(format_path::to_dst));
  }
}

/// How many instructions `unpack_tile` pushes.
constexpr std::uint32_t unpack_length(const format_path& path, std::uint32_t pieces) {
  return pieces + (pieces > 1 && !path.has(format_path::to_dst) ? 1 : 0);
}

/// Moves the tile in SrcA to Dst, `first_row` rows past the matrix unit's counter, and gives the
/// bank back. The counter is left one tile further on. `swap_faces` exchanges faces 1 and 2.
/// 8-bit integers cannot be moved, only added, so they need a bank of zeros in SrcB.
template <class Bus, class Chip>
TILEHAL_INLINE void move_to_dst(const port<Bus, Chip>& core, const format_path& path,
                                std::uint32_t first_row, bool swap_faces) {
  constexpr auto add = Chip::op.elwadd;
  constexpr auto move = Chip::op.mova2d;
  const bool by_adding = path.has(format_path::int8_math);
#pragma GCC unroll 1 // GCC would unroll even at -Os, into more bytes
  for (std::uint32_t row = 0; row < dst_tile_rows; row += math_rows) {
    const std::uint32_t swapped = swapped_face(row / face_height) * face_height + row % face_height;
    const auto target = masked(first_row + (swap_faces ? swapped : row));
    const auto then = masked(row + math_rows == dst_tile_rows ? math_next_tile : math_next_rows);
    if (by_adding)
      core.thread.write(add.dst_row = target, add.address_mode = then);
    else
      core.thread.write(move.eight_rows = true, move.dst_row = target, move.address_mode = then);
  }
  core.thread.write(Chip::op.setrwc.release_srca = true, Chip::op.setrwc.release_srcb = by_adding);
}

/// How many instructions `move_to_dst` pushes.
inline constexpr std::uint32_t move_length = dst_tile_rows / math_rows + 1;

/// Stores the next `count` pushes at the start of the replay buffer, without running them.
template <class Bus, class Chip>
TILEHAL_INLINE void record(const port<Bus, Chip>& core, std::uint32_t count) {
  core.thread.write(Chip::op.replay.count = masked(count), Chip::op.replay.record = true);
}

/// The instruction that runs `count` recorded ones.
template <class Chip>
TILEHAL_INLINE constexpr std::uint32_t replay_of(std::uint32_t first, std::uint32_t count) {
  return pack(Chip::op.replay.first = masked(first), Chip::op.replay.count = masked(count));
}

/// Sets how many datums a packer reads at a time.
template <class Bus, class Chip>
void set_pack_length(const port<Bus, Chip>& core, std::uint32_t datums) {
  constexpr auto count = Chip::op.setadcxx;
  core.thread.write(count.packers = true, count.datums = masked(actual(datums)));
}

/// Gets ready to pack to line `line` of L1, after the math pushed so far.
template <class Bus, class Chip> void begin_pack(const port<Bus, Chip>& core, std::uint32_t line) {
  constexpr auto wait = Chip::op.stallwait;
  core.config.write(Chip::cfg.pack_address.line = masked(actual(line)));
  core.thread.write(wait.hold = wait.hold.all, wait.config_stored = true, wait.matrix_idle = true);
}

/// Points the packers at a row of Dst.
template <class Bus, class Chip> void pack_from(const port<Bus, Chip>& core, std::uint32_t row) {
  constexpr auto set = Chip::op.setadc;
  core.thread.write(set.packers = true, set.counter = set.counter.y, set.value = masked(row));
}

/// Sets each of these thread registers to zero.
template <class Bus, class Chip>
TILEHAL_INLINE void zero_thread_registers(const port<Bus, Chip>& core, auto... which) {
  (core.thread.write(Chip::op.setc16.which = which), ...);
}

}
