// A driver class that holds a handle, serves every instance, and takes a run-time index.
#include "board.hpp"

#include <tilehal/backend/mock.hpp>
#include <tilehal/tilehal.hpp>

namespace {

constexpr auto gpio = board::port_a;

class output_pin {
public:
  using port = tilehal::handle<tilehal::any_bus, decltype(gpio)>;

  output_pin(port on, tilehal::bounded<0, 31> number) : port_{on}, number_{number} {
    port_.at(gpio.config, number_).write(gpio.config.output = true, gpio.config.drive = 2);
  }
  void set(bool high) const { port_.modify(gpio.out.pin[number_] = high); }

private:
  port port_;
  tilehal::bounded<0, 31> number_;
};

}

int main(int count, char** /*words*/) {
  tilehal::mock mock{board::Device};
  tilehal::any_bus bus{mock};

  const output_pin led{tilehal::open(bus, board::port_a), 5}; // 32 does not compile
  const output_pin relay{tilehal::open(bus, board::port_b), tilehal::checked(count)};
  led.set(true);
  relay.set(true);

  const bool lit = tilehal::open(bus, board::port_a).read(gpio.out.pin5);
  return lit && tilehal::open(bus, board::port_b).read(gpio.config1.drive) == 2 ? 0 : 1;
}
