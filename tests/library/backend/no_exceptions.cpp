// Built with -fno-exceptions: the host backends compile, and a refusal reaches the handler.
#include <tilehal/backend/mapped.hpp>
#include <tilehal/backend/mock.hpp>
#include <tilehal/backend/trace.hpp>
#include <tilehal/backend/uio_interrupt.hpp>

#include <cstdio>
#include <cstdlib>

namespace {

constexpr tilehal::field_spec fields[] = {{"", 0, 32}};
constexpr tilehal::node_spec nodes[] = {{"CTRL", 0, 32, 32, 0, 1, 7}};
constexpr tilehal::module_spec uart{"uart", {nodes, 1, fields, nullptr, 0, 4}, {0x1000}};

}

int main() {
  tilehal::set_failure_handler([](const tilehal::failure& cause) {
    std::printf("handled: %s\n", cause.problem);
    std::fflush(stdout);
    std::_Exit(0);
  });
  tilehal::mock bus{uart};
  if (bus.read<std::uint32_t>(0x1000) == 7)
    bus.read<std::uint8_t>(0x1000);
  return 1;
}
