// The firmware that tilehal_add_kernel builds around a kernel. It carries out the plan that
// `kernel_test` left in L1. The build defines TILEHAL_TENSIX_CHIP, TILEHAL_KERNEL_FILE as the file
// that wraps the kernel, and TILEHAL_KERNEL_ENTRY as the function there that runs it.

#include <tilehal/core/name_text.hpp>
#include <tilehal/tensix/engine.hpp>

#include <cstddef>
#include <cstdint>

namespace tilehal_firmware {

using plain_engine = tilehal::tensix::engine<tilehal::direct, TILEHAL_TENSIX_CHIP{}>;

struct feeding_engine : plain_engine {
  using plain_engine::plain_engine;
  static void move_pages(std::uint32_t cb);
};

static constinit tilehal::direct t0_bus;
static constinit feeding_engine bound_engine{t0_bus};

}

#define TILEHAL_CKERNEL_ENGINE tilehal_firmware::bound_engine
#include TILEHAL_KERNEL_FILE // NOLINT(bugprone-suspicious-include)

#include <tilehal/tensix/detail/kernel_plan.hpp>

namespace tilehal_firmware {

using tilehal::tensix::detail::kernel_plan;

static kernel_plan& plan() { return *reinterpret_cast<kernel_plan*>(kernel_plan::address); }

/// Tells the host `what`, once the stores before it have been made.
static void tell_host(std::uint32_t what) {
  __asm__ volatile("" : : : "memory");
  t0_bus.write(kernel_plan::address, what);
}

/// Has the host fill or take some pages, and waits until it has.
static std::uint32_t transfer(tilehal::tensix::detail::page_run run) {
  plan().request = run;
  tell_host(tilehal::tensix::detail::wants_pages);
  do {
    if constexpr (plain_engine::chip_type::caches_l1)
      (t0_bus.barrier)(); // the cache does not see the host's stores
  } while (t0_bus.read<std::uint32_t>(kernel_plan::address) != tilehal::tensix::detail::running);
  if constexpr (plain_engine::chip_type::caches_l1)
    (t0_bus.barrier)();
  __asm__ volatile("" : : : "memory");
  return plan().request.pages;
}

void feeding_engine::move_pages(std::uint32_t cb) {
  tilehal::tensix::detail::move_planned_pages(plan(), cb, transfer);
}

/// The entry takes the chip if it was built for only one.
static void enter(auto entry) {
  if constexpr (requires { entry(); })
    entry();
  else
    entry(plain_engine::chip_type{});
}

/// Adds text to the plan's failure, which the host left empty.
struct failure_text {
  std::size_t length = 0;

  void push_back(char character) {
    if (length + 1 < sizeof plan().failure)
      plan().failure[length++] = character;
  }
};

/// Words a failure as `tilehal::describe` does, which needs a C library. Numbers beyond 32 bits are
/// left out, since libgcc's 64-bit division loads bytes without Wormhole's guard.
static void report(const tilehal::failure& cause) {
  failure_text text;
  const auto add = [&](const char* before, std::uint64_t number) {
    tilehal::append_text(text, before);
    tilehal::append_number(text, static_cast<std::uint32_t>(number), 10);
  };
  const auto minimum = static_cast<std::uint64_t>(cause.minimum);
  tilehal::append_text(text, cause.subject);
  if (cause.problem != nullptr || (cause.magnitude | minimum | cause.maximum) > UINT32_MAX) {
    tilehal::append_text(text, ": ");
    tilehal::append_text(text, cause.problem != nullptr ? cause.problem : "it is out of range");
    return;
  }
  add(cause.negative ? " = -" : " = ", cause.magnitude);
  add(" is outside ", minimum);
  add("..", cause.maximum);
}

[[noreturn]] static void end() {
  tell_host(tilehal::tensix::detail::ended);
  for (;;)
    __asm__ volatile("");
}

}

extern "C" void firmware_main() {
  using namespace tilehal_firmware;
  tilehal::set_failure_handler([](const tilehal::failure& cause) {
    report(cause);
    end();
  });
  if constexpr (TILEHAL_DST_ACCUM_MODE)
    plan().options.fp32_dest_acc = true;
  bound_engine.set_options(plan().options);
  tilehal::tensix::detail::run_plan(plan(), [] { enter(TILEHAL_KERNEL_ENTRY); }, transfer);
  end();
}
