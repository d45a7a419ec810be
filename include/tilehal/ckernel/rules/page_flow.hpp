#pragma once

#include <tilehal/ckernel/detail/watcher.hpp>
#include <tilehal/ckernel/rules/judge.hpp>
#include <tilehal/core/config.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace ckernel::inline TILEHAL_ABI::detail {

/// Whether a kernel's pushes match what it wrote, and its pops what it read. On a card, a push or a
/// pop moves a pointer by the count that it is given, and a push sends the packer back to the first
/// free page (tt-metal, llk_push_tiles and llk_pop_tiles). Pushes and pops may come in parts, so a
/// short one is blamed only once it has done harm.
class page_flow {
public:
  explicit page_flow(judge& shared) : judge_{shared} {}

  /// Says that `cb` is the memory of a tensor, which `has_data` unless it is an output.
  void declare_shard(std::uint32_t cb, bool has_data) {
    backs_[cb].is_shard = true;
    backs_[cb].has_data = has_data;
  }

  void wait(std::uint32_t cb, std::uint64_t bytes) {
    if (bytes > judge_.buffer(cb).filled && left_behind(cb) != 0)
      refuse_push(cb, cited{judge_.call}.text, "then waits for the rest");
  }

  void reserve(std::uint32_t cb, std::uint64_t bytes) {
    const circular_buffer& buffer = judge_.buffer(cb);
    if (bytes > buffer.room() && bytes <= buffer.size && fronts_[cb].pop)
      refuse_pop(cb, "the buffer would fill up, and the kernel would hang");
  }

  void write(std::uint32_t cb, byte_range bytes) {
    const circular_buffer& buffer = judge_.buffer(cb);
    back& each = backs_[cb];
    const auto end = static_cast<std::size_t>(judge_.pages_in(cb, bytes.end));
    if (each.pages.size() < end)
      each.pages.resize(end);
    for (auto page = static_cast<std::size_t>(bytes.first / buffer.page_bytes); page < end;
         ++page) {
      // The vendor's sharded transpose_wh_rm.cpp drops a tile's padding by writing over it.
      if (each.pages[page].left_behind && !(each.is_shard && holds_rows(buffer)))
        refuse_push(cb, cited{judge_.call}.text, "then overwrites the rest");
      each.pages[page] = {judge_.call};
    }
    each.ever_written = true;
    require_no_wrap(cb, buffer.filled, bytes, each.push);
  }

  /// With `announces`, the kernel says that the pages were there before it started.
  void push(std::uint32_t cb, std::uint32_t pages, bool announces) {
    back& each = backs_[cb];
    if (pages == 0)
      return;
    const bool signals = judge_.buffer(cb).page_bytes <= most_signal_bytes;
    if (each.pages.size() < pages)
      each.pages.resize(pages);
    if (!each.has_data && (each.ever_written || !(announces || signals)))
      for (std::uint32_t page = 0; page < pages; ++page)
        if (!each.pages[page].writer)
          judge_.refuse("it pushes %s of buffer %u, but nothing wrote page %u, counting from 0. "
                        "Pack to each page before its push, or push fewer. On a card, the consumer "
                        "would get whatever that page held before",
                        counted{pages, "page"}.text, cb, page);
    each.pages.erase(each.pages.begin(), each.pages.begin() + static_cast<std::ptrdiff_t>(pages));
    for (free_page& page : each.pages)
      page.left_behind = static_cast<bool>(page.writer);
    each.push = judge_.call;
    each.pushed_pages = pages;
  }

  /// Of `bytes`, the kernel has waited for those before `waited`.
  void read(std::uint32_t cb, byte_range bytes, std::uint64_t waited) {
    front& each = fronts_[cb];
    each.read_twice = each.read_twice || bytes.first < each.kept;
    if (const std::uint64_t end = bytes.end < waited ? bytes.end : waited; end >= each.read_end) {
      each.read_end = end;
      each.last_reader = judge_.call;
    }
    if (each.pop && wraps(cb, 0, bytes))
      refuse_pop(cb, "the next block would start too early, and run past the buffer's end");
    require_no_wrap(cb, 0, bytes, each.last_pop);
  }

  void pop(std::uint32_t cb, std::uint64_t bytes) {
    front& each = fronts_[cb];
    const bool is_short = bytes != 0 && bytes < each.read_end;
    if (!each.read_twice) {
      each.pop = is_short ? judge_.call : kernel_call{};
      each.reader = each.last_reader;
      each.popped_bytes = bytes;
      each.read_bytes = each.read_end;
    }
    each.read_end -= bytes < each.read_end ? bytes : each.read_end;
    each.kept = each.pop ? each.read_end : 0;
    each.last_pop = judge_.call;
  }

  /// A shard needs no push, and the last rows of a tile may be padding.
  void finish_output(std::uint32_t cb) {
    if (left_behind(cb) != 0 && !backs_[cb].is_shard && !holds_rows(judge_.buffer(cb)))
      refuse_push(cb, "The kernel", "ends without pushing the rest");
  }

  /// A window that slides over the data reads pages twice too, but it reaches the last of them.
  void finish_input(std::uint32_t cb, std::uint64_t pages_left) {
    if (fronts_[cb].read_twice && pages_left > judge_.pages_in(cb, fronts_[cb].read_end))
      refuse_pop(cb, "the same pages would be read again, and the last ones never");
  }

private:
  /// A buffer with such small pages, which nothing ever writes, is taken for a signal.
  static constexpr std::uint32_t most_signal_bytes = 32;

  struct free_page {
    kernel_call writer;
    bool left_behind = false; ///< a push has come since it was written
  };

  struct back {
    std::vector<free_page> pages; ///< from the first free one on
    kernel_call push;             ///< the last
    std::uint32_t pushed_pages = 0;
    bool is_shard = false;
    bool has_data = false;
    bool ever_written = false;
  };

  struct front {
    std::uint64_t read_end = 0; ///< how far past the front the kernel has read
    std::uint64_t kept = 0;     ///< how much of that it had read before the last pop
    kernel_call last_reader;    ///< the call that read furthest
    kernel_call last_pop;
    kernel_call pop; ///< one that took only `popped_bytes` of the `read_bytes` of `reader`
    kernel_call reader;
    std::uint64_t popped_bytes = 0;
    std::uint64_t read_bytes = 0;
    bool read_twice = false; ///< what `pop` left was read again
  };

  static bool holds_rows(const circular_buffer& buffer) {
    return buffer.page_bytes < buffer.tile_bytes;
  }

  [[nodiscard]] std::uint32_t left_behind(std::uint32_t cb) const {
    std::uint32_t count = 0;
    for (const free_page& page : backs_[cb].pages)
      count += page.left_behind ? 1U : 0U;
    return count;
  }

  /// Whether `bytes`, counted from `skip` past the front, run over the end of the ring.
  [[nodiscard]] bool wraps(std::uint32_t cb, std::uint32_t skip, byte_range bytes) const {
    const circular_buffer& buffer = judge_.buffer(cb);
    return (buffer.front + skip + bytes.first) % buffer.size + bytes.end - bytes.first >
           buffer.size;
  }

  void require_no_wrap(std::uint32_t cb, std::uint32_t skip, byte_range bytes,
                       const kernel_call& mover) const {
    const circular_buffer& buffer = judge_.buffer(cb);
    if (mover && wraps(cb, skip, bytes))
      judge_.refuse("its %s would run past the end of buffer %u, which has %s: %s left it at page "
                    "%u. Push and pop whole blocks, and make the buffer a whole number of them. On "
                    "a card, the call would go on into the memory behind the buffer",
                    counted{judge_.pages_in(cb, bytes.end), "page"}.text, cb,
                    counted{buffer.size / buffer.page_bytes, "page"}.text, cited{mover}.text,
                    buffer.after_front(skip) / buffer.page_bytes);
  }

  /// Blames the last push. `who` and `does` make a sentence about the pages that it left.
  [[noreturn]] void refuse_push(std::uint32_t cb, const char* who, const char* does) {
    const back& each = backs_[cb];
    kernel_call writer;
    for (const free_page& page : each.pages)
      writer = page.left_behind ? page.writer : writer;
    judge_.call = each.push;
    judge_.refuse("it pushes %s of buffer %u, and leaves %u that %s wrote. %s %s. Push every page "
                  "that is written. On a card, the consumer would wait for ever for them",
                  counted{each.pushed_pages, "page"}.text, cb, left_behind(cb), cited{writer}.text,
                  who, does);
  }

  [[noreturn]] void refuse_pop(std::uint32_t cb, const char* on_a_card) {
    const front& each = fronts_[cb];
    judge_.call = each.pop;
    judge_.refuse("it pops %s of buffer %u, but %s read %llu. Pop every page that is read. On a "
                  "card, %s",
                  counted{judge_.pages_in(cb, each.popped_bytes), "page"}.text, cb,
                  cited{each.reader}.text,
                  static_cast<unsigned long long>(judge_.pages_in(cb, each.read_bytes)), on_a_card);
  }

  judge& judge_;
  back backs_[buffer_count];
  front fronts_[buffer_count];
};

}
