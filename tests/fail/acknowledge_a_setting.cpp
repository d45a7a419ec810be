// expect: CTRL.Enable: .*no flags
#include "driver_mistakes.hpp"

void mistake() { plain.acknowledge(p.ctrl.enable); }
