#include "library/access/fixture.hpp"

#include <csetjmp>
#include <string>

void set_offset_without_exceptions(recorder& bus, unsigned offset);

namespace {

std::jmp_buf back_in_the_test;
char handled[128];

[[noreturn]] void handle_failure(const tilehal::failure& cause) {
  tilehal::describe(cause, handled, sizeof handled);
  std::longjmp(back_in_the_test, 1);
}

}

TEST_CASE_FIXTURE(rig, "objects built with and without exceptions each fail in their own way") {
  const tilehal::failure_handler before = tilehal::set_failure_handler(handle_failure);
  CHECK_THROWS_AS(tile.modify(y.y_offset = tilehal::checked(9000u)), tilehal::error);
  CHECK(std::string{handled}.empty());

  if (setjmp(back_in_the_test) == 0)
    set_offset_without_exceptions(bus, 9000);
  CHECK(std::string{handled} == "DMA_BD4_2D_Y.Y_Offset = 9000 is outside 0..8191");
  CHECK(bus.log.empty());
  tilehal::set_failure_handler(before);
}
