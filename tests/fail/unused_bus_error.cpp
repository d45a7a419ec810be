// expect: nodiscard
#include "driver_mistakes.hpp"

#include <tilehal/access/fallible.hpp>

struct i2c {
  template <class T> tilehal::bus_result<void, int> write(std::uint64_t address, T value);
};

void mistake(i2c& link) { tilehal::open(link, p).write(p.source = 1); }
