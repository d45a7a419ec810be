// expect: "CTLR".*nothing of this name
// expect from clang: nothing of this name.*"CTLR"
#include <tilehal/embed/regs.hpp>

using namespace tilehal::literals;

constexpr char text[] = R"(tilehal 1
module uart at 0x1000
  register CTRL at 0
)";

constexpr auto mistake = tilehal::embed::regs<text>["uart"_name]["CTLR"_name];
