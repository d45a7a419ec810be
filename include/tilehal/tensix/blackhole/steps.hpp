#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tensix/detail/geometry.hpp>
#include <tilehal/tensix/detail/steps.hpp>
#include <tilehal/tensix/format_path.hpp>
#include <tilehal/tensix/port.hpp>
#include <tilehal/tile/format.hpp>
#include <tilehal/tile/layout.hpp>

#include <cstdint>

// The engine's steps that are particular to Blackhole; wormhole/steps.hpp has their contracts. The
// chip has one packer, and a PACR takes some or all of four rows of Dst.
namespace tilehal::inline TILEHAL_ABI::tensix::detail {

template <class Bus> using blackhole_port = port<Bus, blackhole_a0>;

/// The packer's address modes. Its Y counter is a row of Dst, and its Z counter half a tile.
inline constexpr std::uint8_t pack_next_rows = 0; ///< Y + 4
inline constexpr std::uint8_t pack_same_half = 1; ///< Y to 0
inline constexpr std::uint8_t pack_next_half = 2; ///< Y to 0, Z + 1

/// The PACR instructions that walk over half a tile.
inline constexpr std::uint32_t packs_per_half = dst_tile_rows / 2 / 4;

/// Tilize mode reads whole rows of a tile, so the left faces land in the even rows of Dst and the
/// right faces in the odd ones. Only 8-bit input is read in two halves, as on Wormhole.
constexpr bool reads_whole_rows(data_format input) { return stride_bytes(input) > 1; }

constexpr geometry tilize_geometry(blackhole_a0, data_format input, std::uint32_t row_pitch) {
  return column_geometry(row_pitch, reads_whole_rows(input) ? tile_width : face_width);
}

/// Tilize mode cannot read a single face, so it is off, and each UNPACR takes one row.
constexpr geometry reduce_geometry(blackhole_a0, data_format input, std::uint32_t row_pitch,
                                   std::uint32_t /*rows*/) {
  return {0, face_width, row_pitch / stride_bytes(input), face_datums};
}

/// Tenstorrent's simulator holds 512 instructions, and a tile takes up to 45.
constexpr std::uint32_t tiles_per_mop(blackhole_a0, std::uint32_t /*dst_tiles*/) { return 8; }

/// The packer converts a run in groups of this many datums, and completes the last group with zeros
/// that land past the run's end (tt-isa-documentation 0bd1f9c1, BlackholeA0, PACR.md). A group is
/// 32 bytes of Dst, or 128 from Float32 to Float16. Runs of 8-bit datums get no such zeros.
constexpr std::uint32_t pack_group(const format_path& path) {
  if (path.packed == data_format::Float32 && path.output == data_format::Float16)
    return 32;
  return stride_bytes(path.packed) == 2 ? 16 : 8;
}

template <class Bus> TILEHAL_INLINE void clear_chip_state(const blackhole_port<Bus>& core) {
  constexpr auto words = blackhole_a0::cfg;
  using which = value_of<decltype(blackhole_a0::op.setc16.which)>;
  core.config.write(words.pack_output_base = 0, words.extras0 = 0, words.extras1 = 0,
                    words.pack_dst_offset.rows = 0, words.dst_access = 0);
  zero_thread_registers(core, which::ignore_srca_format, which::ignore_srcb_format);
}

template <class Bus>
TILEHAL_INLINE void set_up_packers(const blackhole_port<Bus>& core, const format_path& path,
                                   bool /*tilizing*/) {
  constexpr auto words = blackhole_a0::cfg;
  const std::uint32_t size = stride_bytes(path.packed);
  core.config.write(words.pack_xy_strides.y = masked(face_width * size),
                    words.pack_zw_strides.z = masked(2 * face_datums * size),
                    words.pack_counters.face_rows = face_height,
                    words.pack_sections.exponent_lines = masked(exponent_lines(path.output)));
  core.config.write(words.pack_formats.input = masked(hardware_code(path.packed)),
                    words.pack_formats.output = masked(hardware_code(path.output)),
                    words.pack_formats.uncompressed = true);
  // The next two belong to the unpackers. The matrix unit takes a bank's format from the unpacker
  // that filled it, so even a bank of zeros needs one.
  core.config.write(words.unpack1_mode.format = masked(hardware_code(path.unpacked)));
  core.config.write(words.unpack0_xy_strides.y = masked(face_width * stride_bytes(path.unpacked)));

  constexpr auto mode = blackhole_a0::op.setc16_addr_mod_pack;
  constexpr auto count = blackhole_a0::op.setadcxx;
  core.thread.write(mode.which = mode.which.mode0, mode.y_step = 4);
  core.thread.write(mode.which = mode.which.mode1, mode.zero_y = true);
  core.thread.write(mode.which = mode.which.mode2, mode.zero_y = true, mode.z_step = true);
  core.thread.write(count.packers = true, count.datums = actual(face_width));
}

template <class Bus> void ignore_bank_formats(const blackhole_port<Bus>& core, bool on) {
  constexpr auto set = blackhole_a0::op.setc16;
  core.thread.write(set.which = set.which.ignore_srca_format, set.value = masked(on ? 1U : 0U));
  core.thread.write(set.which = set.which.ignore_srcb_format, set.value = masked(on ? 1U : 0U));
}

template <class Bus>
TILEHAL_INLINE void offer_zeros(const blackhole_port<Bus>& core, bool srcb = true) {
  constexpr auto bank = blackhole_a0::op.unpacr_nop;
  core.thread.write(bank.srcb = srcb, bank.action = bank.action.fill_zero, bank.hand_over = true);
}

/// Packs half a tile, four rows of Dst at a time; `rows` says which of the four are taken. The last
/// pack applies the address mode `then`.
template <class Bus>
void pack_half(const blackhole_port<Bus>& core, value_of<decltype(blackhole_a0::op.pacr.rows)> rows,
               std::uint8_t then) {
  constexpr auto pacr = blackhole_a0::op.pacr;
#pragma GCC unroll 1
  for (std::uint32_t left = packs_per_half; left != 0; --left)
    core.thread.write(pacr.rows = rows,
                      pacr.address_mode = masked(left == 1 ? then : pack_next_rows));
}

/// A whole tile's instructions do not fit the replay buffer. So the buffer holds the instructions
/// that bring a tile into Dst, and the packs for half of it. A round of the MOP plays those packs
/// twice.
template <class Bus>
TILEHAL_INLINE void program_tilize(const blackhole_port<Bus>& core, const format_path& path) {
  constexpr auto push = blackhole_a0::op;
  const bool to_dst = path.has(format_path::to_dst);
  const bool by_adding = path.has(format_path::int8_math);
  const bool interleaved = reads_whole_rows(path.input);
  const std::uint32_t pieces = interleaved ? 1 : 2;
  const std::uint32_t lead =
      unpack_length(path, pieces) + (by_adding ? 1 : 0) + (to_dst ? 0 : move_length) + 3;
  const std::uint32_t packs = interleaved ? 2 * packs_per_half : packs_per_half;
  const auto final_rows = interleaved ? push.pacr.rows.odd : push.pacr.rows.all;

  core.config.write(blackhole_a0::cfg.scratch = masked(tile_lines(path.output)));
  core.thread.write(push.mop_flags.has_a123 = true);
  core.thread.write(push.mop_a0 = masked(replay_of<blackhole_a0>(0, lead)),
                    push.mop_a1 = masked(replay_of<blackhole_a0>(lead, packs)),
                    push.mop_a2 = masked(replay_of<blackhole_a0>(lead, packs - 1)),
                    push.mop_a3 = masked(pack(push.pacr.rows = final_rows, push.pacr.last = true,
                                              push.pacr.address_mode = pack_next_half)));

  record(core, lead + packs);
  unpack_tile(core, path, pieces);
  if (by_adding)
    offer_zeros(core);
  if (!to_dst)
    move_to_dst(core, path, 0, !interleaved);
  constexpr auto wait = push.stallwait;
  core.thread.write(wait.hold = wait.hold.all, wait.unpacker0_idle = to_dst,
                    wait.matrix_idle = !to_dst, wait.packer_idle = true);
  core.thread.write(push.cfgshiftmask.word = push.cfgshiftmask.word.pack_address);
  core.thread.write(push.nop.ignored = false); // the new address takes a cycle to arrive
  if (interleaved)
    pack_half(core, push.pacr.rows.even, pack_same_half);
  pack_half(core, final_rows, pack_next_half);
}

template <class Bus>
TILEHAL_INLINE void aim_tilize(const blackhole_port<Bus>& core, std::uint32_t line) {
  core.config.write(blackhole_a0::cfg.pack_address.line = masked(actual(line)));
}

template <class Bus> void unpack_leading_rows(const blackhole_port<Bus>& core, std::uint32_t rows) {
  constexpr auto take = blackhole_a0::op.unpacr;
  rewind_y(core, false, false);
  for (; rows > 1; --rows)
    core.thread.write(take.input_y_step = 1, take.output_y_step = 1);
}

template <class Bus>
void pack_whole_tile(const blackhole_port<Bus>& core, std::uint32_t row, std::uint32_t line) {
  constexpr auto pacr = blackhole_a0::op.pacr;
  begin_pack(core, line);
  set_pack_length(core, face_width);
  pack_from(core, row);
  for (std::uint32_t left = 2 * packs_per_half; left != 0; --left)
    core.thread.write(pacr.rows = pacr.rows.all, pacr.last = left == 1);
}

template <class Bus> void pack_one_row(const blackhole_port<Bus>& core, bool last) {
  constexpr auto pacr = blackhole_a0::op.pacr;
  core.thread.write(pacr.rows = pacr.rows.first, pacr.last = last);
}

}
