// Makes the calls that calls.js took from the page, and compares their stores with what it showed.

#include "chip.hpp"

#include <tilehal/tilehal.hpp>

#include <cstdint>
#include <cstdio>

namespace {

struct last_store {
  std::uint64_t value = 0;

  template <class T> T read(std::uint64_t /*address*/) { return 0; }
  template <class T> void write(std::uint64_t /*address*/, T stored) { value = stored; }
};

int calls = 0;
int wrong = 0;

void check(auto instance, std::uint64_t shown, auto call) {
  last_store bus{~shown};
  call(tilehal::open(bus, instance));
  ++calls;
  if (bus.value != shown) {
    std::printf("call %d stores another value than the page shows\n", calls);
    ++wrong;
  }
}

}

int main() {
#include "calls.inc"
  return calls < 30 || wrong != 0 ? 1 : 0;
}
