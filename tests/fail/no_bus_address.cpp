// expect: SOURCE: this bus cannot tell
#include "driver_mistakes.hpp"

struct serial {
  template <class T> void write(std::uint64_t address, T value);
};

void mistake(serial& link, int& buffer) {
  tilehal::open(link, p).write(p.source = tilehal::address_of(buffer));
}
