#pragma once

#include <tilehal/ckernel/detail/watcher.hpp>
#include <tilehal/ckernel/rules/judge.hpp>
#include <tilehal/core/config.hpp>
#include <tilehal/tile/format.hpp>

#include <cstdint>

namespace ckernel::inline TILEHAL_ABI::detail {

/// How the math and the packer share Dst. On a card they are two cores, which meet at the semaphore
/// MATH_PACK. The math's core runs `tile_regs_acquire` and `_commit`, and the packer's runs `_wait`
/// and `_release` (tt-metal, reg_api.h; tt-llk, llk_math_common.h and llk_pack_common.h). So a wait
/// and its packs may be written before the commit, as in the vendor's pooling kernels, but they
/// still run after it.
class dst_rules final : public dst_steps {
public:
  /// Whether Dst holds 32 bits a datum even if the kernel's file does not say so.
  bool accumulates = false;

  explicit dst_rules(judge& shared) : judge_{shared} {}

  void acquire() override {
    if (acquired_)
      judge_.refuse("Dst is still held, from %s. Call %s first. On a card, Dst would fill up and "
                    "the kernel would hang",
                    cited{acquired_}.text, missing());
    acquired_ = judge_.call;
    ++round_;
  }

  void commit() override {
    require_acquired("the packer would be handed a half of Dst that it is still using");
    if (committed_)
      judge_.refuse("%s has handed Dst over already. Commit once for each tile_regs_acquire. On a "
                    "card, the math and the packer would end up on different halves of Dst",
                    cited{committed_}.text);
    committed_ = judge_.call;
  }

  void wait() override {
    require_acquired("the packer would wait for ever");
    waited_ = judge_.call;
  }

  void release() override {
    require_acquired("the packer would clear a half of Dst that is not its own");
    if (!committed_)
      judge_.refuse("no tile_regs_commit has followed %s. Call it after the math. On a card, the "
                    "packer would wait for ever in tile_regs_wait",
                    cited{acquired_}.text);
    require_waited("the packer would clear Dst while the math writes it");
    require_written();
    released_ = judge_.call;
    acquired_ = committed_ = waited_ = written_ = {};
    packed_tiles_ = needed_tiles_ = written_tiles_ = 0;
  }

  void write(std::uint32_t tile) override {
    require_acquired("the math would overwrite tiles that are still being packed");
    if (committed_)
      judge_.refuse("%s has handed Dst to the packer. Do all the math before tile_regs_commit. On "
                    "a card, this tile would land in the other half of Dst, and not be packed",
                    cited{committed_}.text);
    require_room(std::uint64_t{tile} + 1);
    if ((packed_tiles_ >> tile & 1) != 0)
      judge_.refuse("tile %u of Dst is packed by %s. Use another tile, or release Dst first. On a "
                    "card, all packs run after tile_regs_commit, so that one would get this tile",
                    tile, cited{packers_[tile]}.text);
    written_ = judge_.call;
    written_tiles_ |= 1U << tile;
  }

  void write_any() override { written_tiles_ = ~0U; }

  void pack(std::uint64_t first, std::uint64_t count, bool may_be_surplus) override {
    require_acquired("the packer would read a half of Dst that the math has not handed over");
    require_waited("the packer would read Dst before the math has written it");
    require_room(first + count);
    for (std::uint64_t tile = first; tile < first + count; ++tile) {
      packed_tiles_ |= 1U << tile;
      packers_[tile] = judge_.call;
      if (tile == first || !may_be_surplus)
        needed_tiles_ |= 1U << tile;
    }
  }

  /// `tilize_block` and the untilizes make all four steps themselves (tilize.h, untilize.h).
  void borrow(std::uint32_t tiles) override {
    if (acquired_)
      judge_.refuse("it takes Dst by itself, but Dst is still held, from %s. Call %s first. On a "
                    "card, the math and the packer would get out of step, and hang or pack the "
                    "wrong half",
                    cited{acquired_}.text, missing());
    require_room(tiles);
  }

  /// The math of untilize_block makes `block / N` rounds, and the unpacker sends all the tiles.
  void borrow_in_parts(std::uint32_t block, std::uint32_t part) override {
    borrow(part);
    if (block % part != 0)
      judge_.refuse("its block of %s is not a multiple of N, which is %u. Choose an N that divides "
                    "it. On a card, the last tiles would never be packed",
                    counted{block, "tile"}.text, part);
  }

  /// A full init puts both cores back on the first half (_llk_math_pack_sync_init_).
  void restart() const {
    if (committed_ || waited_ || written_)
      judge_.refuse("a full init resets Dst, which is in use since %s. Use the short init, or call "
                    "%s first. On a card, the tiles in Dst would be lost, or the kernel would hang",
                    cited{acquired_}.text, missing());
  }

  /// Notes the format of what is about to enter Dst.
  void receive(tilehal::data_format format) {
    holds_words_ = format == tilehal::data_format::Int32 || format == tilehal::data_format::UInt32;
  }

  /// The `tile_regs_wait` that holds the packer's core until a later commit, if there is one.
  [[nodiscard]] kernel_call pending_wait() const { return committed_ ? kernel_call{} : waited_; }

  /// How many times Dst has been acquired.
  [[nodiscard]] std::uint64_t round() const { return round_; }

  /// An acquire with nothing after it only waits, and so leaves nothing behind.
  void finish() {
    if (!committed_ && !waited_ && !written_)
      return;
    judge_.call = acquired_;
    judge_.refuse("the kernel ends with Dst still held. Call %s. On a card, %s", missing(),
                  committed_ ? "the next kernel to start up could wait for ever for this Dst"
                             : "the packer would never get these tiles");
  }

private:
  static constexpr std::uint32_t most_tiles = 16;

  [[nodiscard]] const char* missing() const {
    if (!committed_)
      return waited_ ? "tile_regs_commit and tile_regs_release"
                     : "tile_regs_commit, tile_regs_wait and tile_regs_release";
    return waited_ ? "tile_regs_release" : "tile_regs_wait and tile_regs_release";
  }

  void require_acquired(const char* on_a_card) const {
    if (acquired_)
      return;
    if (released_)
      judge_.refuse("%s gave Dst back. Call tile_regs_acquire first. On a card, %s",
                    cited{released_}.text, on_a_card);
    judge_.refuse("Dst has not been acquired. Call tile_regs_acquire first. On a card, %s",
                  on_a_card);
  }

  void require_waited(const char* on_a_card) const {
    if (!waited_)
      judge_.refuse("no tile_regs_wait has followed %s. Call it first. On a card, %s",
                    cited{acquired_}.text, on_a_card);
  }

  /// A release clears Dst (_llk_pack_dest_section_done_), so no tile outlasts it. A pack may be
  /// written before the math, and so only the release can tell that the math never came.
  void require_written() {
    for (std::uint32_t tile = 0; tile < most_tiles; ++tile)
      if (((needed_tiles_ & ~written_tiles_) >> tile & 1) != 0) {
        judge_.call = packers_[tile];
        judge_.refuse("it packs tile %u of Dst, which nothing wrote since %s. Write that tile "
                      "first, or pack the one that was written. On a card, it would hold no data",
                      tile, cited{acquired_}.text);
      }
  }

  /// Dst has 16 tiles of 16 bits (DEST_NUM_TILES_FP16 in tt-llk's ckernel_defs.h). The later
  /// pack_untilize.h lists the four sizes. 32-bit integers always take whole words.
  void require_room(std::uint64_t tiles) const {
    const bool wide = accumulates || judge_.call.dst_accumulates || holds_words_;
    const bool whole = judge_.call.dst_full_sync;
    const std::uint32_t room = most_tiles / (whole ? 1 : 2) / (wide ? 2 : 1);
    if (tiles > room)
      judge_.refuse("it needs %llu tiles of Dst, which holds %u with %s and %s-bit datums. Work on "
                    "fewer tiles at a time%s. On a card, the rest would overwrite other tiles",
                    static_cast<unsigned long long>(tiles), room, whole ? "SyncFull" : "SyncHalf",
                    wide ? "32" : "16", whole ? "" : ", or define DST_SYNC_MODE=DstSync::SyncFull");
  }

  judge& judge_;
  kernel_call acquired_;
  kernel_call committed_;
  kernel_call waited_;
  kernel_call written_;
  kernel_call released_;
  kernel_call packers_[most_tiles]; ///< valid for the tiles in `packed_tiles_`
  std::uint32_t packed_tiles_ = 0;  ///< a bit for each
  std::uint32_t needed_tiles_ = 0;  ///< those of them that must hold data
  std::uint32_t written_tiles_ = 0;
  std::uint64_t round_ = 0;
  bool holds_words_ = false;
};

}
