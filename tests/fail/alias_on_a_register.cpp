// expect: FIRST: .*address of another register
#include "driver_mistakes.hpp"

void mistake() { tilehal::open(bus, parts::crowded).set_bits(parts::crowded.first.on); }
