#pragma once

#include <tilehal/ckernel/ckernel.hpp>

#include <cstdint>

/// Tilizes one block at `address`. It is static, since each file binds the calls in its own way.
static void tilize_one_block(std::uint32_t address, std::uint32_t block) {
  using namespace ckernel;
  cb_configure(0, {address, 2048, block, data_format::Float16_b});
  cb_configure(16, {0x10000, 2048, block, data_format::Float16_b});
  cb_push_back(0, block);
  tilize_init(0, block, 16);
  tilize_block(0, block, 16);
}
