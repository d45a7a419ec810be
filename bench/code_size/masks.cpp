#include <cstdint>

// The baseline: each function of typed.cpp, as firmware writes it in C.
#define TIMER_CTRL (*reinterpret_cast<volatile std::uint32_t*>(0x40001008u))
#define TIMER_STATUS (*reinterpret_cast<volatile std::uint32_t*>(0x4000100Cu))

extern "C" {

void write_constant() { TIMER_CTRL = 1u | 5u << 4 | 1000u << 16; }

void write_run_time(unsigned scale, unsigned period) {
  TIMER_CTRL = (scale & 0xFFu) << 8 | (period & 0x1FFFu) << 16;
}

void modify_constant() { TIMER_CTRL = (TIMER_CTRL & ~0xFF70u) | 5u << 4 | 3u << 8; }

void modify_run_time(unsigned period) {
  TIMER_CTRL = (TIMER_CTRL & ~0x1FFF0000u) | (period & 0x1FFFu) << 16;
}

void modify_beside_flag(unsigned level) {
  TIMER_STATUS = (TIMER_STATUS & ~0x10Fu) | (level & 0xFu);
}

unsigned read_field() { return TIMER_CTRL >> 16 & 0x1FFFu; }

bool read_bit() { return (TIMER_STATUS >> 8 & 1u) != 0; }
}
