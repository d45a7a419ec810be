// A size means something only if both sides do the same. So each routine and its twin in C are run
// on the same random answers, and must make the same accesses and give the same result.
#include "rp2040/firmware.hpp"
#include "stm32/firmware.hpp"

#include <doctest/doctest.h>

#include <array>
#include <map>
#include <random>
#include <stdexcept>
#include <string>
#include <type_traits>

namespace {
tilehal::mock* twin_bus = nullptr;
}

#define ADDRESS_OF(block, member)                                                                  \
  (reinterpret_cast<std::uintptr_t>(block) +                                                       \
   offsetof(std::remove_pointer_t<std::decay_t<decltype(block)>>, member))
#define READ(block, member) twin_bus->read<std::uint32_t>(ADDRESS_OF(block, member))
#define WRITE(block, member, value) twin_bus->write<std::uint32_t>(ADDRESS_OF(block, member), value)
#define BUS_ADDRESS(pointer, bytes)                                                                \
  static_cast<std::uint32_t>(twin_bus->bus_address(pointer, bytes))

// NOLINTBEGIN(bugprone-suspicious-include)
#include "twin.h"
namespace stm32_twin {
#include "stm32.c"
}
namespace rp2040_twin {
#include "rp2040.c"
}
// NOLINTEND(bugprone-suspicious-include)

void twin_fail() { throw std::out_of_range{"a check failed"}; }

namespace {

/// Notes each access, and answers reads at random. Half the time an answer repeats, so that a
/// counter's high word can hold still.
struct random_device final : tilehal::device_model {
  std::mt19937 random;
  std::map<std::uint64_t, std::uint64_t> last_answers;
  std::string log;

  explicit random_device(unsigned seed) : random{seed} {}

  void on_write(std::uint64_t address, std::uint64_t value, unsigned /*bits*/) override {
    log += "write " + tilehal::to_hex(address) + ' ' + tilehal::to_hex(value) + '\n';
  }
  std::optional<std::uint64_t> on_read(std::uint64_t address, unsigned /*bits*/) override {
    log += "read " + tilehal::to_hex(address) + '\n';
    std::uint64_t& answer = last_answers[address];
    return answer = random() % 2 == 0 ? answer : random();
  }
};

/// The accesses of `routine`, and then its result.
std::string behaviour_of(tilehal::mock& bus, unsigned seed, auto routine) {
  random_device device{seed};
  twin_bus = &bus;
  bus.attach(device);
  try {
    if constexpr (std::is_void_v<decltype(routine())>)
      routine();
    else
      device.log += std::to_string(routine());
  } catch (const std::exception&) {
    device.log += "failure";
  }
  bus.detach(device);
  return device.log;
}

}

#define SAME(typed_call, twin_call)                                                                \
  CHECK(behaviour_of(typed::bus, seed, [&] { return typed::typed_call; }) ==                       \
        behaviour_of(typed::bus, seed, [&] { return twin::twin_call; }))

TEST_CASE("the STM32 firmware and its twin make the same accesses") {
  namespace typed = stm32_firmware;
  namespace twin = stm32_twin;
  using tilehal::masked;
  const std::array<std::uint16_t, 5> frames{};
  for (unsigned seed = 0; seed < 128; ++seed) {
    const bool first = seed % 3 == 0, high = seed % 5 < 2;
    const typed::port port = first ? typed::port{tilehal::open(typed::bus, stm32::gpioa)}
                                   : typed::port{tilehal::open(typed::bus, stm32::gpiob)};
    auto* const block = reinterpret_cast<twin::gpio_block*>(first ? 0x4800'0000 : 0x4800'0400);
    const unsigned pin = seed % 16, function = seed / 8, channel = 1 + seed % 8, irq = seed % 102;
    const auto number = static_cast<std::uint16_t>(seed * 509);
    SAME(start_board(), start_board());
    SAME(make_output(port, masked(pin)), make_output(block, pin));
    SAME(make_input(port, masked(pin), high), make_input(block, pin, high));
    SAME(make_alternate(port, masked(pin), masked(function)), make_alternate(block, pin, function));
    SAME(set_pin(port, masked(pin), high), set_pin(block, pin, high));
    SAME(read_pin(port, masked(pin)), read_pin(block, pin));
    SAME(start_spi(seed % 10), start_spi(seed % 10));
    SAME(exchange(number), exchange(number));
    SAME(start_sending(tilehal::checked(channel), frames),
         start_sending(channel, frames.data(), 5));
    SAME(finish_sending(tilehal::checked(channel)), finish_sending(channel));
    SAME(enable_interrupt(tilehal::checked(irq)), enable_interrupt(irq));
    SAME(start_timer(tilehal::open(typed::bus, stm32::tim6), number),
         start_timer(reinterpret_cast<twin::timer_block*>(0x4000'1000), number));
    SAME(timer_interrupt(), timer_interrupt());
  }
  CHECK(typed::ticks == twin::ticks);
  CHECK(typed::ticks > 0);
}

TEST_CASE("the RP2040 firmware and its twin make the same accesses") {
  namespace typed = rp2040_firmware;
  namespace twin = rp2040_twin;
  using tilehal::checked;
  for (unsigned seed = 0; seed < 64; ++seed) {
    const unsigned pin = seed % 30, alarm = seed % 4;
    const auto period = static_cast<std::uint16_t>(seed * 997);
    SAME(release_resets(), release_resets());
    SAME(make_output(seed % 32), make_output(seed % 32));
    SAME(pull_up(checked(pin)), pull_up(pin));
    SAME(toggle_pin(checked(pin)), toggle_pin(pin));
    SAME(start_pwm(checked(pin), period, 77), start_pwm(pin, period, 77));
    SAME(stop_pwm(checked(pin)), stop_pwm(pin));
    SAME(now(), now());
    SAME(set_alarm(checked(alarm), seed), set_alarm(alarm, seed));
    SAME(take_alarms(), take_alarms());
  }
}
