#include "serial.hpp"

#include <tilehal/backend/mock.hpp>

#include <cstdio>

int main() {
  tilehal::mock bus{usart};
  const auto port = tilehal::open(bus, usart);
  serial<tilehal::mock> console{port, 16'000'000, 9600};

  bool passed = port.read(usart.brr.div_mantissa) == 104;
  passed = passed && !console.send('A'); // the transmitter is never ready

  constexpr auto sr = usart.sr;
  bus.poke(tilehal::address(usart, sr),
           tilehal::pack(sr.txe = 1, sr.tc = 1, sr.rxne = 1, sr.lbd = 1, sr.cts = 1));
  passed = passed && console.send('A') && port.read(usart.dr.dr) == 'A';

  console.clear_sent_flag();
  passed = passed && !port.read(sr.tc);
  passed = passed && port.read(sr.rxne) && port.read(sr.lbd) && port.read(sr.cts);

  std::puts(passed ? "passed" : "FAILED");
  return passed ? 0 : 1;
}
