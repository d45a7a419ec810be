// check-accesses.cmake counts this file's instructions on each target. Every function offers the
// optimiser a way to merge, pair, narrow, drop or vectorise accesses, or to take one for a null
// pointer. Its name ends in the stores and loads that it must have. "some" allows a loop to be
// unrolled, and "ram" leaves the accesses in that direction, which go to RAM, unchecked.
#include "low.hpp"

#include <tilehal/tilehal.hpp>

using tilehal::direct;
using tilehal::masked;
using u32 = std::uint32_t;

using dev_handle = tilehal::handle<const direct, decltype(low::dev)>;

namespace {
constexpr direct bus;
constexpr auto port = tilehal::open(bus, low::port);
}

extern "C" {

void neighbours_stores_3_loads_0(std::uintptr_t base, u32 value) {
  direct::write<u32>(base, value);
  direct::write<u32>(base + 4, value);
  direct::write<u32>(base + 4, value);
}

u32 part_used_stores_0_loads_3(std::uintptr_t base) {
  direct::read<u32>(base + 8);
  const u32 low = direct::read<u32>(base);
  return (low & 0xFF) + (direct::read<u32>(base + 4) >> 24) * low;
}

// Without the barrier, the first store to RAM would be dropped.
void barrier_stores_3_loads_0(std::uintptr_t doorbell, std::uintptr_t other, u32 value) {
  u32* const descriptor = reinterpret_cast<u32*>(other);
  *descriptor = value;
  direct::barrier();
  *descriptor = ~value;
  direct::write<u32>(doorbell, value);
}

void at_zero_stores_2_loads_0() {
  port.write(low::port.dir = 5);
  port.write(low::port.out = 77);
}

u32 at_zero_stores_0_loads_2() {
  const u32 first = port.unsafe_read(low::port.dir);
  return first * port.unsafe_read(low::port.in) + first;
}

void raw_at_zero_stores_2_loads_1() {
  direct::write<u32>(0, 5);
  direct::write<u32>(4, direct::read<u32>(0));
}

void unrolled_from_zero_stores_some_loads_0(u32 value) {
  for (unsigned i = 0; i < 3; ++i)
    port.at(low::port.pin, masked(i)).write(low::port.pin = value);
}

void zero_on_one_path_stores_some_loads_0(bool high) {
  if (high)
    direct::write<u32>(0x4000'0000, 1);
  direct::write<u32>(high ? 0x2000 : 0, 5);
}

void block_at_zero_stores_some_loads_ram(const u32* words) { direct::write_block(0, words, 2); }

void block_at_zero_stores_ram_loads_some(u32* words) { direct::read_block(0, words, 2); }

void table_stores_some_loads_ram(dev_handle device, const u32* words) {
  for (unsigned i = 0; i < 64; ++i)
    device.at(low::dev.lut, masked(i)).write(low::dev.lut = words[i]);
}

void block_stores_some_loads_ram(std::uintptr_t to, const u32* words, std::size_t count) {
  direct::write_block(to, words, count);
}

void block_stores_ram_loads_some(std::uintptr_t from, u32* words, std::size_t count) {
  direct::read_block(from, words, count);
}

void window_stores_some_loads_ram(const u32* words) {
  tilehal::open(bus, low::ram).window(low::ram.words).write_block(0, words, 32);
}

// The pointer that is returned invites a writeback form.
std::uintptr_t stepping_stores_2_loads_0(dev_handle device) {
  device.write(low::dev.lo = 0, low::dev.hi = 0);
  return __builtin_bit_cast(std::uintptr_t, device) + 4;
}

#if defined(__aarch64__)
float as_float_stores_0_loads_1(std::uintptr_t base) {
  return __builtin_bit_cast(float, direct::read<u32>(base));
}
#endif
}
