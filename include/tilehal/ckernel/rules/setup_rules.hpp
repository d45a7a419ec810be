#pragma once

#include <tilehal/ckernel/detail/watcher.hpp>
#include <tilehal/ckernel/rules/dst_rules.hpp>
#include <tilehal/ckernel/rules/judge.hpp>
#include <tilehal/core/config.hpp>
#include <tilehal/tile/format.hpp>

#include <cstdint>
#include <cstring>

namespace ckernel::inline TILEHAL_ABI::detail {

/// What the vendor's inits leave in the hardware, and what each operation needs of it. A call fails
/// where it would use a wrong setting, so inits may come in any order that ends in the right one.
/// A kernel is meant for both chips, and so a fault on either is a fault. The functions that are
/// cited are tt-llk's, as tt-metal 0.59.0 ships it. Those of tt-llk 36b092e set the same words.
class setup_rules final : public setup_steps {
public:
  setup_rules(judge& shared, dst_rules& dst) : judge_{shared}, dst_{dst} {}

  /// configure_unpack_AB writes the unpacker's whole configuration, which ends every mode. Of the
  /// programs, only that of a plain copy works without one.
  void start_up(std::uint32_t icb0, std::uint32_t icb1, std::uint32_t ocb) override {
    dst_.restart();
    started_ = true;
    set_format(format_user::srca, icb0);
    set_format(format_user::srcb, icb1);
    set_format(format_user::packer, ocb);
    for (kernel_call& mode : modes_)
      mode = {};
    if (routine_ != routine::copy || !unpacker_.by)
      unpacker_ = {judge_.call, false};
    uninit_rows();
  }

  /// compute_kernel_hw_startup.h: its stores need idle units, so it is undefined after any work.
  void require_fresh() override {
    if (first_work_)
      judge_.refuse("it comes after %s. Call it once, at the kernel's start, and change formats "
                    "with reconfig_data_format. On a card, it would race with the work before it",
                    cited{first_work_}.text);
  }

  void set_format(format_user unit, std::uint32_t cb) override {
    format_setting& setting = formats_[static_cast<unsigned>(unit)];
    setting = {.by = judge_.call, .known = judge_.has_buffer(cb)};
    if (setting.known)
      setting.format = judge_.buffer(cb).format;
  }

  /// should_reconfigure_cbs compares the two buffers, and never asks the hardware.
  void change_format(format_user unit, std::uint32_t old_cb, std::uint32_t new_cb) override {
    if (!judge_.has_buffer(old_cb) || !judge_.has_buffer(new_cb) ||
        format_of(old_cb) != format_of(new_cb))
      set_format(unit, new_cb);
    else
      formats_[static_cast<unsigned>(unit)].skipped_by = judge_.call;
  }

  /// Each init replaces the unpacker's program, its MOP. It leaves the modes of other inits on.
  void init(routine which, std::uint32_t icb, std::uint32_t block) override {
    routine_ = which;
    unpacker_ = {judge_.call, true};
    block_ = block;
    init_format_ = format_of(icb);
    if (which >= routine::tilize)
      mode_of(which) = judge_.call;
    if (which == routine::tilize)
      mode_of(routine::pool) = {}; // both set the same words
    if (which != routine::pool)
      pool_math_ = {judge_.call, false};
    if (which == routine::tilize || which == routine::fast_tilize)
      set_packer(packing::tilized);
  }

  void init_pool_math() override { pool_math_ = {judge_.call, true}; }

  /// An uninit ends a mode, and leaves the program. llk_unpack_tilize_uninit also ends a pool's
  /// mode, and on Blackhole it puts the packer back to plain tiles.
  void uninit(routine which) override {
    mode_of(which) = {};
    if (which == routine::tilize)
      mode_of(routine::pool) = {};
    // It also resets words that a newer init has set, unless that is a plain copy's.
    if (routine_ >= routine::tilize ||
        (routine_ == routine::transpose && which != routine::untilize))
      unpacker_ = {judge_.call, false};
    if (which == routine::tilize || which == routine::fast_tilize)
      set_packer(packing::tiles);
  }

  void init_rows(const row_shape& shape) override {
    rows_by_ = judge_.call;
    rows_ = shape;
    set_packer(packing::rows);
  }

  void uninit_rows() override {
    rows_by_ = {};
    set_packer(packing::tiles);
  }

  void unpack(routine which, std::uint32_t icb, std::uint32_t block) override {
    require_started();
    require_no_pool_left();
    for (const routine other :
         {routine::tilize, routine::fast_tilize, routine::untilize, routine::pool})
      if (other != which && mode_of(other))
        judge_.refuse("the unpacker is still in the mode of %s. Call %s, and then %s. On a card, "
                      "it would gather the datums from the wrong addresses",
                      cited{mode_of(other)}.text, uninit_of(other), own_init());
    if (!unpacker_.ready || routine_ != which)
      judge_.refuse("no init for it has followed %s. Call %s first. On a card, the unpacker would "
                    "run another operation's program, and hang or scramble the tile",
                    cited{unpacker_.by}.text, own_init());
    require_format(format_user::srca, icb);
    if (which >= routine::tilize && which != routine::pool)
      require_strides(icb, block);
    if (which == routine::pool) {
      pool_block_ = judge_.call;
      pool_tiles_ = block;
    }
    if (!first_work_)
      first_work_ = judge_.call;
    dst_.receive(format_of(icb));
  }

  void unpack_scaler(std::uint32_t icb) override { require_format(format_user::srcb, icb); }

  void pool_math(bool all) override {
    require_started();
    if (!all && !pool_math_.ready)
      judge_.refuse("the math is not set up to reduce%s%s. Call tilizeA_B_reduce_init first. On a "
                    "card, it would step through the wrong rows",
                    pool_math_.by ? " since " : "", pool_math_.by ? cited{pool_math_.by}.text : "");
    pool_tiles_ = all || pool_tiles_ == 0 ? 0 : pool_tiles_ - 1;
  }

  /// On Wormhole a tilize's init leaves the packer alone, so a pack-untilize outlasts it. On
  /// Blackhole that init gives the packer a program of its own (tilize.h).
  void pack_tiles(std::uint32_t ocb, bool tilizing) override {
    require_started();
    if (rows_by_)
      judge_.refuse("the packer still writes rows, for %s. Call pack_untilize_uninit before the "
                    "next operation's init. On a card, the tile would come out scrambled",
                    cited{rows_by_}.text);
    if (tilizing)
      require_packer(packing::tilized, own_init());
    else
      require_packer(packing::tiles, uninit_of(mode_of(routine::fast_tilize) ? routine::fast_tilize
                                                                             : routine::tilize));
    require_format(format_user::packer, ocb);
  }

  /// _llk_pack_untilize_init_ builds the shape into the packer's program. A single row may be
  /// narrower, as in the vendor's pools: its datums come first, and the surplus lies beyond them.
  void pack_rows(std::uint32_t ocb, const row_shape& shape, std::uint32_t rounds) override {
    require_started();
    require_packer(packing::rows, own_init());
    const bool part_of_one_row = rounds == 1 && shape.face_rows == 1 && rows_.face_rows == 1 &&
                                 shape.faces <= 2 && shape.faces <= rows_.faces &&
                                 shape.tiles <= rows_.tiles && shape.datums == rows_.datums;
    if (shape != rows_ && !part_of_one_row)
      judge_.refuse("it packs %u of %u tiles, with %u datums a row and %u faces of %u rows, but %s "
                    "has %u of %u, %u datums and %u faces of %u rows. Give both the same. On a "
                    "card, the packer would keep to the init's shape, and misplace the rows",
                    shape.tiles, shape.row_tiles, shape.datums, shape.faces, shape.face_rows,
                    cited{rows_by_}.text, rows_.tiles, rows_.row_tiles, rows_.datums, rows_.faces,
                    rows_.face_rows);
    require_format(format_user::packer, ocb);
  }

  /// Judges what is left once the kernel has ended.
  void finish() {
    if (pool_tiles_ != 0)
      judge_.call = pool_block_;
    require_no_pool_left();
  }

private:
  enum class packing : std::uint8_t { tiles, tilized, rows };

  /// A unit's program, and the last call that made or spoiled it.
  struct program {
    kernel_call by;
    bool ready = false;
  };

  struct format_setting {
    kernel_call by;
    kernel_call skipped_by = {}; ///< a later call that changed nothing
    bool known = false;
    tilehal::data_format format = {};
  };

  /// The init of the call that is being judged. A short one is named where there is one, since a
  /// full init would undo the other inits in force.
  [[nodiscard]] const char* own_init() const {
    constexpr const char* inits[][2] = {
        {"copy_tile", "copy_tile_init"},
        {"transpose_wh_tile", "transpose_wh_init_short"},
        {"transpose_tile", "transpose_init"},
        {"tilize_block", "tilize_init_short (tilize_init under api/compute/)"},
        {"fast_tilize_block", "fast_tilize_init"},
        {"untilize_block", "untilize_init_short (untilize_init under api/compute/)"},
        {"pack_untilize_block", "pack_untilize_init_short (pack_untilize_init under api/compute/)"},
        {"pack_untilize_dst", "pack_untilize_dst_init_short"},
        {"pack_untilize_dest", "pack_untilize_dest_init"},
        {"unpack_tilizeA_B_block", "tilizeA_B_reduce_init"}};
    for (const auto& [call, its_init] : inits)
      if (std::strcmp(call, judge_.call.name) == 0)
        return its_init;
    return "the helper with InitOnly or InitAndUninit";
  }

  static const char* uninit_of(routine which) {
    switch (which) {
      case routine::fast_tilize: return "fast_tilize_uninit";
      case routine::untilize: return "untilize_uninit";
      case routine::pool: return "tilize_uninit or unpack_tilizeA_B_uninit";
      default: return "tilize_uninit";
    }
  }

  kernel_call& mode_of(routine which) { return modes_[static_cast<unsigned>(which)]; }

  [[nodiscard]] tilehal::data_format format_of(std::uint32_t cb) const {
    return judge_.buffer(cb).format;
  }

  void set_packer(packing how) {
    packing_ = how;
    packer_by_ = judge_.call;
  }

  /// Only a full init calls the three hw_configure functions, and sets up the semaphore of Dst.
  void require_started() const {
    if (!started_)
      judge_.refuse("nothing has started the hardware up%s%s%s. Begin the kernel with "
                    "compute_kernel_hw_startup, or with a full init such as unary_op_init_common. "
                    "On a card, it would run with the last kernel's settings, and hang or give "
                    "garbage",
                    unpacker_.by ? ", and " : "", unpacker_.by ? cited{unpacker_.by}.text : "",
                    unpacker_.by ? " is only a short init" : "");
  }

  /// The unpacker hands each face over, and only the math gives its bank back.
  void require_no_pool_left() const {
    if (pool_tiles_ != 0)
      judge_.refuse("the math never took %u of the tiles from %s. Call reduce_tile_math for each. "
                    "On a card, the unpacker would wait for ever, or later math would get them",
                    pool_tiles_, cited{pool_block_}.text);
  }

  void require_packer(packing wanted, const char* cure) const {
    if (packing_ != wanted)
      judge_.refuse("%s left the packer with another program. Call %s after it. On a card, the "
                    "datums would be written in the wrong order",
                    cited{packer_by_}.text, cure);
  }

  /// An operation takes only addresses from its buffers (llk_unpack_A, llk_pack).
  void require_format(format_user unit, std::uint32_t cb) const {
    constexpr const char* cures[] = {"reconfig_data_format_srca", "reconfig_data_format_srcb",
                                     "pack_reconfig_data_format"};
    const format_setting& setting = formats_[static_cast<unsigned>(unit)];
    if (setting.known && setting.format == format_of(cb))
      return;
    const kernel_call& skipped = setting.skipped_by;
    judge_.refuse("buffer %u holds %s, but %s set the %s to %s%s%s%s. Call %s(%u) first. On a "
                  "card, the bytes would be taken for that other format",
                  cb, tilehal::format_name(format_of(cb)), cited{setting.by}.text,
                  unit == format_user::packer ? "packer" : "unpacker",
                  setting.known ? tilehal::format_name(setting.format) : "an undeclared buffer's",
                  skipped ? ", and " : "", skipped ? cited{skipped}.text : "",
                  skipped ? " did nothing, as its old buffer has the new format" : "",
                  cures[static_cast<unsigned>(unit)], cb);
  }

  /// _llk_unpack_tilize_init_ fixes the pitch of the rows, and _llk_unpack_untilize_init_ the size
  /// of a tile. A change of format changes neither.
  void require_strides(std::uint32_t icb, std::uint32_t block) const {
    if (block != block_)
      judge_.refuse("its block is %u tiles, but that of %s is %u. Init again for each width. On a "
                    "card, the rows would be read at the init's pitch",
                    block, cited{unpacker_.by}.text, block_);
    if (tilehal::tile_bytes(format_of(icb)) != tilehal::tile_bytes(init_format_))
      judge_.refuse("buffer %u holds %s, but %s worked its strides out for %s. Init again after "
                    "the change of format. On a card, the rows would be read at the old strides",
                    icb, tilehal::format_name(format_of(icb)), cited{unpacker_.by}.text,
                    tilehal::format_name(init_format_));
  }

  judge& judge_;
  dst_rules& dst_;
  bool started_ = false;
  kernel_call first_work_;
  format_setting formats_[3];

  program unpacker_;
  routine routine_ = routine::copy;
  std::uint32_t block_ = 0;
  tilehal::data_format init_format_ = {};
  kernel_call modes_[6]; ///< for each routine, the init whose mode is still on

  program pool_math_;
  kernel_call pool_block_;
  std::uint32_t pool_tiles_ = 0; ///< of that block, which still lack their math

  packing packing_ = packing::tiles;
  kernel_call packer_by_;
  kernel_call rows_by_; ///< the pack-untilize init that no uninit has followed
  row_shape rows_ = {};
};

}
