// expect: too_wide.*WATCHDOG.Key.*23130..23130
#include "driver_mistakes.hpp"

void mistake() { plain.write(p.watchdog.key = 0x6969); }
