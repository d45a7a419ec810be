// expect: only columns are reduced
#include <tilehal/ckernel/ckernel.hpp>

using namespace ckernel;

void kernel() { reduce_tile_math<PoolType::MAX, ReduceDim::REDUCE_ROW>(0); }
