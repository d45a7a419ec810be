// Firmware that takes its case from L1, so that a new case needs no new image.

#include <tilehal/tensix/engine.hpp>

#include <initializer_list>

static constinit tilehal::direct bus;
static constinit tilehal::tensix::engine tensix_engine{bus};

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

extern "C" void firmware_main() {
  tilehal::set_failure_handler(
      [](const tilehal::failure& cause) { end(cause.subject, cause.problem); });
  run_case(tensix_engine, *reinterpret_cast<const kernel_case*>(case_address));
  end("", "");
}
