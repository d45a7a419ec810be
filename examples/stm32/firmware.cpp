#include "firmware.hpp"

namespace stm32_firmware {
namespace {

using tilehal::checked;
using tilehal::masked;
using tilehal::open;

constexpr auto rcc = stm32::rcc;
constexpr auto gpio = stm32::gpio;
constexpr auto spi = stm32::spi1;
constexpr auto dma = stm32::dma1;
constexpr auto timer = stm32::tim;

constexpr tilehal::attempts patience{100'000};
constexpr unsigned input = 0, output = 1, alternate = 2; // a pin's modes
constexpr unsigned spi1_tx_request = 11;

}

std::uint32_t ticks = 0;

bool start_clock() {
  const auto clocks = open(bus, rcc);
  constexpr auto pll = rcc.rcc_pllcfgr;
  open(bus, stm32::flash).modify(stm32::flash.acr.latency = 4);
  clocks.write(pll.pllsrc = 2, pll.pllm = 3, pll.plln = 72, pll.pllren = true);
  clocks.set_bits(rcc.rcc_cr.pllon);
  if (!clocks.poll(patience, rcc.rcc_cr.pllrdy = true))
    return false;
  clocks.modify(rcc.rcc_cfgr.sw = 3);
  return clocks.poll(patience, rcc.rcc_cfgr.sws = 3).met;
}

void enable_peripherals() {
  const auto clocks = open(bus, rcc);
  clocks.set_bits(rcc.rcc_ahb1enr.dma1en, rcc.rcc_ahb1enr.dmamux1en);
  clocks.set_bits(rcc.rcc_ahb2enr.gpioaen, rcc.rcc_ahb2enr.gpioben);
  clocks.set_bits(rcc.rcc_apb1enr1.tim2en);
  clocks.set_bits(rcc.rcc_apb2enr.spi1en);
}

// A handler may change another pin of the same port, so this one is guarded.
void make_output(port on, pin_number pin) {
  on.modify(tilehal::guarded<interrupts_off>, gpio.moder.moder[pin] = output);
}

void make_input(port on, pin_number pin, bool pull_up) {
  on.modify(gpio.pupdr.pupdr[pin] = pull_up);
  on.modify(gpio.moder.moder[pin] = input);
}

void make_alternate(port on, pin_number pin, tilehal::bounded<0, 15> function) {
  on.modify(gpio.afr.afr[pin] = function);
  on.modify(gpio.moder.moder[pin] = alternate);
}

void set_pin(port on, pin_number pin, bool high) {
  if (high)
    on.write(gpio.bsrr.bs[pin] = true);
  else
    on.write(gpio.bsrr.br[pin] = true);
}

bool read_pin(port on, pin_number pin) { return on.read(gpio.idr.idr[pin]); }

void start_spi(unsigned divider) {
  const auto master = open(bus, spi);
  master.write(spi.cr1.br = checked(divider), spi.cr1.mstr = true, spi.cr1.ssm = true,
               spi.cr1.ssi = true);
  master.write(spi.cr2.ds = 15);
  master.set_bits(spi.cr1.spe);
}

std::int32_t exchange(std::uint16_t frame) {
  const auto master = open(bus, spi);
  if (!master.poll(patience, spi.sr.txe = true))
    return -1;
  master.write(spi.dr.dr = frame);
  if (!master.poll(patience, spi.sr.rxne = true))
    return -1;
  return master.read(spi.dr.dr);
}

void start_sending(dma_channel channel, std::span<const std::uint16_t> frames) {
  const auto master = open(bus, spi);
  const auto stream = open(bus, dma).at(dma.ch, channel);
  constexpr auto control = dma.ch.ccr;
  stream.write(dma.ch.cndtr.ndt = checked(frames.size()),
               dma.ch.cmar.ma = tilehal::address_of(frames),
               dma.ch.cpar.pa = master.address_of(spi.dr));
  open(bus, stm32::dmamux)
      .at(stm32::dmamux.ccr, masked(channel.value() - 1u))
      .write(stm32::dmamux.ccr.dmareq_id = spi1_tx_request);
  stream.barrier(); // the frames are in RAM before the channel starts
  stream.write(control.dir = true, control.minc = true, control.psize = 1, control.msize = 1,
               control.en = true);
  master.set_bits(spi.cr2.txdmaen);
}

bool finish_sending(dma_channel channel) {
  const auto controller = open(bus, dma);
  if (!controller.poll(patience, dma.isr.tcif[channel] = true))
    return false;
  controller.barrier(); // the frames are reused only after the channel has read them
  controller.write(dma.ifcr.tcif[channel] = true);
  controller.at(dma.ch, channel).clear_bits(dma.ch.ccr.en);
  return true;
}

void enable_interrupt(tilehal::bounded<0, 101> number) {
  open(bus, stm32::nvic).write(tilehal::one_store, stm32::nvic.iser.setena[number] = true);
}

void start_timer(any_timer counter, std::uint16_t milliseconds) {
  counter.write(timer.psc.psc = 35'999); // 4 kHz
  // The timers differ in this register's reset value, so a plain `write` would not compile.
  counter.write_from_zero(timer.arr.arr = masked(4u * milliseconds - 1));
  counter.write(timer.dier.uie = true, timer.cr1.cen = true);
}

void timer_interrupt() {
  constexpr auto flags = stm32::tim2.sr;
  const auto counter = open(bus, stm32::tim2);
  const auto seen = counter.read(flags);
  if (seen[flags.uif]) {
    counter.write(flags.uif = false); // writing 0 clears it, and the other flags are spared
    ++ticks;
  }
}

bool start_board() {
  if (!start_clock())
    return false;
  enable_peripherals();
  make_output(open(bus, stm32::gpioa), 5);
  make_alternate(open(bus, stm32::gpiob), 3, 5);
  make_alternate(open(bus, stm32::gpiob), 5, 5);
  start_spi(3);
  start_timer(open(bus, stm32::tim2), 500);
  enable_interrupt(28);
  return true;
}

}
