#include "logging_engine.hpp"

namespace {

struct feeding_engine : logging_engine {
  static void move_pages(std::uint32_t id);
};

// The other file's engine has the same name.
constinit feeding_engine engine;

}

#define TILEHAL_CKERNEL_ENGINE engine
#include "one_block.hpp"

void feeding_engine::move_pages(std::uint32_t id) { ckernel::cb_push_back(id, 1); }

ckernel::tilize_job tilize_on_second(std::uint32_t block) {
  tilize_one_block(0x2000, block);
  ckernel::cb_pop_front(0, block);
  ckernel::cb_wait_front(0, block); // fails unless move_pages is called
  return engine.last;
}
