// expect: the vector unit is outside the scope of tilehal
#include <tilehal/vendor/compute_kernel_api/gcd.h>
