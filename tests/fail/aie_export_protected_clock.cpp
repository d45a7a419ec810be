// expect: the column clock is a protected register
#include <tilehal/aie/aie2p.hpp>
#include <tilehal/aie/export.hpp>

namespace aie = tilehal::aie;

constexpr auto list = [] {
  aie::transaction<1> recorded;
  aie::ungate_clock(recorded, aie::npu2{0}, {.column = 0, .row = 1});
  return recorded;
}();
constexpr auto program = aie::export_transaction(list, aie::npu2{0});
