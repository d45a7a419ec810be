// check-accesses.cmake counts this file's instructions on each target. Every function offers the
// optimiser a way to merge, pair, narrow, drop or vectorise accesses.
#include <tilehal/backend/direct.hpp>

using tilehal::direct;
using u32 = std::uint32_t;

extern "C" {

void stores_3_loads_0(std::uintptr_t base, u32 value) {
  direct::write<u32>(base, value);
  direct::write<u32>(base + 4, value);
  direct::write<u32>(base + 4, value);
}

u32 stores_0_loads_3(std::uintptr_t base) {
  direct::read<u32>(base + 8);
  const u32 low = direct::read<u32>(base);
  return (low & 0xFF) | (direct::read<u32>(base + 4) & 0xFF00);
}

void stores_1_loads_1(std::uintptr_t to, std::uintptr_t from, std::size_t count) {
  direct::write_block<u32>(to, reinterpret_cast<const u32*>(from), count);
}

// Without the barrier, the first store to RAM would be dropped.
void stores_3_loads_0_barrier(std::uintptr_t doorbell, std::uintptr_t other, u32 value) {
  u32* const descriptor = reinterpret_cast<u32*>(other);
  *descriptor = value;
  direct::barrier();
  *descriptor = ~value;
  direct::write<u32>(doorbell, value);
}
}
