#pragma once

#include <tilehal/aie/array/ports.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/core/spec.hpp>

#include <cstddef>
#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::aie::detail {

/// Maps a port to the index of its register, for the inputs or the outputs of one switch. Ports of
/// one kind have consecutive indices.
struct port_numbering {
  static constexpr std::size_t kinds = static_cast<std::size_t>(port_kind::trace) + 1;

  std::uint8_t first[kinds]{};
  std::uint8_t count[kinds]{};

  constexpr port_numbering() = default;

  /// Reads the ports from the labels of their registers' array, such as "DMA0,DMA1,Tile_Ctrl".
  constexpr explicit port_numbering(const array_spec& array) {
    const char* label = array.labels;
    for (std::uint32_t number = 0; number < array.count; ++number) {
      const std::size_t kind = kind_in(label);
      if (count[kind]++ == 0)
        first[kind] = static_cast<std::uint8_t>(number);
      while (*label != '\0' && *label != ',')
        ++label;
      ++label;
    }
  }

  [[nodiscard]] TILEHAL_INLINE constexpr bool has(port wanted) const {
    const auto kind = static_cast<std::size_t>(wanted.kind);
    return kind < kinds && static_cast<std::uint64_t>(wanted.number) < count[kind];
  }

  /// The register index of a port for which `has` is true.
  [[nodiscard]] TILEHAL_INLINE constexpr std::uint32_t number_of(port known) const {
    return first[static_cast<std::size_t>(known.kind)] + static_cast<std::uint32_t>(known.number);
  }

  /// How many ports there are.
  [[nodiscard]] constexpr std::uint32_t size() const {
    std::uint32_t total = 0;
    for (const std::uint8_t each : count)
      total += each;
    return total;
  }

  /// The port of a register index below `size()`.
  [[nodiscard]] constexpr port port_at(std::uint32_t index) const {
    std::size_t kind = 0;
    while (index - first[kind] >= count[kind])
      ++kind;
    return {static_cast<port_kind>(kind), index - first[kind]};
  }

private:
  /// The kind of the label that starts at `label`: the first of these words that occurs in it.
  static constexpr std::size_t kind_in(const char* label) {
    const char* const words[kinds] = {"Core", "DMA",   "Ctrl", "FIFO", "South",
                                      "West", "North", "East", "Trace"};
    for (; *label != '\0'; ++label)
      for (std::size_t kind = 0; kind < kinds; ++kind) {
        std::size_t same = 0;
        while (words[kind][same] != '\0' && words[kind][same] == label[same])
          ++same;
        if (words[kind][same] == '\0')
          return kind;
      }
    fail("stream switch", "a port's label names no kind of port");
  }
};

}
