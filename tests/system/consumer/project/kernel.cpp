#include "compute_kernel_api/tilize.h"

void tilize_one_tile() {
  cb_push_back(0, 1);
  tilize_init(0, 1, 16);
  tilize_block(0, 1, 16);
  tilize_uninit(0, 16);
}
