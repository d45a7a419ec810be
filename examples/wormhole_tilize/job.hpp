#pragma once

#include <tilehal/ckernel/buffer_config.hpp>

#include <cstdint>

/// What the host leaves in L1 for the firmware. Both lay it out alike.
struct job {
  ckernel::buffer_config input;
  ckernel::buffer_config output;
  std::uint32_t block;  ///< tiles across
  std::uint32_t strips; ///< tiles down
};

inline constexpr std::uint32_t job_address = 0x1010;

/// The firmware writes one of the two values below here when it ends.
inline constexpr std::uint32_t status_address = 0x1000;
inline constexpr std::uint32_t status_done = 1;
inline constexpr std::uint32_t status_failed = 2;
