#include "serial.hpp"

#include <tilehal/backend/mock.hpp>

#include <cstdio>

int main() {
  tilehal::mock bus{usart};
  const auto port = tilehal::open(bus, usart);
  serial<tilehal::mock> console{port, 16'000'000, 9600};

  bool passed = port.read(usart.brr.div_mantissa) == 104;
  passed = passed && !console.send('A'); // the transmitter is never ready

  constexpr auto status = tilehal::address(usart, usart.sr);
  bus.poke(status, tilehal::pack(usart.sr.txe = 1, usart.sr.tc = 1, usart.sr.rxne = 1));
  passed = passed && console.send('A') && port.read(usart.dr.dr) == 'A';

  console.clear_sent_flag();
  passed = passed && !port.read(usart.sr.tc) && port.read(usart.sr.rxne);

  std::puts(passed ? "passed" : "FAILED");
  return passed ? 0 : 1;
}
