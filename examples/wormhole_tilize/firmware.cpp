// The kernel as firmware for core T0. The build defines TILEHAL_TENSIX_CHIP.

#include <tilehal/tensix/engine.hpp>

constexpr TILEHAL_TENSIX_CHIP chip;
constexpr auto only_path =
    tilehal::tensix::path_for(tilehal::data_format::Float16_b, tilehal::data_format::Float16_b);

static constinit tilehal::direct bus;
static constinit tilehal::tensix::engine<tilehal::direct, chip, only_path> engine{bus};

#define TILEHAL_CKERNEL_ENGINE engine
#include "kernel.hpp"

[[noreturn]] static void end(std::uint32_t status) {
  tilehal::open(bus, chip.l1).window(chip.l1.memory).write(status_address, status);
  for (;;)
    __asm__ volatile("");
}

extern "C" void firmware_main() {
  tilehal::set_failure_handler([](const tilehal::failure&) { end(status_failed); });
  tilize_kernel(*reinterpret_cast<const job*>(job_address));
  end(status_done);
}
