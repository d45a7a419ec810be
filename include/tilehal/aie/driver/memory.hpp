#pragma once

#include <tilehal/aie/array/layout.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace tilehal::inline TILEHAL_ABI::aie {

/// The data memory of one tile, from its own byte 0. It is little-endian, and the bus reaches it in
/// 32-bit words. A block that does not fit fails before any access.
template <backend Bus, class Layout> class data_memory {
  static constexpr auto window = detail::map<Layout>.datamemory;

public:
  /// How many bytes the memory has.
  static constexpr auto size_bytes = static_cast<std::uint32_t>(spec_of(window).window);

  /// The address of any byte in the memory.
  using byte_address = number<0, size_bytes - 1, "address">;
  /// The address, in bytes, of an aligned word in the memory.
  using word_address = bytes<0, size_bytes - 4, "address">;

  constexpr explicit data_memory(handle<Bus, Layout> own_registers) : registers_{own_registers} {}

  /// Stores `data` at any alignment. A word that it covers in part is read first, and the rest of
  /// that word is written back.
  constexpr void write(byte_address address, std::span<const std::byte> data) const {
    const auto words = registers_.window(window);
    for_each_word(address, data, [&](std::uint32_t at, unsigned skipped, auto part) {
      std::uint32_t word = 0;
      for (std::size_t i = 0; i < part.size(); ++i)
        word |= std::to_integer<std::uint32_t>(part[i]) << 8 * (skipped + i);
      if (part.size() == 4)
        words.write(masked(at), word);
      else
        words.write_masked(masked(at), ((1u << 8 * part.size()) - 1) << 8 * skipped, word);
    });
  }

  /// Fills `data` from any alignment.
  constexpr void read(byte_address address, std::span<std::byte> data) const {
    const auto words = registers_.window(window);
    for_each_word(address, data, [&](std::uint32_t at, unsigned skipped, auto part) {
      const std::uint32_t word = words.read(masked(at));
      for (std::size_t i = 0; i < part.size(); ++i)
        part[i] = static_cast<std::byte>(word >> 8 * (skipped + i));
    });
  }

  /// Stores one aligned word.
  constexpr void write_word(word_address address, number<0, UINT32_MAX, "word"> word) const {
    registers_.window(window).write(masked(address.value()), word);
  }

  /// Loads one aligned word.
  [[nodiscard]] constexpr std::uint32_t read_word(word_address address) const {
    return registers_.window(window).read(masked(address.value()));
  }

private:
  /// Calls `visit(word's address, its bytes before the block, its part of data)` for each word.
  static constexpr void for_each_word(std::uint32_t address, auto data, auto visit) {
    require(data.size() <= size_bytes - address, "address", "the block runs past the memory's end");
    while (!data.empty()) {
      const std::uint32_t skipped = address % 4, room = 4 - skipped;
      const std::size_t taken = data.size() < room ? data.size() : room;
      visit(address - skipped, skipped, data.first(taken));
      data = data.subspan(taken);
      address += room;
    }
  }

  handle<Bus, Layout> registers_;
};

}
