#pragma once

#include <tilehal/ckernel/engine.hpp>
#include <tilehal/core/config.hpp>
#include <tilehal/tensix/chips.hpp>
#include <tilehal/tensix/detail/geometry.hpp>
#include <tilehal/tensix/detail/setup.hpp>
#include <tilehal/tensix/detail/steps.hpp>
#include <tilehal/tensix/detail/transpose_in_dst.hpp>
#include <tilehal/tensix/format_path.hpp>
#include <tilehal/tensix/port.hpp>
#include <tilehal/tile/format.hpp>
#include <tilehal/tile/layout.hpp>

#include <cstdint>
#include <type_traits>

namespace tilehal::inline TILEHAL_ABI::tensix {

/// Runs the ckernel calls on a Tensix tile, from core T0 and its one thread. It is a
/// `ckernel::dst_engine` and a `ckernel::untilize_engine`, with all their optional members but
/// `move_pages`. Their header states what each member does, and the calls check the arguments.
/// No member leaves an unpack or a pack running, so the next may store a new address at once.
///
/// `OnlyPath`, if given, is the one format path that the engine has code for:
///   engine{bus, blackhole_a0{}}           chooses among all paths at run time
///   engine<direct, blackhole_a0{}, path_for(Float16_b, Float16_b)>
///                                         firmware with the code for just one path
template <class Bus, tensix_chip auto Chip, format_path... OnlyPath>
  requires(sizeof...(OnlyPath) <= 1)
class engine {
public:
  /// The engine's chip: `wormhole_b0` or `blackhole_a0`.
  using chip_type = std::remove_const_t<decltype(Chip)>;

  /// Borrows `t0_bus`, which has the addresses that T0 sees. It touches no register.
  constexpr explicit engine(Bus& t0_bus, kernel_options chosen = {})
      : core_{t0_bus, Chip}, l1_{open(t0_bus, chip_type::l1)}, options_{chosen} {}
  constexpr engine(Bus& t0_bus, chip_type /*chip*/, kernel_options chosen = {})
      : engine{t0_bus, chosen} {}

  /// Changes the options. An init must follow.
  constexpr void set_options(kernel_options options) { options_ = options; }

  /// The instruction layer, for math of your own.
  [[nodiscard]] constexpr const port<Bus, chip_type>& core() const { return core_; }

  /// All of L1 but its first line, whose address the configuration words cannot hold.
  static constexpr ckernel::memory_limits memory() {
    return {line_bytes, chip_type::l1_bytes, line_bytes};
  }

  /// The most tiles in one block to tilize; 0 if the engine cannot convert these formats. The row
  /// pitch sets the limit, since it has 12 bits.
  [[nodiscard]] constexpr std::uint32_t max_block(ckernel::format_pair formats) const {
    constexpr std::uint32_t max_pitch = ((1 << 12) - 1) * line_bytes;
    const format_path* found = find(formats);
    const bool has_rows = found != nullptr && detail::exponent_lines(found->input) == 0;
    return has_rows ? max_pitch / row_pitch(found->input, 1) : 0;
  }

  /// Prepares to tilize blocks of up to `block` tiles, whatever ran before.
  void begin_tilize(ckernel::format_pair formats, std::uint32_t block) {
    select(formats);
    begin_rows(block);
  }

  /// Prepares to tilize blocks of up to `block` tiles, with Float32 input cut to Tf32. An engine
  /// with only one path keeps to that path, and cuts nothing.
  void begin_tf32_tilize(ckernel::format_pair formats, std::uint32_t block) {
    select(formats);
    path_ = through_src_a(path_);
    begin_rows(block);
  }

  /// Turns the job's rows into tiles, and returns once they are in L1.
  TILEHAL_INLINE void tilize(const ckernel::tilize_job& job) {
    const std::uint32_t input_step = row_pitch(path().input, 1);
    const std::uint32_t output_lines = detail::tile_lines(path().output);
    const std::uint32_t most = detail::tiles_per_mop(chip_type{}, tiles_of(&path()));
    if (input_step * job.block != row_pitch_) {
      row_pitch_ = input_step * job.block;
      detail::set_unpack_mode(core_, path(), row_pitch_);
    }
    for (std::uint32_t done = 0; done < job.block; done += most) {
      const std::uint32_t left = job.block - done;
      detail::read_from(core_, job.source + done * input_step);
      detail::aim_tilize(core_, job.destination / line_bytes + (done - 1) * output_lines);
      core_.await_config();
      detail::rewind_z(core_, false, true);
      detail::rewind_math(core_);
      core_.thread.write(chip_type::op.mop.rounds = masked(actual(left < most ? left : most)));
      core_.drain();
    }
    if (path().has(format_path::to_dst))
      detail::end_unpacking_to_dst(core_, path(), geometry());
  }

  /// Ends tilizing or untilizing, and prepares for plain tile copies with the formats `next`.
  void end_tilize(ckernel::format_pair next) { begin_copy(next); }

  /// How many tiles Dst holds in a plain copy; 0 if the engine cannot convert these formats.
  [[nodiscard]] constexpr std::uint32_t dst_tiles(ckernel::format_pair formats) const {
    return tiles_of(find(formats));
  }

  /// How many tiles Dst holds in a reduction; 0 if the engine cannot use these formats.
  [[nodiscard]] constexpr std::uint32_t reduce_tiles(ckernel::format_pair formats,
                                                     data_format scaler) const {
    const bool usable = scaler == formats.input && find(formats) != nullptr;
    return usable ? tiles_of(find_reduce_path(formats, options_)) : 0;
  }

  /// Prepares for plain tile copies, whatever ran before. Dst stays as it is.
  void begin_copy(ckernel::format_pair formats) {
    select(formats);
    begin(0);
  }

  /// Whether `begin_transpose` takes these formats.
  [[nodiscard]] constexpr bool can_transpose(ckernel::format_pair formats,
                                             ckernel::transposition /*how*/) const {
    return find(formats) != nullptr;
  }

  /// Prepares for tile copies that transpose. The unpacker transposes faces on their way to SrcA,
  /// so Float32 is sent that way, unless the engine has only one path. What is unpacked to Dst is
  /// transposed there.
  void begin_transpose(ckernel::format_pair formats, ckernel::transposition how) {
    select(formats);
    if (how == ckernel::transposition::whole)
      path_ = through_src_a(path_);
    begin(0, how);
  }

  /// Prepares to tilize rows and reduce their columns, whatever ran before. Dst stays as it is.
  void begin_reduce(const ckernel::reduce_setup& setup) {
    format_path reduce = *find_reduce_path(setup.formats, options_);
    reduce.input = reduce.unpacked = setup.formats.input;
    reduce.flags &= format_path::wide_dst;
    make_idle();
    detail::set_up(
        core_, reduce,
        detail::reduce_geometry(chip_type{}, reduce.input, setup.row_pitch, setup.face_rows),
        false);
    detail::set_up_second_operand(core_, setup.formats.input);
    faces_ = setup.faces;
    face_rows_ = setup.face_rows;
    fill_ = setup.fill;
    path_ = reduce;
  }

  /// Empties Dst.
  void clear_dst() {
    constexpr auto extent = chip_type::op.zeroacc.extent;
    core_.thread.write(extent = extent.all);
    core_.drain(); // an unpack to Dst would not wait for the matrix unit
  }

  /// Copies the tile at `source` in L1 into tile number `tile` of Dst.
  void copy_tile(std::uint32_t source, std::uint32_t tile) {
    load_tile(source, tile);
    if (!path().has(format_path::to_dst))
      core_.drain();
  }

  /// Unpacks one face of a reduction. Its math must be pushed before the next `unpack`.
  void unpack(const ckernel::unpack_job& job) {
    detail::read_from(core_, job.source);
    if (job.face == 0) {
      constexpr auto count = chip_type::op.setadcxx;
      core_.config.write(chip_type::cfg.unpack1_address.line =
                             masked(actual(job.operand / line_bytes)));
      core_.thread.write(count.unpacker1 = true,
                         count.datums = masked(actual(job.whole_tile ? face_datums : face_width)));
      detail::rewind_z(core_, true, false);
    }
    core_.await_config();
    if (job.face == 0 || !job.whole_tile)
      fill_banks(job.whole_tile ? ckernel::face_fill::zero : fill_);

    constexpr auto take = chip_type::op.unpacr;
    const bool hand_over = !job.whole_tile || job.face + 1 == faces_;
    detail::unpack_leading_rows(core_, face_rows_);
    core_.thread.write(take.output_z_step = job.whole_tile, take.hand_over = hand_over);
    core_.thread.write(take.srcb = true, take.input_z_step = !job.same_operand,
                       take.output_z_step = job.whole_tile, take.hand_over = hand_over);
    core_.drain();
  }

  /// Reduces the columns of the face that was just unpacked into tile number `tile` of Dst.
  void reduce_face(ckernel::PoolType type, std::uint32_t tile, std::uint32_t face) {
    const auto row = masked(tile * dst_tile_rows + face % 2 * face_height);
    if (type == ckernel::PoolType::MAX) {
      constexpr auto max = chip_type::op.gmpool;
      core_.thread.write(max.dst_row = row, max.release_srca = true, max.release_srcb = true);
      return;
    }
    constexpr auto sum = chip_type::op.gapool;
    for (auto fidelity = static_cast<unsigned>(options_.fidelity);
         fidelity < static_cast<unsigned>(math_fidelity::lofi); ++fidelity)
      core_.thread.write(sum.dst_row = row, sum.address_mode = detail::math_next_phase);
    core_.thread.write(sum.dst_row = row, sum.address_mode = detail::math_first_phase,
                       sum.release_srca = true, sum.release_srcb = true);
  }

  /// Packs tile number `tile` of Dst to `destination` in L1.
  void pack_tile(std::uint32_t tile, std::uint32_t destination) {
    detail::pack_whole_tile(core_, tile * dst_tile_rows, destination / line_bytes);
    core_.drain();
  }

  /// Packs tiles of Dst to L1 as rows. It refuses rows that the chip would follow with zeros, which
  /// those of whole tiles never are.
  void pack_rows(const ckernel::pack_rows_job& job) {
    if constexpr (chip_type::pads_packed_runs)
      require(job.tiles * job.datums * (is_one_run(job) ? job.rows : 1) %
                      detail::pack_group(path()) ==
                  0,
              "pack_untilize_dst: row_num_datums",
              "Blackhole would write zeros past the rows; pack a multiple of 16 datums side by "
              "side, or of 32 from Float32 to Float16");
    write_rows(job);
  }

  /// The most tiles in one block to untilize; 0 if the engine cannot convert these formats.
  [[nodiscard]] constexpr std::uint32_t max_untilize_block(ckernel::format_pair formats) const {
    return is_block_float(formats.output) ? 0 : dst_tiles(formats);
  }

  /// Turns the job's tiles into rows, and returns once they are in L1. It overwrites Dst.
  void untilize(const ckernel::untilize_job& job) {
    const std::uint32_t last = job.block - 1;
    const std::uint32_t step = tile_bytes(job.formats.input);
    for (std::uint32_t tile = 0; tile < last; ++tile)
      copy_tile(job.source + tile * step, tile);
    load_tile(job.source + last * step, last); // the pack waits for it
    write_rows(
        {0, job.block, tile_width, face_height, tile_height, job.destination, job.row_pitch});
  }

  /// The four bytes at `address` in L1.
  [[nodiscard]] std::uint32_t read_word(std::uint32_t address) const {
    if constexpr (chip_type::caches_l1)
      (l1_.barrier)();
    return l1_.window(chip_type::l1.memory).read(masked(address));
  }

private:
  static constexpr bool is_fixed = sizeof...(OnlyPath) != 0;
  static constexpr format_path fixed_path{OnlyPath...};

  static constexpr std::uint32_t row_pitch(data_format input, std::uint32_t block) {
    return block * tile_width * detail::stride_bytes(input);
  }

  static constexpr std::uint32_t tiles_of(const format_path* path) {
    if (path == nullptr)
      return 0;
    return path->has(format_path::wide_dst) ? 8 : 16;
  }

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

  /// The path of the operation that is set up.
  [[nodiscard]] TILEHAL_INLINE const format_path& path() const {
    return is_fixed ? fixed_path : path_;
  }

  [[nodiscard]] TILEHAL_INLINE detail::geometry geometry() const {
    if (row_pitch_ != 0)
      return detail::tilize_geometry(chip_type{}, path().input, row_pitch_);
    detail::geometry faces = detail::face_geometry;
    faces.transposes =
        transposition_ == ckernel::transposition::whole && !path().has(format_path::to_dst);
    return faces;
  }

  /// Zeroes the matrix unit's counters, and waits until the configuration may change. The first
  /// time, it also clears what other software left.
  TILEHAL_INLINE void make_idle() {
    detail::rewind_math(core_);
    core_.drain();
    if (cleared_ == 0)
      detail::clear_leftovers(core_);
    cleared_ = 1;
  }

  /// Sets the selected path up for rows `pitch` bytes apart, or for tiles if `pitch` is 0.
  void begin(std::uint32_t pitch, ckernel::transposition how = ckernel::transposition::none) {
    row_pitch_ = pitch;
    transposition_ = how;
    make_idle();
    detail::set_up(core_, path(), geometry(), pitch != 0);
  }

  TILEHAL_INLINE void begin_rows(std::uint32_t block) {
    begin(row_pitch(path().input, block));
    detail::program_tilize(core_, path());
  }

  /// Pushes the instructions that bring one tile into Dst. If the unpacker writes Dst directly,
  /// this also waits until it has finished.
  void load_tile(std::uint32_t source, std::uint32_t tile) {
    const bool to_dst = path().has(format_path::to_dst);
    const bool turns_in_dst = to_dst && transposition_ == ckernel::transposition::whole;
    detail::read_from(core_, source);
    if (to_dst)
      core_.config.write(chip_type::cfg.unpack_output.datum =
                             masked(detail::first_row_datum + tile * tile_datums));
    core_.await_config();
    if (turns_in_dst)
      detail::lend_banks(core_);
    detail::rewind_z(core_, false, false);
    if (transposition_ == ckernel::transposition::none)
      detail::unpack_tile(core_, path(), faces_per_tile);
    else
      detail::unpack_swapped_faces(core_, path());
    if (path().has(format_path::int8_math))
      detail::offer_zeros(core_);
    if (to_dst) {
      core_.drain();
      detail::end_unpacking_to_dst(core_, path(), geometry());
      if (turns_in_dst)
        detail::transpose_faces_in_dst(core_, path(), tile * dst_tile_rows);
    } else {
      detail::move_to_dst(core_, path(), tile * dst_tile_rows, false);
      detail::rewind_math(core_);
    }
  }

  /// Whether the rows have no gap between them, so that the output address is set only once.
  [[nodiscard]] bool is_one_run(const ckernel::pack_rows_job& job) const {
    return job.row_pitch == job.tiles * job.datums * detail::stride_bytes(path().output);
  }

  void write_rows(const ckernel::pack_rows_job& job) {
    const bool one_run = is_one_run(job);
    for (std::uint32_t row = 0; row < job.rows; ++row) {
      const bool ends_run = !one_run || row + 1 == job.rows;
      if (!one_run || row == 0)
        detail::begin_pack(core_, (job.destination + row * job.row_pitch) / line_bytes);
      push_row(job.first_tile, job.tiles, job.datums, job.row_in_tile(row), ends_run);
      if (ends_run)
        core_.drain();
    }
  }

  /// Packs the first `datums` datums of row `row` of each tile, a face's width at a time.
  void push_row(std::uint32_t first_tile, std::uint32_t tiles, std::uint32_t datums,
                std::uint32_t row, bool ends_run) {
    const std::uint32_t left_row = row / face_height * 2 * face_height + row % face_height;
    std::uint32_t length = 0;
    for (std::uint32_t tile = 0; tile < tiles; ++tile)
      for (std::uint32_t done = 0; done < datums; done += face_width) {
        const std::uint32_t piece = datums - done < face_width ? datums - done : face_width;
        if (piece != length)
          detail::set_pack_length(core_, length = piece);
        detail::pack_from(core_, (first_tile + tile) * dst_tile_rows + left_row +
                                     done / face_width * face_height);
        detail::pack_one_row(core_, ends_run && tile + 1 == tiles && done + piece == datums);
      }
  }

  /// SrcB is zeroed too: a sum reads four of its rows, and only the first is unpacked.
  void fill_banks(ckernel::face_fill fill) {
    constexpr auto bank = chip_type::op.unpacr_nop;
    if (fill == ckernel::face_fill::zero)
      core_.thread.write(bank.action = bank.action.fill_zero);
    else if (fill == ckernel::face_fill::most_negative)
      core_.thread.write(bank.action = bank.action.fill_most_negative);
    core_.thread.write(bank.srcb = true, bank.action = bank.action.fill_zero);
  }

  [[no_unique_address]] port<Bus, chip_type> core_;
  [[no_unique_address]] handle<Bus, decltype(chip_type::l1)> l1_;
  kernel_options options_;
  format_path path_{};
  ckernel::face_fill fill_ = ckernel::face_fill::none;
  ckernel::transposition transposition_ = ckernel::transposition::none;
  std::uint32_t faces_ = 0;
  std::uint32_t face_rows_ = 0;
  std::uint32_t row_pitch_ = 0;
  std::uint32_t cleared_ = 0; ///< a whole word, since a narrow access costs Wormhole a guard
};

template <class Bus, tensix_chip Chip>
engine(Bus&, Chip, kernel_options = {}) -> engine<Bus, Chip{}>;

}
