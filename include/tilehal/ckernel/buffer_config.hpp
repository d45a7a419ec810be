#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tile/format.hpp>

#include <cstdint>

namespace ckernel::inline TILEHAL_ABI {

/// A circular buffer: a ring of `pages` pages at `address` in the engine's memory.
struct buffer_config {
  std::uint32_t address;
  std::uint32_t page_bytes; ///< often a tile; a row or a whole block will do as well
  std::uint32_t pages;
  tilehal::data_format format;
};

}
