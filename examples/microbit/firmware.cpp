// Exercises the three drivers, and reports on the serial port.
#include "drivers.hpp"
#include "startup.hpp"

namespace {

constinit tilehal::direct bus;

microbit::uart<tilehal::direct> open_console() { return {tilehal::open(bus, nrf51::uart0), 24}; }

/// Whether every pin of the display's rows follows what it is driven to, and its neighbour stays.
bool pins_follow() {
  const microbit::gpio<tilehal::direct> pins{tilehal::open(bus, nrf51::gpio)};
  pins.make_output(12);
  bool follow = true;
  for (unsigned row = 13; row <= 15; ++row) {
    const microbit::pin number = tilehal::checked(row);
    pins.make_output(number);
    pins.drive(number, true);
    follow = follow && pins.level(number) && !pins.level(tilehal::checked(row - 1));
    pins.drive(number, false);
    follow = follow && !pins.level(number);
  }
  return follow;
}

/// Whether each of two timers fires while the other one stays as it was.
bool timers_are_apart() {
  const microbit::timer<tilehal::direct> first{tilehal::open(bus, nrf51::timer0)};
  const microbit::timer<tilehal::direct> second{tilehal::open(bus, nrf51::timer1)};
  constexpr tilehal::attempts patience{50'000'000};
  first.start(1000);
  if (!first.wait(patience) || second.now() != 0 || second.wait(tilehal::attempts{1}))
    return false;
  second.start(2000);
  return second.wait(patience).met;
}

[[noreturn]] void on_failure(const tilehal::failure& cause) {
  const auto console = open_console();
  const bool sent = console.send("refused: ") && console.send(cause.subject) && console.send("\n");
  microbit::stop(sent && cause.magnitude == 32 ? 0 : 2);
}

}

void microbit::run() {
  tilehal::set_failure_handler(on_failure);
  const auto console = open_console();
  if (!console.send("uart: ok\n") ||
      !console.send(pins_follow() ? "gpio: ok\n" : "gpio: wrong\n") ||
      !console.send(timers_are_apart() ? "timers: ok\n" : "timers: wrong\n"))
    stop(1);

  // There is no pin 32, so this call ends in the handler.
  const volatile unsigned requested = 32;
  gpio<tilehal::direct>{tilehal::open(bus, nrf51::gpio)}.drive(tilehal::checked(+requested), true);
  stop(3);
}
