#pragma once

#include <tilehal/core/config.hpp>

#include <cstdint>

// A configuration data object (CDO) is a list of commands in a boot image. This is its layout, for
// its reader and its writer. The facts are those of AMD's bootgen (4f023ac2).
namespace tilehal::inline TILEHAL_ABI::aie::detail {

/// The low half of a command's first word. A short command has an address of one word, and the
/// others have the high word and then the low one.
enum class cdo_command : std::uint32_t {
  short_poll = 0x101,
  short_masked_write = 0x102,
  short_write = 0x103,
  block_write = 0x105,
  poll = 0x106,
  masked_write = 0x107,
  write = 0x108,
  fill = 0x10C,
  no_op = 0x111,
  marker = 0x119,
};

/// The header has its length after the first word, "CDO", the version, the commands' length in
/// words, and last a checksum.
inline constexpr std::uint32_t cdo_header_words = 5;

/// A command's first word has 8 bits for the length of its payload. From this length on, they hold
/// this number, and the real length follows in a word of its own.
inline constexpr std::uint32_t cdo_long_payload = 255;

}
