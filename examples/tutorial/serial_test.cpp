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
  bus.poke(status, tilehal::pack(usart.sr.txe = 1));
  passed = passed && console.send('A') && port.read(usart.dr.dr) == 'A';

  constexpr auto others = tilehal::pack(usart.sr.cts = 1, usart.sr.lbd = 1, usart.sr.rxne = 1);
  bus.poke(status, others | tilehal::pack(usart.sr.tc = 1));
  console.clear_sent_flag();
  passed = passed && bus.peek(status) == others;

  std::puts(passed ? "passed" : "FAILED");
  return passed ? 0 : 1;
}
