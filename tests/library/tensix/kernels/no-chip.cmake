# Adds the kernel SOURCE without naming a chip, which MODULE must refuse.
include("${MODULE}")
tilehal_add_kernel(kernel "${SOURCE}")
