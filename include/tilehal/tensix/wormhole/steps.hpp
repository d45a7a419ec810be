#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tensix/detail/geometry.hpp>
#include <tilehal/tensix/detail/steps.hpp>
#include <tilehal/tensix/format_path.hpp>
#include <tilehal/tensix/port.hpp>
#include <tilehal/tile/format.hpp>
#include <tilehal/tile/layout.hpp>

#include <cstdint>

// The engine's steps that are particular to Wormhole. The chip has four packers, and each takes one
// face of a tile. blackhole/steps.hpp overloads the same functions; their contracts are here.
namespace tilehal::inline TILEHAL_ABI::tensix::detail {

template <class Bus> using wormhole_port = port<Bus, wormhole_b0>;

/// In packer 0's address, this bit makes the other packers' addresses count from it.
inline constexpr std::uint32_t shared_base = 0x8000'0000;

/// The scalar registers that hold the packers' address, and the lines of one output tile.
inline constexpr std::uint8_t address_register = 0;
inline constexpr std::uint8_t tile_lines_register = 1;

/// How the unpacker reads a tile of rows that are `row_pitch` bytes apart. Here it reads the left
/// half and then the right, so Dst gets the faces in the order 0, 2, 1, 3.
constexpr geometry tilize_geometry(wormhole_b0, data_format /*input*/, std::uint32_t row_pitch) {
  return column_geometry(row_pitch, face_width);
}

/// How the unpacker reads one face of `rows` rows for a reduction.
constexpr geometry reduce_geometry(wormhole_b0, data_format /*input*/, std::uint32_t row_pitch,
                                   std::uint32_t rows) {
  return {row_pitch, rows * face_width, face_width, face_datums};
}

/// The most tiles for one MOP, given how many Dst holds. Each of them gets its own place in Dst.
constexpr std::uint32_t tiles_per_mop(wormhole_b0, std::uint32_t dst_tiles) { return dst_tiles; }

/// Zeroes the settings that only this chip has, since other software may have changed them.
template <class Bus> TILEHAL_INLINE void clear_chip_state(const wormhole_port<Bus>& core) {
  using which = value_of<decltype(wormhole_b0::op.setc16.which)>;
  zero_thread_registers(core, which::address_mode_base, which::first_phase);
}

/// Writes the packers' formats and address counters, for a tilize or for packs of Dst's tiles.
template <class Bus>
TILEHAL_INLINE void set_up_packers(const wormhole_port<Bus>& core, const format_path& path,
                                   bool tilizing) {
  // A tilize steps Y by 4 after each tile. Anywhere else, Y is set to a row of Dst.
  core.config.write(wormhole_b0::cfg.pack_xy_strides.y =
                        masked((tilizing ? face_datums : face_width) * stride_bytes(path.packed)));
  core.config.write(wormhole_b0::cfg.pack_zw_strides.z = 0);
  core.thread.write(wormhole_b0::op.setc16_addr_mod_pack.y_step = faces_per_tile);
  core.config.write(wormhole_b0::cfg.pack0_counters.face_rows = face_height,
                    wormhole_b0::cfg.pack1_counters.face_rows = face_height,
                    wormhole_b0::cfg.pack2_counters.face_rows = face_height,
                    wormhole_b0::cfg.pack3_counters.face_rows = face_height);

  const std::uint32_t exponents = exponent_lines(path.output);
#pragma GCC unroll 4 // the addresses become constants, which takes fewer bytes than the loop
  for (std::uint32_t face = 0; face < faces_per_tile; ++face) {
    constexpr auto formats = wormhole_b0::cfg.packer_pair.formats;
    constexpr auto words = wormhole_b0::cfg.output_pair;
    core.config.at(wormhole_b0::cfg.packer_pair, masked(face / 2))
        .at(formats, masked(face % 2))
        .write(formats.input = masked(hardware_code(path.packed)),
               formats.output = masked(hardware_code(path.output)), formats.uncompressed = true);

    // With shared exponents, a packer starts at its face's exponents and skips on to its datums.
    const std::uint32_t datums_line = exponents + face * face_lines(path.output);
    const std::uint32_t first_line = exponents != 0 ? face : datums_line;
    const auto pair = core.config.at(words, masked(face / 2));
    pair.at(words.address, masked(face % 2)).write(words.address.line = masked(actual(first_line)));
    pair.at(words.sections, masked(face % 2))
        .write(words.sections.exponent_lines = masked(datums_line - first_line));
    pair.at(words.extras, masked(face % 2)).write(words.extras = 0);

    const std::uint32_t place = tilizing ? swapped_face(face) : face;
    core.config.at(wormhole_b0::cfg.pack_dst_offset, masked(face))
        .write(wormhole_b0::cfg.pack_dst_offset.rows = masked(place * face_height));
  }
  core.thread.write(wormhole_b0::op.setadcxx.packers = true,
                    wormhole_b0::op.setadcxx.datums = actual(face_datums));
}

/// Makes the matrix unit take its formats from the configuration alone, as this chip's always does.
template <class Bus> void ignore_bank_formats(const wormhole_port<Bus>& /*core*/, bool /*on*/) {}

/// Gives the matrix unit a bank of SrcB, or of SrcA, that is all zeros.
template <class Bus>
TILEHAL_INLINE void offer_zeros(const wormhole_port<Bus>& core, bool srcb = true) {
  constexpr auto bank = wormhole_b0::op.unpacr_nop;
  core.thread.write(bank.srcb = srcb, bank.action = bank.action.fill_zero);
  core.thread.write(bank.srcb = srcb, bank.action = bank.action.hand_over);
}

template <class Bus>
TILEHAL_INLINE void set_scalar(const wormhole_port<Bus>& core, std::uint8_t number,
                               std::uint32_t value) {
  constexpr auto set = wormhole_b0::op.setdmareg;
  core.thread.write(set.number = masked(number), set.value = masked(value));
  core.thread.write(set.number = masked(number), set.upper_half = true,
                    set.value = masked(value >> 16));
}

/// Makes one round of a MOP tilize one tile, and leave every counter and address at the next.
/// The round's only wait comes just before its pack, so the unpack and the move of one tile run
/// beside the pack of the tile before.
template <class Bus>
TILEHAL_INLINE void program_tilize(const wormhole_port<Bus>& core, const format_path& path) {
  const bool to_dst = path.has(format_path::to_dst);
  const bool by_adding = path.has(format_path::int8_math);
  const std::uint32_t length =
      unpack_length(path, 2) + (by_adding ? 2 : 0) + (to_dst ? 0 : move_length) + 4;
  set_scalar(core, tile_lines_register, tile_lines(path.output));
  core.thread.write(wormhole_b0::op.mop_flags.has_a123 = false);
  core.thread.write(wormhole_b0::op.mop_a0 = masked(replay_of<wormhole_b0>(0, length)));

  record(core, length);
  unpack_tile(core, path, 2);
  core.thread.write(wormhole_b0::op.adddmareg.result = address_register,
                    wormhole_b0::op.adddmareg.left = address_register,
                    wormhole_b0::op.adddmareg.right = tile_lines_register);
  if (by_adding)
    offer_zeros(core);
  if (!to_dst)
    move_to_dst(core, path, 0, false);
  constexpr auto wait = wormhole_b0::op.stallwait;
  core.thread.write(wait.hold = wait.hold.all, wait.unpacker0_idle = to_dst,
                    wait.matrix_idle = !to_dst, wait.packer0_idle = true, wait.packer1_idle = true,
                    wait.packer2_idle = true, wait.packer3_idle = true);
  core.thread.write(wormhole_b0::op.reg2flop.word = wormhole_b0::op.reg2flop.word.pack_address,
                    wormhole_b0::op.reg2flop.number = address_register);
  core.thread.write(wormhole_b0::op.pacr.packers = 0xF, wormhole_b0::op.pacr.last = true);
}

/// Aims the next MOP at the first tile of Dst, and at line `line` of L1. Each round steps the
/// address before it packs, so the caller gives the line one tile before its first.
template <class Bus>
TILEHAL_INLINE void aim_tilize(const wormhole_port<Bus>& core, std::uint32_t line) {
  set_scalar(core, address_register, shared_base + line - 1); // the word holds its line minus one
  rewind_y(core, false, true);
}

/// Pushes all but the last of the unpacks for one face of a reduction; the caller pushes the last.
/// Wormhole reads a face in one unpack, so this does nothing.
template <class Bus>
TILEHAL_INLINE void unpack_leading_rows(const wormhole_port<Bus>& /*core*/,
                                        std::uint32_t /*rows*/) {}

/// Packs the tile of Dst that starts at `row` to line `line` of L1.
template <class Bus>
void pack_whole_tile(const wormhole_port<Bus>& core, std::uint32_t row, std::uint32_t line) {
  begin_pack(core, shared_base + line);
  set_pack_length(core, face_datums);
  pack_from(core, row);
  core.thread.write(wormhole_b0::op.pacr.packers = 0xF, wormhole_b0::op.pacr.last = true);
}

/// Packs from one row of Dst, after `begin_pack` and `pack_from`.
template <class Bus> void pack_one_row(const wormhole_port<Bus>& core, bool last) {
  core.thread.write(wormhole_b0::op.pacr.packers = 1, wormhole_b0::op.pacr.last = last);
}

}
