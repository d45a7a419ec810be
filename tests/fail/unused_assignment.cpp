// expect: nodiscard
#include "mistakes.hpp"

void mistake() { y.y_wrap = 1; }
