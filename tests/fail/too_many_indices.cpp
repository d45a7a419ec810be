// expect: KEY{n}: at takes an array
#include "driver_mistakes.hpp"

void mistake() { static_cast<void>(plain.at(p.key, 0, 0)); }
