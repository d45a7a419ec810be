// expect: description_error<5, .*CTRL.Mode shares bit 3 with Speed
#include <tilehal/embed/regs.hpp>

constexpr char text[] = R"(tilehal 1
module uart at 0x1000
  register CTRL at 0
    3:0 Speed
    4:3 Mode
)";

constexpr auto mistake = tilehal::embed::regs<text>;
