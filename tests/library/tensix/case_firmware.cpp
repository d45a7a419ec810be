// Firmware that takes its case from L1, so that a new case needs no new image.

#include <tilehal/tensix/engine.hpp>

#include <initializer_list>
#include <utility>

constexpr TILEHAL_TENSIX_CHIP chip;
static constinit tilehal::direct bus;
static constinit tilehal::tensix::engine tensix_engine{bus, chip};

#define TILEHAL_CKERNEL_ENGINE tensix_engine
#include "case_kernel.hpp"

[[noreturn]] static void end(const char* subject, const char* problem) {
  auto& report = *reinterpret_cast<volatile case_report*>(report_address);
  std::size_t length = 0;
  for (const char* part : {subject, problem})
    for (; part != nullptr && *part != '\0' && length + 1 < sizeof report.failure; ++part)
      report.failure[length++] = *part;
  report.failure[length] = '\0';
  report.ended = 1;
  for (;;)
    __asm__ volatile("");
}

namespace {

using tilehal::tensix::blackhole_a0;
using tilehal::tensix::port;
using tilehal::tensix::wormhole_b0;

constexpr std::uint32_t elsewhere = 0x8'0000;

template <class Bus> void mess_up_chip(const port<Bus, wormhole_b0>& core) {
  constexpr auto words = wormhole_b0::cfg;
  constexpr auto set = wormhole_b0::op.setc16;
  core.config.write(words.t0_start = elsewhere, words.start_override.t0 = true);
  core.config.write(words.output_pair1.extras1 = 1);
  core.thread.write(set.which = set.which.address_mode_base, set.value = 1);
}

template <class Bus> void mess_up_chip(const port<Bus, blackhole_a0>& core) {
  constexpr auto words = blackhole_a0::cfg;
  for (const auto& [reg, value] : {std::pair{0xFFB1'2228U, elsewhere}, {0xFFB1'2234U, 1}})
    bus.write(reg, value); // T0's start address, and its override
  core.config.write(words.extras0 = 1, words.pack_output_base = 64, words.pack_dst_offset.rows = 8);
}

void leave_a_mess(const auto& core) {
  constexpr auto set = chip.op.setc16;
  mess_up_chip(core);
  core.config.write(chip.cfg.alu_overrides = 0x11, chip.cfg.pack_row_masks = 0x5555,
                    chip.cfg.unpack_offset = 3);
  for (const auto which : {set.which.dst_offset, set.which.src_mode0, set.which.dst_mode0})
    core.thread.write(set.which = which, set.value = 8);
  core.thread.write(chip.op.incrwc.srca_step = 8, chip.op.incrwc.dst_step = 8);
  for (const auto which :
       {set.which.keep_banks, set.which.unpack_context, set.which.bias_mode1, set.which.state_id})
    core.thread.write(set.which = which, set.value = 1);
  core.drain();
}

}

extern "C" void firmware_main() {
  tilehal::set_failure_handler(
      [](const tilehal::failure& cause) { end(cause.subject, cause.problem); });
  const auto& work = *reinterpret_cast<const kernel_case*>(case_address);
  if (work.kind == case_kind::leave_a_mess)
    leave_a_mess(tensix_engine.core());
  else
    run_case(tensix_engine, work);
  end("", "");
}
