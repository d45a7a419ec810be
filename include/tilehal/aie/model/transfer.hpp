#pragma once

#include <tilehal/aie/model/bits.hpp>

#include <cstdint>

// Buffer descriptors as a DMA channel understands them. Addresses count 32-bit words.
namespace tilehal::inline TILEHAL_ABI::aie::model::detail {

/// One counter of the address generator. It moves on after `increment` words of the stream, and
/// starts again after `wrap` moves, or never if that is 0. Padding adds moves at each end.
struct dimension {
  std::uint64_t increment = 1;
  std::uint32_t wrap = 0;
  std::uint32_t step = 0;
  std::uint32_t zeros_before = 0, zeros_after = 0;
};

/// An acquire or release. On AIE1, `value` is the lock's bit, or `any_value`.
struct lock_use {
  bool enabled = false;
  unsigned id = 0;
  int value = 0;
};
inline constexpr int any_value = -1;

/// What `transfer::address` gives for a word of zero padding.
inline constexpr std::uint64_t padding = UINT64_MAX;

struct transfer {
  bool valid = false;
  const char* unmodelled = nullptr; ///< a mode that it asks for and the model lacks
  std::uint64_t base = 0;
  std::uint32_t length = 0; ///< in words of the stream, padding included
  dimension dimensions[4]{};
  unsigned rank = 0;
  lock_use acquire{}, release{};
  bool use_next = false;
  unsigned next = 0;

  /// The address of word `n` of the stream.
  [[nodiscard]] constexpr std::uint64_t address(std::uint32_t n) const {
    std::uint64_t sum = base;
    for (const dimension* d = dimensions; d != dimensions + rank; ++d) {
      std::uint64_t moves = n / d->increment;
      if (d->wrap != 0) {
        moves = moves % (d->zeros_before + d->wrap + d->zeros_after) - d->zeros_before;
        if (moves >= d->wrap)
          return padding;
      }
      sum += moves * d->step;
    }
    return sum;
  }
};

/// AIE1: two independent counters, X and Y. AMD's examples all have X_Increment 1 and Y_Increment
/// equal to X_Wrap; for other values the formula is inferred from the field descriptions.
constexpr transfer load_aie1(const std::uint32_t* word) {
  const std::uint32_t a = word[0], control = word[6];
  const auto counter = [](std::uint32_t w) {
    return dimension{bits(w, 31, 24) + 1, bits(w, 23, 16) + 1, bits(w, 12, 0)};
  };
  const auto lock = [a](unsigned use_value) {
    return lock_use{bit(a, use_value + 2), bits(a, 25, 22),
                    bit(a, use_value) ? int{bit(a, use_value + 1)} : any_value};
  };
  return {.valid = bit(control, 31),
          .unmodelled = bit(control, 30)             ? "A/B mode"
                        : bits(control, 29, 28) != 0 ? "FIFO mode"
                        : bit(control, 27)           ? "a packet header"
                        : bit(control, 26)           ? "interleaving"
                                                     : nullptr,
          .base = bits(a, 12, 0),
          .length = bits(control, 12, 0) + 1,
          .dimensions = {counter(word[2]), counter(word[3])},
          .rank = 2,
          .acquire = lock(16),
          .release = lock(19),
          .use_next = bit(control, 17),
          .next = bits(control, 16, 13)};
}

/// AIE-ML's counters are nested: each moves when the one inside it wraps (AM025). This sets their
/// increments to match, and drops those outside a counter that never wraps.
constexpr void nest(transfer& loaded) {
  for (unsigned d = 0; d + 1 < loaded.rank; ++d) {
    const dimension& inner = loaded.dimensions[d];
    const std::uint32_t zeros = inner.zeros_before + inner.zeros_after;
    if (inner.wrap == 0 && zeros != 0)
      loaded.unmodelled = "padding of a dimension that never wraps";
    if (inner.wrap == 0)
      loaded.rank = d + 1;
    else
      loaded.dimensions[d + 1].increment = inner.increment * (inner.wrap + zeros);
  }
}

/// Gives the offset of this iteration, and moves Iteration_Current in `word` on to the next.
constexpr std::uint32_t iterate(std::uint32_t& word, unsigned step_bits) {
  const unsigned at = step_bits + 6;
  const std::uint32_t current = bits(word, at + 5, at);
  const std::uint32_t next = current == bits(word, at - 1, step_bits) ? 0 : (current + 1) % 64;
  word ^= (current ^ next) << at;
  return current * (bits(word, step_bits - 1, 0) + 1);
}

/// Completes `loaded` from a descriptor's last word, which is the same in compute tiles and shims.
constexpr transfer with_last_word(transfer loaded, std::uint32_t last) {
  loaded.valid = bit(last, 25);
  loaded.acquire = {bit(last, 12), bits(last, 3, 0), signed7(last, 5)};
  loaded.release = {signed7(last, 18) != 0, bits(last, 16, 13), signed7(last, 18)};
  loaded.use_next = bit(last, 26);
  loaded.next = bits(last, 30, 27);
  nest(loaded);
  return loaded;
}

/// An AIE-ML compute tile. Loading a descriptor counts one iteration in it.
constexpr transfer load_aie_ml(std::uint32_t* word, bool to_stream) {
  const transfer loaded{
      .unmodelled = to_stream && bit(word[1], 30) ? "a packet header" : nullptr,
      .base = bits(word[0], 27, 14) + iterate(word[4], 13),
      .length = bits(word[0], 13, 0),
      .dimensions = {{.wrap = bits(word[3], 20, 13), .step = bits(word[2], 12, 0) + 1},
                     {.wrap = bits(word[3], 28, 21), .step = bits(word[2], 25, 13) + 1},
                     {.step = bits(word[3], 12, 0) + 1}},
      .rank = 3};
  return with_last_word(loaded, word[5]);
}

/// An AIE-ML shim, whose address has 48 bits.
constexpr transfer load_shim(std::uint32_t* word, bool to_stream) {
  const transfer loaded{
      .unmodelled = to_stream && bit(word[2], 30) ? "a packet header" : nullptr,
      .base =
          (std::uint64_t{bits(word[2], 15, 0)} << 30 | bits(word[1], 31, 2)) + iterate(word[6], 20),
      .length = word[0],
      .dimensions = {{.wrap = bits(word[3], 29, 20), .step = bits(word[3], 19, 0) + 1},
                     {.wrap = bits(word[4], 29, 20), .step = bits(word[4], 19, 0) + 1},
                     {.step = bits(word[5], 19, 0) + 1}},
      .rank = 3};
  return with_last_word(loaded, word[7]);
}

/// An AIE-ML mem tile, which also pads what it sends to the stream.
constexpr transfer load_mem_tile(std::uint32_t* word, bool to_stream) {
  const auto counter = [to_stream](std::uint32_t w, std::uint32_t before, std::uint32_t after) {
    return dimension{1, bits(w, 26, 17), bits(w, 16, 0) + 1, to_stream ? before : 0,
                     to_stream ? after : 0};
  };
  const std::uint32_t last = word[7];
  transfer loaded{.valid = bit(last, 31),
                  .unmodelled = to_stream && bit(word[0], 31) ? "a packet header" : nullptr,
                  .base = bits(word[1], 18, 0) + iterate(word[6], 17),
                  .length = bits(word[0], 16, 0),
                  .dimensions = {counter(word[2], bits(word[1], 31, 26), bits(word[5], 22, 17)),
                                 counter(word[3], bits(word[3], 31, 27), bits(word[5], 27, 23)),
                                 counter(word[4], bits(word[4], 30, 27), bits(word[5], 31, 28)),
                                 {.step = bits(word[5], 16, 0) + 1}},
                  .rank = 4,
                  .acquire = {bit(last, 15), bits(last, 7, 0), signed7(last, 8)},
                  .release = {signed7(last, 24) != 0, bits(last, 23, 16), signed7(last, 24)},
                  .use_next = bit(word[1], 19),
                  .next = bits(word[1], 25, 20)};
  nest(loaded);
  return loaded;
}

}
