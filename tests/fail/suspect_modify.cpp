// expect: SR.{Update, Capture}: .*set vendor.SR.Update\|Capture w1c.*w0c.*rw
#include "driver_mistakes.hpp"

void mistake() { unit.modify(v.sr.gain = true); }
