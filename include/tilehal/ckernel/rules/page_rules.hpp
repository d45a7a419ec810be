#pragma once

#include <tilehal/ckernel/detail/watcher.hpp>
#include <tilehal/ckernel/rules/dst_rules.hpp>
#include <tilehal/ckernel/rules/judge.hpp>
#include <tilehal/ckernel/rules/page_flow.hpp>
#include <tilehal/core/config.hpp>

#include <cstdint>

namespace ckernel::inline TILEHAL_ABI::detail {

/// Which pages a kernel may touch. On a card, only `cb_wait_front` and `cb_reserve_back` look at a
/// buffer's counters; every other call moves a pointer or uses it (tt-metal, llk_io_unpack.h and
/// llk_io_pack.h). So it does not count how full a buffer happens to be. That holds for a buffer
/// that the kernel fills itself too, since one core packs and another unpacks.
class page_rules final : public page_steps {
public:
  page_rules(judge& shared, const dst_rules& dst) : judge_{shared}, dst_{dst}, flow_{shared} {}

  /// Says that `cb` is the memory of a tensor. Its data and its room are there before the kernel
  /// starts, so the first pass over it needs no wait and no reserve. All but an output `has_data`.
  void declare_shard(std::uint32_t cb, std::uint64_t bytes, bool has_data = true) {
    flow_.declare_shard(cb, has_data);
    buffers_[cb].waited = buffers_[cb].reserved = bytes;
    buffers_[cb].is_shard = true;
  }

  /// Says that input `cb` is exactly as large as its data, as a shard would be.
  void declare_full(std::uint32_t cb) { buffers_[cb].may_be_shard = true; }

  /// Waits do not add up: each counts from the front (cb_api.h).
  void wait(std::uint32_t cb, std::uint32_t pages) override {
    const std::uint64_t bytes = bytes_of(cb, pages);
    record& each = buffers_[cb];
    if (each.skipped_by) {
      judge_.call = each.skipped_by;
      refuse_pop(cb, each.skipped_bytes, 0);
    }
    flow_.wait(cb, bytes);
    each.just_popped = false;
    each.waited_again = each.unpopped_read && bytes <= each.waited;
    each.waited = larger(each.waited, bytes);
    each.front_call = judge_.call;
  }

  void pop(std::uint32_t cb, std::uint32_t pages) override {
    const std::uint64_t bytes = bytes_of(cb, pages);
    record& each = buffers_[cb];
    // The vendor's downsample kernels start by popping their way into a shard, and never wait.
    if (each.may_be_shard && !each.is_shard && !each.front_call) {
      declare_shard(cb, judge_.buffer(cb).size);
      each.skipped_by = bytes != 0 ? judge_.call : kernel_call{};
      each.skipped_bytes = bytes;
    }
    if (bytes > each.waited)
      refuse_pop(cb, bytes, each.waited);
    flow_.pop(cb, bytes);
    each.just_popped = true;
    each.popped_unread = !each.unpopped_read;
    each.waited -= bytes;
    each.front_call = judge_.call;
    each.unpopped_read = {};
    each.waited_again = false;
  }

  void reserve(std::uint32_t cb, std::uint32_t pages) override {
    const std::uint64_t bytes = bytes_of(cb, pages);
    flow_.reserve(cb, bytes);
    buffers_[cb].just_pushed = false;
    buffers_[cb].reserved = larger(buffers_[cb].reserved, bytes);
    buffers_[cb].back_call = judge_.call;
    buffers_[cb].ever_reserved = buffers_[cb].reserved_again = true;
  }

  void push(std::uint32_t cb, std::uint32_t pages) override {
    const std::uint64_t bytes = bytes_of(cb, pages);
    record& each = buffers_[cb];
    // A kernel may announce what lies in a buffer's memory, as convert_to_hwc.cpp does.
    const bool announces = !each.ever_reserved && each.pushed + bytes <= judge_.buffer(cb).size;
    if (bytes > each.reserved && !announces)
      refuse_excess({"pushes", "reserved",
                     each.just_pushed && each.reserved == 0
                         ? "Remove one of the two pushes, or call cb_reserve_back"
                         : "Push no more than that, or call cb_reserve_back",
                     "cb_reserve_back",
                     "the buffer could overflow, and its consumer would read the wrong pages"},
                    cb, bytes, each.reserved, each.back_call);
    if (bytes <= judge_.buffer(cb).size) // the call itself refuses more
      flow_.push(cb, pages, announces);
    each.just_pushed = true;
    each.reserved -= bytes < each.reserved ? bytes : each.reserved;
    each.pushed += bytes;
    each.back_call = judge_.call;
    each.unpushed_write = {};
    if (dst_.pending_wait()) {
      each.held_back = (each.held_in_round == dst_.round() ? each.held_back : 0) + bytes;
      each.held_in_round = dst_.round();
    }
  }

  void read(std::uint32_t cb, byte_range bytes, std::uint64_t spare) override {
    const std::uint64_t end = bytes.end;
    record& each = buffers_[cb];
    if (end > each.waited)
      refuse_excess({"reads", "waited for",
                     each.just_popped && each.popped_unread
                         ? "Move that pop after this call, or call cb_wait_front"
                         : "Call cb_wait_front",
                     "cb_wait_front",
                     "the unpacker could read pages that have not been written yet"},
                    cb, end, each.waited, each.front_call);
    if (const kernel_call wait = dst_.pending_wait();
        wait && each.held_in_round == dst_.round() &&
        end + each.held_back > judge_.buffer(cb).filled)
      judge_.refuse("it reads pages of buffer %u that were pushed after %s. Commit and release Dst "
                    "first. On a card, that push waits for this math, and the kernel would hang",
                    cb, cited{wait}.text);
    const std::uint64_t there = larger(end, judge_.buffer(cb).filled);
    flow_.read(cb, {bytes.first, end + spare < there ? end + spare : there}, each.waited);
    each.unpopped_read = judge_.call;
    each.ever_read = true;
  }

  void write(std::uint32_t cb, byte_range bytes) override {
    const std::uint64_t end = bytes.end;
    record& each = buffers_[cb];
    if (end > each.reserved && each.unpushed_write && each.reserved_again &&
        bytes.first == each.written_end && end - bytes.first <= each.reserved)
      judge_.refuse("it writes behind what %s wrote to buffer %u, which was never pushed. Call "
                    "cb_push_back before the next cb_reserve_back, as reserves do not add up. On a "
                    "card, the consumer would wait for ever",
                    cited{each.unpushed_write}.text, cb);
    if (end > each.reserved)
      refuse_excess({"writes", "reserved", "Call cb_reserve_back", "cb_reserve_back",
                     "the packer could overwrite pages that have not been read yet"},
                    cb, end, each.reserved, each.back_call);
    if (each.unpushed_write && each.reserved_again && end == each.written_end)
      judge_.refuse("it overwrites what %s wrote to buffer %u, which was never pushed. Call "
                    "cb_push_back before the next cb_reserve_back. On a card, those pages would be "
                    "lost, and their consumer would wait for ever",
                    cited{each.unpushed_write}.text, cb);
    flow_.write(cb, bytes);
    // What a shard held beyond its pushed pages is being replaced, and so must be waited for.
    if (const std::uint64_t filled = judge_.buffer(cb).filled; each.waited > filled)
      each.waited = filled;
    each.unpushed_write = judge_.call;
    each.written_end = end;
    each.reserved_again = false;
  }

  void fit_block(std::uint32_t cb, std::uint32_t block, std::uint32_t tiles) override {
    if (block > tiles)
      judge_.refuse("buffer %u holds %s, but the block needs %u. Give it more pages, or work on "
                    "fewer tiles at a time. On a card, the wait for the block would never end",
                    cb, counted{tiles, "tile"}.text, block);
  }

  void connect(std::uint32_t icb, std::uint32_t ocb) override {
    if (icb == ocb)
      judge_.refuse("its input and its output are both buffer %u. Name two different buffers", icb);
  }

  /// llk_unpack_A and get_output_tile_address find each tile one fifo_page_size after the last.
  void step_by_tiles(std::uint32_t cb, std::uint64_t end) override {
    const circular_buffer& buffer = judge_.buffer(cb);
    if (end > buffer.tile_step && buffer.page_bytes != buffer.tile_step)
      judge_.refuse(
          "it goes past the first tile of buffer %u, whose pages have %u bytes. Make each "
          "page one tile, of %u bytes. On a card, tiles are a page apart, whatever their "
          "size",
          cb, buffer.page_bytes, buffer.tile_bytes);
  }

  /// A reader may write the scalers, and then signal through a buffer that holds no data. The
  /// vendor's pool_2d_multi_core_large_kernel.cpp waits for that buffer, and not for them.
  void use_scaler(std::uint32_t icb0, std::uint32_t scaler) override {
    const std::uint64_t filled = judge_.buffer(scaler).filled;
    for (std::uint32_t cb = 0; cb < buffer_count && !buffers_[scaler].front_call; ++cb)
      if (cb != icb0 && buffers_[cb].front_call && !buffers_[cb].ever_read)
        buffers_[scaler].waited = filled;
  }

  /// Judges output `cb` once the kernel has ended.
  void finish_output(std::uint32_t cb) {
    flow_.finish_output(cb);
    if (!buffers_[cb].unpushed_write || buffers_[cb].is_shard)
      return;
    judge_.call = buffers_[cb].unpushed_write;
    judge_.refuse("what it wrote to buffer %u is never pushed. Call cb_push_back after it. On a "
                  "card, the writer would wait for ever",
                  cb);
  }

  /// Judges a buffer that the kernel reads, once it has ended with `pages_left` pages unpopped. It
  /// need not pop its last pages, or a constant, if no other data is kept waiting behind them.
  void finish_input(std::uint32_t cb, std::uint64_t pages_left) {
    flow_.finish_input(cb, pages_left);
    const record& each = buffers_[cb];
    const std::uint64_t left = pages_left * judge_.buffer(cb).page_bytes;
    const bool blocks = left > judge_.buffer(cb).size;
    if (!each.unpopped_read || !(blocks || (each.waited_again && left > each.waited)))
      return;
    judge_.call = each.unpopped_read;
    judge_.refuse("what it read from buffer %u is never popped. Call cb_pop_front after it. On a "
                  "card, %s",
                  cb,
                  blocks ? "the reader would wait for ever to send the rest"
                         : "each wait would find the same pages, and the rest would never be read");
  }

private:
  /// All sizes are in bytes.
  struct record {
    std::uint64_t waited = 0;
    std::uint64_t reserved = 0;
    std::uint64_t pushed = 0;        ///< by the kernel, in all
    std::uint64_t held_back = 0;     ///< pushed behind a `tile_regs_wait` that has no commit yet
    std::uint64_t held_in_round = 0; ///< of Dst
    std::uint64_t skipped_bytes = 0;
    std::uint64_t written_end = 0; ///< of the last write
    kernel_call front_call;        ///< the last wait or pop
    kernel_call back_call;         ///< the last reserve or push
    kernel_call skipped_by;        ///< the pop for which the buffer was taken to be a shard
    kernel_call unpopped_read;
    kernel_call unpushed_write;
    bool is_shard = false;
    bool may_be_shard = false;
    bool ever_read = false;
    bool ever_reserved = false;
    bool just_popped = false;    ///< `front_call` is a pop
    bool popped_unread = false;  ///< nothing was read before the last pop
    bool just_pushed = false;    ///< `back_call` is a push
    bool waited_again = false;   ///< for pages that were read and not popped
    bool reserved_again = false; ///< since the last write
  };

  struct wording {
    const char* does;
    const char* state;
    const char* cure;    ///< ends with the name of `missing`
    const char* missing; ///< the call that would allow it
    const char* on_a_card;
  };

  static std::uint64_t larger(std::uint64_t a, std::uint64_t b) { return a > b ? a : b; }

  [[nodiscard]] std::uint64_t bytes_of(std::uint32_t cb, std::uint32_t pages) const {
    return std::uint64_t{pages} * judge_.buffer(cb).page_bytes;
  }

  [[noreturn]] void refuse_pop(std::uint32_t cb, std::uint64_t bytes, std::uint64_t waited) const {
    const record& each = buffers_[cb];
    refuse_excess({"pops", "waited for",
                   each.just_popped && waited == 0
                       ? "Remove one of the two pops, or call cb_wait_front"
                       : "Pop no more than that, or call cb_wait_front",
                   "cb_wait_front",
                   "the pop could overtake the producer, and later waits would then not wait"},
                  cb, bytes, waited, each.skipped_by ? kernel_call{} : each.front_call);
  }

  [[noreturn]] void refuse_excess(const wording& words, std::uint32_t cb, std::uint64_t bytes,
                                  std::uint64_t allowed, const kernel_call& earlier) const {
    const auto pages = static_cast<unsigned long long>(judge_.pages_in(cb, bytes));
    if (earlier)
      judge_.refuse(
          "it %s the first %s of buffer %u, but %s left %llu %s. %s(%u, %llu) first. On a "
          "card, %s",
          words.does, counted{pages, "page"}.text, cb, cited{earlier}.text,
          static_cast<unsigned long long>(allowed / judge_.buffer(cb).page_bytes), words.state,
          words.cure, cb, pages, words.on_a_card);
    judge_.refuse(
        "it %s the first %s of buffer %u, but none was %s. Call %s(%u, %llu) first. On a "
        "card, %s. If the buffer is a tensor's own memory, declare it with .sharded = true",
        words.does, counted{pages, "page"}.text, cb, words.state, words.missing, cb, pages,
        words.on_a_card);
  }

  judge& judge_;
  const dst_rules& dst_;
  page_flow flow_;
  record buffers_[buffer_count];
};

}
