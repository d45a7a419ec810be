#include "firmware.hpp"

namespace rp2040_firmware {
namespace {

using tilehal::checked;
using tilehal::masked;
using tilehal::one_store;
using tilehal::open;

constexpr auto resets = rp2040::resets;
constexpr auto io = rp2040::io_bank0;
constexpr auto pads = rp2040::pads_bank0;
constexpr auto pwm = rp2040::pwm;
constexpr auto sio = rp2040::sio;
constexpr auto timer = rp2040::timer;

constexpr unsigned pwm_function = 4, software_function = 5;

}

bool release_resets() {
  const auto block = open(bus, resets);
  constexpr auto held = resets.reset;
  constexpr auto done = resets.reset_done;
  block.clear_bits(one_store, held.io_bank0, held.pads_bank0, held.pwm, held.timer);
  return block
      .poll(tilehal::attempts{1000}, done.io_bank0 = true, done.pads_bank0 = true, done.pwm = true,
            done.timer = true)
      .met;
}

void make_output(unsigned pin) {
  open(bus, io).at(io.gpio, checked(pin)).write(io.gpio.ctrl.funcsel = software_function);
  open(bus, sio).write(sio.gpio_oe_set.gpio_oe_set = masked(1u << pin));
}

void pull_up(pin_number pin) {
  const auto pad = open(bus, pads).at(pads.gpio, pin);
  pad.clear_bits(one_store, pads.gpio.pde);
  pad.set_bits(one_store, pads.gpio.pue);
}

void toggle_pin(pin_number pin) {
  open(bus, sio).write(sio.gpio_out_xor.gpio_out_xor = masked(1u << pin.value()));
}

// Each slice of the PWM drives two neighbouring pins, as its outputs A and B.
void start_pwm(pin_number pin, std::uint16_t period, std::uint16_t level) {
  const auto block = open(bus, pwm);
  const auto number = masked(pin.value() / 2u);
  const auto slice = block.at(pwm.ch, number);
  slice.write(pwm.ch.top.ch_top = masked(period - 1u));
  if (pin.value() % 2 == 0)
    slice.modify(pwm.ch.cc.a = level);
  else
    slice.modify(pwm.ch.cc.b = level);
  open(bus, io).at(io.gpio, pin).write(io.gpio.ctrl.funcsel = pwm_function);
  block.set_bits(one_store, pwm.en.ch[number]);
}

void stop_pwm(pin_number pin) {
  open(bus, pwm).clear_bits(one_store, pwm.en.ch[masked(pin.value() / 2u)]);
}

std::uint64_t now() { return open(bus, timer).read(timer.timeraw); }

void set_alarm(alarm_number alarm, std::uint32_t delay) {
  const auto block = open(bus, timer);
  block.set_bits(one_store, timer.inte.alarm[alarm]);
  block.at(timer.alarm, alarm).write(timer.alarm = masked(now() + delay));
}

std::uint32_t take_alarms() {
  const auto block = open(bus, timer);
  const auto fired = block.read(timer.intr);
  block.acknowledge(fired);
  return fired.raw();
}

}
