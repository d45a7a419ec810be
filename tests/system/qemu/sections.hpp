#pragma once

#include <cstdint>

/// The guest writes one of these to edu's LIVENESS register before some accesses, and `end` after
/// them. The host finds those accesses between the two in QEMU's own trace.
enum class section : std::uint32_t {
  dev_mem = 0x5EC7'0001,
  bar,
  uio,
  blocks,
  refused,
  command_read,
  command_write,
  command_dry_run,
  command_dump,
  end = 0x5EC7'FFFF,
};
