#pragma once

#include "nrf51.hpp"

#include <tilehal/tilehal.hpp>

#include <cstdint>

// Each driver holds a handle, and so serves any instance on any bus: `direct` in the firmware, and
// the mock in its tests.
namespace microbit {

struct pin_subject {
  static constexpr const char* name = "pin";
};

/// A pin number: a constant that the compiler checks, or `tilehal::checked(n)`.
using pin = tilehal::bounded<0, 31, pin_subject>;

/// General-purpose pins. Each call is one access, so it is safe against interrupts.
template <class Bus> class gpio {
  static constexpr auto regs = nrf51::gpio;

public:
  explicit gpio(tilehal::handle<Bus, decltype(regs)> port) : port_{port} {}

  /// Makes `number` an output whose level can be read back.
  void make_output(pin number) const {
    constexpr auto config = regs.pin_cnf;
    port_.at(config, number)
        .write(config.dir = config.dir.output, config.input = config.input.connect);
  }

  void drive(pin number, bool high) const {
    if (high)
      port_.write(regs.outset.pin[number] = true);
    else
      port_.write(regs.outclr.pin[number] = true);
  }

  [[nodiscard]] bool level(pin number) const { return port_.read(regs.in.pin[number]); }

private:
  tilehal::handle<Bus, decltype(regs)> port_;
};

/// A serial transmitter at 115200 baud.
template <class Bus> class uart {
  static constexpr auto regs = nrf51::uart0;

public:
  uart(tilehal::handle<Bus, decltype(regs)> port, pin transmit) : port_{port} {
    port_.write(regs.pseltxd = transmit, regs.baudrate.baudrate = regs.baudrate.baudrate.baud115200,
                regs.enable.enable = regs.enable.enable.enabled, regs.tasks_starttx = 1);
  }

  /// Sends `text`, and stops at a byte that does not leave.
  tilehal::wait_result send(const char* text) const {
    for (; *text != '\0'; ++text) {
      port_.write(regs.events_txdrdy = 0, regs.txd.txd = *text);
      const tilehal::wait_result sent =
          port_.poll(tilehal::attempts{1'000'000}, regs.events_txdrdy = 1);
      if (!sent)
        return sent;
    }
    return {true};
  }

private:
  tilehal::handle<Bus, decltype(regs)> port_;
};

/// A 16-bit count of microseconds.
template <class Bus> class timer {
  static constexpr auto regs = nrf51::timer0;

public:
  explicit timer(tilehal::handle<Bus, decltype(regs)> unit) : unit_{unit} {
    unit_.write(regs.bitmode.bitmode = regs.bitmode.bitmode.bits16, regs.prescaler.prescaler = 4);
  }

  /// Counts from 0, and raises an event after `microseconds`.
  void start(tilehal::bounded<1, 0xFFFF> microseconds) const {
    unit_.write(regs.tasks_stop = 1, regs.tasks_clear = 1, regs.cc0 = microseconds,
                regs.events_compare0 = 0, regs.tasks_start = 1);
  }

  /// Waits for that event.
  tilehal::wait_result wait(tilehal::attempts bound) const {
    return unit_.poll(bound, regs.events_compare0 = 1);
  }

  /// The count now.
  [[nodiscard]] std::uint32_t now() const {
    unit_.write(regs.tasks_capture1 = 1);
    return unit_.read(regs.cc1);
  }

private:
  tilehal::handle<Bus, decltype(regs)> unit_;
};

}
