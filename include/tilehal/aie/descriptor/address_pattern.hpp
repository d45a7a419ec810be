#pragma once

#include <tilehal/core/config.hpp>

#include <cstdint>

// The order in which a DMA channel visits memory. Everything here counts 32-bit words, from the
// descriptor's address.
namespace tilehal::inline TILEHAL_ABI::aie::detail {

/// One of AIE1's two loops. Word n of the stream lies at the sum of their `at(n)`.
struct free_loop {
  std::uint32_t increment;
  std::uint32_t wrap;
  std::uint32_t offset;

  [[nodiscard]] constexpr std::uint32_t at(std::uint32_t n) const {
    return offset * (n / increment % wrap);
  }

  /// The largest offset that this loop ever adds.
  [[nodiscard]] TILEHAL_INLINE constexpr std::uint32_t reach() const { return offset * (wrap - 1); }

  /// The largest offset that it adds for words `first..last` of the stream.
  [[nodiscard]] constexpr std::uint32_t reach(std::uint32_t first, std::uint32_t last) const {
    return first / increment / wrap == last / increment / wrap ? at(last) : reach();
  }
};

/// AIE1's address pattern.
struct loop_pair {
  free_loop x;
  free_loop y;

  /// Where word `n` of the stream lies.
  [[nodiscard]] constexpr std::int64_t at(std::uint32_t n) const { return x.at(n) + y.at(n); }

  /// Whether the first `words` words all lie below `end`. The quick test assumes that both loops
  /// reach their largest offset at once; only if that fails is the exact answer worked out.
  [[nodiscard]] TILEHAL_INLINE constexpr bool stays_below(std::uint32_t end,
                                                          std::uint32_t words) const {
    if (x.reach() + y.reach() < end) [[likely]]
      return true;
    return highest(x, y, words) < end;
  }

private:
  /// The highest word that is really visited, found one step of `y` at a time.
  [[gnu::noinline, gnu::cold]] static constexpr std::uint32_t highest(free_loop x, free_loop y,
                                                                      std::uint32_t words) {
    std::uint32_t best = 0;
    for (std::uint32_t first = 0; first < words; first += y.increment) {
      const std::uint32_t end = words - first < y.increment ? words : first + y.increment;
      const std::uint32_t reached = y.at(first) + x.reach(first, end - 1);
      best = reached > best ? reached : best;
    }
    return best;
  }
};

/// One of AIE-ML's nested loops, with the steps of padding on each side.
struct nested_loop {
  std::uint64_t step = 1;
  std::uint64_t wrap = 0; ///< 0 never wraps, so the loops around this one never move
  std::uint64_t before = 0;
  std::uint64_t after = 0;

  /// Returns this loop's position at word `n` of the stream, and replaces `n` by the number of
  /// times that this loop has wrapped, which the next loop out takes as its own `n`.
  constexpr std::uint64_t take_position(std::uint64_t& n) const {
    const std::uint64_t period = before + wrap + after;
    const std::uint64_t position = wrap == 0 ? n : n % period;
    n = wrap == 0 ? 0 : n / period;
    return position;
  }

  /// Whether `position` is in memory, and not padding.
  [[nodiscard]] constexpr bool is_data(std::uint64_t position) const {
    return position >= before && (wrap == 0 || position < before + wrap);
  }
};

/// Up to four nested loops, the innermost first. The last never wraps.
struct loop_nest {
  nested_loop loops[4]{};

  /// What `at` returns for a word of padding, which has no address.
  static constexpr std::int64_t padding = -1;

  /// Where word `n` of the stream lies.
  [[nodiscard]] constexpr std::int64_t at(std::uint64_t n) const {
    std::uint64_t word = 0;
    for (const nested_loop& loop : loops) {
      const std::uint64_t position = loop.take_position(n);
      if (!loop.is_data(position))
        return padding;
      word += loop.step * (position - loop.before);
    }
    return static_cast<std::int64_t>(word);
  }

  /// The highest `at(n)` for n in `0..last`, found without visiting every word. In each loop, the
  /// highest word is either in the step where the stream ends, or the last of the step before.
  [[nodiscard]] constexpr std::int64_t highest(std::uint64_t last) const {
    std::int64_t best = 0;
    std::uint64_t whole_reach = 0;
    for (const nested_loop& loop : loops) {
      const std::uint64_t position = loop.take_position(last);
      const std::uint64_t steps = position - loop.before;
      best = best != padding && loop.is_data(position)
                 ? best + static_cast<std::int64_t>(loop.step * steps)
                 : padding;
      if (position > loop.before) {
        const std::uint64_t whole = loop.wrap != 0 && steps > loop.wrap ? loop.wrap : steps;
        const auto earlier = static_cast<std::int64_t>(loop.step * (whole - 1) + whole_reach);
        best = earlier > best ? earlier : best;
      }
      whole_reach += loop.wrap == 0 ? 0 : loop.step * (loop.wrap - 1);
    }
    return best;
  }

  /// False if some padding can never be sent, because a loop inside it never wraps.
  [[nodiscard]] constexpr bool padding_is_reached() const {
    bool endless = false;
    for (const nested_loop& loop : loops) {
      if (endless && loop.before != 0)
        return false;
      endless = endless || loop.wrap == 0;
      if (endless && loop.after != 0)
        return false;
    }
    return true;
  }
};

}
