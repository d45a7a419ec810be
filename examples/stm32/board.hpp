#pragma once

// The one place that differs between the chip and a test.

#include "stm32.hpp"

#include <tilehal/access/guards.hpp>
#include <tilehal/tilehal.hpp>

#if defined(ON_MOCK)
#include <tilehal/backend/mock.hpp>
#endif

namespace stm32_firmware {

#if defined(ON_MOCK)
inline tilehal::mock bus{stm32::Device};
#else
inline constexpr tilehal::direct bus;
#endif

#if defined(__arm__)
using interrupts_off = tilehal::cortex_m::interrupts_off;
#elif defined(__riscv)
using interrupts_off = tilehal::riscv::interrupts_off;
#else
struct interrupts_off {};
#endif

}
