// expect: some calls differ in meaning
#include <tilehal/vendor/api/compute/tilize.h>
#include <tilehal/vendor/compute_kernel_api/tilize.h>
