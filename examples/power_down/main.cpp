// Walking a whole map with Boost.Hana: to check it, and to carry its settings across a power-down.
#include "board.hpp"

#include <tilehal/access/hana.hpp>
#include <tilehal/backend/mock.hpp>
#include <tilehal/tilehal.hpp>

#include <boost/hana/all_of.hpp>
#include <boost/hana/filter.hpp>

namespace {

namespace hana = boost::hana;
constexpr auto pwm = board::pwm;

static_assert(hana::all_of(tilehal::registers_of(pwm),
                           [](auto reg) { return tilehal::spec_of(reg).width == 32; }));

constexpr auto settings = hana::filter(tilehal::registers_of(pwm), [](auto reg) {
  return hana::bool_c<tilehal::can_save(decltype(reg){})>;
});

}

int main() {
  tilehal::mock before{board::Device};
  const auto running = tilehal::open(before, pwm);
  running.write(pwm.period.ticks = 1000, pwm.duty1.ticks = 250, pwm.ctrl.enable = true);
  const auto saved = tilehal::save(running, settings);

  tilehal::mock after{board::Device}; // every register is back at its reset value
  const auto woken = tilehal::open(after, pwm);
  tilehal::restore(woken, saved);
  const bool is_back = woken.read(pwm.period.ticks) == 1000 && woken.read(pwm.duty1.ticks) == 250;
  return is_back && woken.read(pwm.ctrl.enable) ? 0 : 1;
}
