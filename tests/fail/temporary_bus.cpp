// expect: cannot be a temporary
#include "mistakes.hpp"

void mistake() { tilehal::open(tilehal::direct{}, u).write(u.cc1 = 1); }
