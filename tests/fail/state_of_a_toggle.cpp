// expect: EP.State: .*need not reach the state
#include "driver_mistakes.hpp"

void mistake() { unit.modify(v.ep.state = v.ep.state.ready); }
