#pragma once

#include <tilehal/core/config.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::aie {

/// One entry of a transaction. A `patch` and a `wait_token` keep their arguments in the members of
/// an access, so that they make no list larger. Its member functions read them back.
struct operation {
  /// What an operation does.
  enum class action : std::uint8_t { write, write_masked, poll, barrier, patch, wait_token };

  std::uint64_t address = 0; ///< of the register; for a `wait_token`, of the tile
  std::uint32_t value = 0;
  std::uint32_t mask = 0;
  std::uint32_t attempts = 0; ///< the bound of a poll
  action kind = action::barrier;

  /// A `patch` that stores, at `word`, the address of the kernel's buffer `index` plus `added`.
  [[nodiscard]] static constexpr operation patch_of(std::uint64_t word, std::uint32_t index,
                                                    std::uint64_t added) {
    return {word, index, static_cast<std::uint32_t>(added), static_cast<std::uint32_t>(added >> 32),
            action::patch};
  }

  /// Which of the kernel's buffers a `patch` points into.
  [[nodiscard]] constexpr std::uint32_t argument() const { return value; }

  /// How many bytes into its buffer a `patch` points.
  [[nodiscard]] constexpr std::uint64_t argument_offset() const {
    return std::uint64_t{attempts} << 32 | mask;
  }

  /// A `wait_token` for channel `number` of the tile at the address `tile`.
  [[nodiscard]] static constexpr operation token_of(std::uint64_t tile, bool mm2s,
                                                    std::uint32_t number) {
    return {tile, number, mm2s ? 1U : 0U, 0, action::wait_token};
  }

  /// The number of the channel that a `wait_token` waits for.
  [[nodiscard]] constexpr std::uint32_t token_channel() const { return value; }

  /// Whether a `wait_token` waits for an MM2S channel, and not an S2MM one.
  [[nodiscard]] constexpr bool token_is_mm2s() const { return mask != 0; }

  friend constexpr bool operator==(const operation&, const operation&) = default;
};

}
