// expect: index_is_no_element.*TAP{n}.*1,2,4
#include "driver_mistakes.hpp"

void mistake() { static_cast<void>(plain.at(p.tap, 3)); }
