#pragma once

#include <tilehal/ckernel/engine.hpp>
#include <tilehal/core/config.hpp>
#include <tilehal/tensix/detail/setup.hpp>
#include <tilehal/tensix/detail/steps.hpp>
#include <tilehal/tensix/format_path.hpp>
#include <tilehal/tensix/port.hpp>
#include <tilehal/tile/format.hpp>
#include <tilehal/tile/layout.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::tensix {

/// Runs the ckernel calls on a Wormhole Tensix tile, from core T0 and its one thread. It is a
/// `ckernel::dst_engine`, whose header states what each member does; the calls check the arguments.
///
/// No member leaves an unpack or a pack running, so the next may store a new address at once.
///
/// It chooses among all format paths at run time. Firmware that needs just one can name it, as in
/// `engine<direct, path_for(Float16_b, Float16_b)>`, and shed the code for the rest.
template <class Bus, format_path... Only>
  requires(sizeof...(Only) <= 1)
class engine {
public:
  /// Borrows `t0_bus`, which has the addresses that T0 sees. It touches no register.
  constexpr explicit engine(Bus& t0_bus, kernel_options chosen = {})
      : core_{t0_bus}, options_{chosen} {}

  /// Changes the options. An init must follow.
  constexpr void set_options(kernel_options options) { options_ = options; }

  /// The instruction layer, for math of your own.
  [[nodiscard]] constexpr const port<Bus>& core() const { return core_; }

  /// All of L1 but its first line, whose address the configuration words cannot hold.
  static constexpr ckernel::memory_limits memory() { return {line_bytes, l1_bytes, line_bytes}; }

  /// The row pitch sets the limit: it has 12 bits.
  [[nodiscard]] constexpr std::uint32_t max_block(ckernel::format_pair formats) const {
    constexpr std::uint32_t max_pitch = ((1 << 12) - 1) * line_bytes;
    const format_path* found = find(formats);
    return found == nullptr ? 0 : max_pitch / row_pitch(found->input, 1);
  }

  void begin_tilize(ckernel::format_pair formats, std::uint32_t block) {
    select(formats);
    begin(row_pitch(path().input, block));
  }

  TILEHAL_INLINE void tilize(const ckernel::tilize_job& job) {
    const std::uint32_t step = row_pitch(path().input, 1);
    const std::uint32_t output_step = tile_bytes(is_fixed ? fixed_path.output : path_.output);
    if (step * job.block != row_pitch_) {
      row_pitch_ = step * job.block;
      detail::set_unpack_mode(core_, path(), row_pitch_);
    }
    for (std::uint32_t tile = 0; tile < job.block; ++tile)
      tilize_tile(job.source + tile * step, job.destination + tile * output_step);
    if (path().has(format_path::to_dst))
      detail::end_unpacking_to_dst(core_, path(), geometry());
  }

  void end_tilize(ckernel::format_pair next) { begin_copy(next); }

  [[nodiscard]] constexpr std::uint32_t dst_tiles(ckernel::format_pair formats) const {
    return tiles_of(find(formats));
  }

  [[nodiscard]] constexpr std::uint32_t reduce_tiles(ckernel::format_pair formats,
                                                     data_format scaler) const {
    const bool usable = scaler == formats.input && find(formats) != nullptr;
    return usable ? tiles_of(find_reduce_path(formats, options_)) : 0;
  }

  void begin_copy(ckernel::format_pair formats) {
    select(formats);
    begin(0);
  }

  void begin_reduce(const ckernel::reduce_setup& setup) {
    format_path reduce = *find_reduce_path(setup.formats, options_);
    reduce.input = reduce.unpacked = setup.formats.input;
    reduce.flags &= format_path::wide_dst;
    detail::set_up(core_, reduce,
                   {setup.row_pitch, setup.face_rows * face_width, face_datums, face_width});
    detail::set_up_second_operand(core_, setup.formats.input);
    faces_ = static_cast<std::uint8_t>(setup.faces);
    fill_ = setup.fill;
  }

  void clear_dst() {
    core_.thread.write(op.zeroacc.extent = op.zeroacc.extent.all);
    core_.drain(); // an unpack to Dst would not wait for the matrix unit
  }

  void copy_tile(std::uint32_t source, std::uint32_t tile) {
    const bool to_dst = path().has(format_path::to_dst);
    detail::read_from(core_, source);
    if (to_dst)
      core_.config.write(cfg.unpack_output.datum =
                             masked(detail::first_row_datum + tile * tile_datums));
    detail::unpack_tile(core_, path(), faces_per_tile);
    if (!to_dst)
      detail::move_to_dst(core_, path(), tile * dst_tile_rows);
    core_.drain();
    if (to_dst)
      detail::end_unpacking_to_dst(core_, path(), geometry());
  }

  void unpack(const ckernel::unpack_job& job) {
    detail::read_from(core_, job.source);
    if (job.face == 0) {
      core_.config.write(cfg.unpack1_address.line = masked(actual(job.operand / line_bytes)));
      core_.thread.write(op.setadcxx.unpacker1 = true,
                         op.setadcxx.datums =
                             masked(actual(job.whole_tile ? face_datums : face_width)));
      detail::rewind_unpackers(core_, true);
    }
    core_.await_config();
    if (job.face == 0 || !job.whole_tile)
      fill_banks(job.whole_tile ? ckernel::face_fill::zero : fill_);

    constexpr auto take = op.unpacr;
    const bool hand_over = !job.whole_tile || job.face + 1 == faces_;
    core_.thread.write(take.output_z_step = job.whole_tile, take.hand_over = hand_over);
    core_.thread.write(take.srcb = true, take.input_z_step = !job.same_operand,
                       take.output_z_step = job.whole_tile, take.hand_over = hand_over);
    core_.drain();
  }

  void reduce_face(ckernel::PoolType type, std::uint32_t tile, std::uint32_t face) {
    const auto row = masked(tile * dst_tile_rows + face % 2 * face_height);
    if (type == ckernel::PoolType::MAX) {
      core_.thread.write(op.gmpool.dst_row = row, op.gmpool.release_srca = true,
                         op.gmpool.release_srcb = true);
      return;
    }
    constexpr auto sum = op.gapool;
    for (auto fidelity = static_cast<unsigned>(options_.fidelity);
         fidelity < static_cast<unsigned>(math_fidelity::lofi); ++fidelity)
      core_.thread.write(sum.dst_row = row, sum.address_mode = detail::math_next_phase);
    core_.thread.write(sum.dst_row = row, sum.address_mode = detail::math_first_phase,
                       sum.release_srca = true, sum.release_srcb = true);
  }

  void pack_tile(std::uint32_t tile, std::uint32_t destination) {
    detail::begin_pack(core_, destination, face_datums);
    for (std::uint32_t face = 0; face < faces_per_tile; ++face)
      detail::pack_from(core_, tile * dst_tile_rows + face * face_height,
                        face + 1 == faces_per_tile);
    core_.drain();
  }

  void pack_row(const ckernel::pack_row_job& job) {
    detail::begin_pack(core_, job.destination, face_width);
    const std::uint32_t in_tile = job.row / face_height * 2 * face_height + job.row % face_height;
    const std::uint32_t pieces = job.tiles * job.faces_across;
    for (std::uint32_t i = 0; i < pieces; ++i)
      detail::pack_from(core_,
                        (job.first_tile + i / job.faces_across) * dst_tile_rows + in_tile +
                            i % job.faces_across * face_height,
                        i + 1 == pieces);
    core_.drain();
  }

private:
  static constexpr std::uint32_t row_pitch(data_format input, std::uint32_t block) {
    return block * tile_width * detail::stride_bytes(input);
  }

  static constexpr std::uint32_t tiles_of(const format_path* path) {
    if (path == nullptr)
      return 0;
    return path->has(format_path::wide_dst) ? 8 : 16;
  }

  static constexpr bool is_fixed = sizeof...(Only) == 1;
  static constexpr format_path fixed_path{Only...};

  [[nodiscard]] TILEHAL_INLINE constexpr const format_path*
  find(ckernel::format_pair formats) const {
    if constexpr (is_fixed)
      return formats == ckernel::format_pair{fixed_path.input, fixed_path.output} ? &fixed_path
                                                                                  : nullptr;
    else
      return find_path(formats, options_);
  }

  TILEHAL_INLINE void select(ckernel::format_pair formats) {
    if constexpr (!is_fixed)
      path_ = *find(formats);
  }

  /// The path of the tilize or copy that is set up.
  [[nodiscard]] TILEHAL_INLINE const format_path& path() const {
    return is_fixed ? fixed_path : path_;
  }

  [[nodiscard]] TILEHAL_INLINE detail::geometry geometry() const {
    return row_pitch_ != 0 ? detail::tilize_geometry(row_pitch_) : detail::face_geometry;
  }

  /// Sets the selected path up for rows `pitch` bytes apart, or with 0 for tiles.
  void begin(std::uint32_t pitch) {
    row_pitch_ = pitch;
    detail::set_up(core_, path(), geometry());
  }

  void tilize_tile(std::uint32_t source, std::uint32_t destination) {
    const bool to_dst = path().has(format_path::to_dst);
    detail::read_from(core_, source);
    detail::write_to(core_, destination);
    detail::unpack_tile(core_, path(), 2);
    if (!to_dst)
      detail::move_to_dst(core_, path(), 0);
    constexpr auto wait = op.stallwait;
    core_.thread.write(wait.hold = wait.hold.pack, wait.unpacker0_idle = to_dst,
                       wait.matrix_idle = !to_dst);
    detail::pack(core_, detail::pack_next_half, false);
    detail::pack(core_, detail::pack_lower_face, false);
    detail::pack(core_, detail::pack_next_half, false);
    detail::pack(core_, detail::pack_rewind, true);
    core_.drain();
  }

  /// SrcB is zeroed too: a sum reads four of its rows, and only the first is unpacked.
  void fill_banks(ckernel::face_fill fill) {
    constexpr auto bank = op.unpacr_nop;
    if (fill == ckernel::face_fill::zero)
      core_.thread.write(bank.action = bank.action.fill_zero);
    else if (fill == ckernel::face_fill::most_negative)
      core_.thread.write(bank.action = bank.action.fill_most_negative);
    core_.thread.write(bank.srcb = true, bank.action = bank.action.fill_zero);
  }

  [[no_unique_address]] port<Bus> core_;
  kernel_options options_;
  format_path path_{};
  std::uint8_t faces_ = 0;
  ckernel::face_fill fill_ = ckernel::face_fill::none;
  std::uint32_t row_pitch_ = 0;
};

}
