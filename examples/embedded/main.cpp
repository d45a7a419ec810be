// A description that the compiler reads: there is no build step.
#include <tilehal/backend/mock.hpp>
#include <tilehal/embed/regs.hpp>
#include <tilehal/tilehal.hpp>

using namespace tilehal::literals;

constexpr char description[] = R"(tilehal 1
module uart at 0x4000_2000
  register CTRL at 0x4
    0   Enable rw
    2:1 Parity rw
      0 NONE
      2 EVEN
)";

constexpr auto uart = tilehal::embed::regs<description>["uart"_name];
constexpr auto enable = uart["ctrl"_name]["enable"_name];
constexpr auto parity = uart["ctrl"_name]["parity"_name];

void start(auto& bus) { tilehal::open(bus, uart).write(enable = 1, parity = parity["even"_name]); }

int main() {
  tilehal::mock bus{uart};
  start(bus);
  return bus.peek(0x4000'2004) == 0b101 ? 0 : 1;
}
