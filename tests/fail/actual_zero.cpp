// expect: actual_value_of_a_minus_one_field_starts_at_1
#include "mistakes.hpp"

void mistake() { tile.write(y.y_wrap = tilehal::actual(0)); }
