#pragma once

#include "rp2040.hpp"

#include <tilehal/tilehal.hpp>

#if defined(ON_MOCK)
#include <tilehal/backend/mock.hpp>
#endif

#include <cstdint>

// Drivers for an RP2040's resets, pins, PWM and timer. Both cores may call them, so each change to
// a shared register is one store to an alias.
namespace rp2040_firmware {

#if defined(ON_MOCK)
inline tilehal::mock bus{rp2040::Device};
#else
inline constexpr tilehal::direct bus;
#endif

using pin_number = tilehal::bounded<0, 29>;
using alarm_number = tilehal::bounded<0, 3>;

/// Takes the pins, the PWM and the timer out of reset. Gives false if they do not come up.
bool release_resets();

/// Makes a pin an output for software. A number above 29 is a failure.
void make_output(unsigned pin);
void pull_up(pin_number pin);
void toggle_pin(pin_number pin);

/// Drives a pin high for `level` of every `period` clock cycles.
void start_pwm(pin_number pin, std::uint16_t period, std::uint16_t level);
void stop_pwm(pin_number pin);

/// The microseconds since reset.
std::uint64_t now();

/// Raises the alarm's interrupt in `delay` microseconds.
void set_alarm(alarm_number alarm, std::uint32_t delay);

/// The timer's handler. It clears the alarms that have fired, and gives them as a mask.
std::uint32_t take_alarms();

}
