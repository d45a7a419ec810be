#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tensix/detail/setup.hpp>
#include <tilehal/tensix/format_path.hpp>
#include <tilehal/tensix/port.hpp>
#include <tilehal/tile/layout.hpp>

#include <cstdint>

// The short runs of instructions that the engine's operations are made of.
namespace tilehal::inline TILEHAL_ABI::tensix::detail {

/// MOVA2D and ELWADD move this many rows.
inline constexpr std::uint32_t math_rows = 8;

template <class Bus> TILEHAL_INLINE void read_from(const port<Bus>& core, std::uint32_t address) {
  core.config.write(cfg.unpack0_address.line = masked(actual(address / line_bytes)));
}

template <class Bus> TILEHAL_INLINE void write_to(const port<Bus>& core, std::uint32_t address) {
  core.config.write(cfg.pack_address.line = masked(actual(address / line_bytes)));
}

template <class Bus> TILEHAL_INLINE void rewind_unpackers(const port<Bus>& core, bool both) {
  constexpr auto zw = op.setadczw;
  core.thread.write(zw.unpacker0 = true, zw.unpacker1 = both, zw.input_z = true, zw.input_w = true,
                    zw.output_z = true, zw.output_w = true);
}

/// Unpacks a whole tile in `pieces` equal steps, once the configuration has arrived.
template <class Bus>
TILEHAL_INLINE void unpack_tile(const port<Bus>& core, const format_path& path,
                                std::uint32_t pieces) {
  core.await_config();
  rewind_unpackers(core, false);
  for (; pieces != 0; --pieces)
    core.thread.write(op.unpacr.input_z_step = 1, op.unpacr.output_z_step = 1,
                      op.unpacr.hand_over = pieces == 1 && !path.has(format_path::to_dst));
}

/// Moves the tile in SrcA to Dst, from `first_row` on, and gives the bank back.
template <class Bus>
TILEHAL_INLINE void move_to_dst(const port<Bus>& core, const format_path& path,
                                std::uint32_t first_row) {
  const bool by_adding = path.has(format_path::int8_math);
  if (by_adding) {
    constexpr auto bank = op.unpacr_nop;
    core.thread.write(bank.srcb = true, bank.action = bank.action.fill_zero);
    core.thread.write(bank.srcb = true, bank.action = bank.action.hand_over);
  }
#pragma GCC unroll 1 // GCC would unroll even at -Os, into more bytes
  for (std::uint32_t row = 0; row < dst_tile_rows; row += math_rows) {
    if (by_adding) {
      core.thread.write(op.elwadd.dst_row = masked(first_row + row));
      core.thread.write(op.incrwc.srca_step = math_rows);
    } else {
      core.thread.write(op.mova2d.eight_rows = true, op.mova2d.srca_row = masked(row),
                        op.mova2d.dst_row = masked(first_row + row));
    }
  }
  constexpr auto done = op.setrwc;
  core.thread.write(done.release_srca = true, done.release_srcb = by_adding, done.zero_srca = true,
                    done.zero_srcb = true, done.zero_dst = true, done.zero_phase = true);
}

template <class Bus>
TILEHAL_INLINE void pack(const port<Bus>& core, std::uint8_t address_mode, bool last) {
  core.thread.write(op.pacr.packers = 1, op.pacr.address_mode = masked(address_mode),
                    op.pacr.last = last);
}

/// Gets ready to pack pieces of `datums` datums to `address`, after the math pushed so far.
template <class Bus>
void begin_pack(const port<Bus>& core, std::uint32_t address, std::uint32_t datums) {
  write_to(core, address);
  core.thread.write(op.setadcxx.packers = true, op.setadcxx.datums = masked(actual(datums)));
  constexpr auto wait = op.stallwait;
  core.thread.write(wait.hold = wait.hold.all, wait.config_stored = true, wait.matrix_idle = true);
}

/// Packs one such piece, from a row of Dst.
template <class Bus> void pack_from(const port<Bus>& core, std::uint32_t row, bool last) {
  core.thread.write(op.setadc.packers = true, op.setadc.counter = op.setadc.counter.y,
                    op.setadc.value = masked(row));
  pack(core, pack_rewind, last);
}

/// The vendor's cure for silicon bug TEN-3868: the last unpack to Dst must be followed by an unpack
/// to SrcA. This one reads a row of the same input as 16-bit integers, and hands nothing over.
template <class Bus>
TILEHAL_INLINE void end_unpacking_to_dst(const port<Bus>& core, const format_path& path,
                                         const geometry& shape) {
  using enum data_format;
  route_unpacker(core, {UInt16, UInt16, UInt16, UInt16, 0}, {0, face_width, 0, 0});
  core.await_config();
  rewind_unpackers(core, false);
  core.thread.write(op.unpacr.hand_over = false);
  core.drain();
  route_unpacker(core, path, shape);
}

}
