#include "logging_engine.hpp"

static constinit logging_engine engine;

#define TILEHAL_CKERNEL_ENGINE engine
#include "one_block.hpp"

ckernel::tilize_job tilize_on_first(std::uint32_t block) {
  tilize_one_block(0x1000, block);
  return engine.last;
}
