#pragma once

// The everyday jobs of a Cortex-M core that need more than one plain register call.
//
//   tilehal::direct bus;   // in a test: tilehal::mock bus{chip::Device, cortex_m::Device}
//   cortex_m::set_priority<2>(bus, chip::Interrupt::uart0, 1);   // this chip has 2 priority bits
//   cortex_m::enable_interrupt(bus, chip::Interrupt::uart0);
//   cortex_m::start_systick(bus, 48'000);

#include <tilehal/access/guards.hpp>
#include <tilehal/devices/cortex_m.hpp>
#include <tilehal/tilehal.hpp>

#include <cstdint>
#include <type_traits>

namespace cortex_m {

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow" // `systick` is a module too

/// The core's own exceptions whose priority can be set. They have CMSIS's negative numbers.
enum class Exception : std::int8_t {
  memory_management = -12,
  bus_fault = -11,
  usage_fault = -10,
  secure_fault = -9,
  svcall = -5,
  debug_monitor = -4,
  pendsv = -2,
  systick = -1,
};

#pragma GCC diagnostic pop

inline namespace TILEHAL_ABI {

/// The number of one of a chip's interrupts: its `Interrupt`, CMSIS's `IRQn_Type`, an integer or
/// a `bounded`. A number outside 0..495 is a failure.
template <class T>
concept interrupt_number =
    (tilehal::integer<T> && !std::is_same_v<T, bool>) || tilehal::ranged_number<T>;

/// Something that has a priority: an interrupt, or one of the core's own exceptions.
template <class T>
concept priority_holder = interrupt_number<T> || std::is_same_v<T, Exception>;

/// A priority on a chip that has `Bits` priority bits, which CMSIS calls `__NVIC_PRIO_BITS`. Level
/// 0 is the most urgent.
template <unsigned Bits>
  requires(Bits >= 2 && Bits <= 8)
using priority_level = tilehal::bounded<0, (1u << Bits) - 1>;

namespace detail {

#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
inline constexpr bool runs_on_the_core = true;
#else
inline constexpr bool runs_on_the_core = false;
#endif

/// It is a template so that only a use of the cycle counter tests it.
template <class Bus>
inline constexpr bool may_have_cycle_counter =
#if defined(__ARM_ARCH_ISA_THUMB) && __ARM_ARCH_ISA_THUMB == 1
    !runs_on_the_core;
#else
    true;
#endif

/// Makes a store to the core take effect before the next instruction.
TILEHAL_INLINE void take_effect(const auto& registers) {
  (registers.barrier)();
  if constexpr (runs_on_the_core)
    __asm__ volatile("isb" ::: "memory");
}

/// Keeps the compiler from moving accesses to RAM across a store that may start a handler.
TILEHAL_INLINE void keep_order() { __asm__ volatile("" ::: "memory"); }

template <priority_holder T> TILEHAL_INLINE constexpr auto number_of(T source) {
  if constexpr (tilehal::ranged_number<T>)
    return source.value();
  else
    return +static_cast<tilehal::detail::number_t<T>>(source);
}

}

/// Lets an interrupt through to its handler, which sees all that the program stored before.
TILEHAL_INLINE void enable_interrupt(tilehal::backend auto& bus, interrupt_number auto interrupt) {
  detail::keep_order();
  tilehal::open(bus, nvic).write(nvic.iser.setena[tilehal::checked(detail::number_of(interrupt))] =
                                     true);
  detail::keep_order();
}

/// Disables an interrupt. Its handler does not start once this has returned, which a bare store to
/// ICER does not promise.
TILEHAL_INLINE void disable_interrupt(tilehal::backend auto& bus, interrupt_number auto interrupt) {
  const auto registers = tilehal::open(bus, nvic);
  registers.write(nvic.icer.clrena[tilehal::checked(detail::number_of(interrupt))] = true);
  detail::take_effect(registers);
}

/// Sets the priority of an interrupt or an `Exception`, on a chip that has `Bits` priority bits.
/// Four priorities share a word, which this reads and writes back, as a Cortex-M0 needs. So guard
/// the call if a handler sets priorities too.
template <unsigned Bits>
TILEHAL_INLINE void set_priority(tilehal::backend auto& bus, priority_holder auto source,
                                 priority_level<Bits> level) {
  const auto stored = static_cast<std::uint8_t>(level.value() << (8 - Bits));
  const auto number = detail::number_of(source);
  if (tilehal::detail::is_negative(number))
    tilehal::open(bus, scb).modify(scb.shpr.pri[tilehal::checked(number + 16)] = stored);
  else
    tilehal::open(bus, nvic).modify(nvic.ipr.pri[tilehal::checked(number)] = stored);
}

/// The priority level of an interrupt or an `Exception`, on a chip that has `Bits` priority bits.
template <unsigned Bits>
[[nodiscard]] TILEHAL_INLINE priority_level<Bits> priority(tilehal::backend auto& bus,
                                                           priority_holder auto source) {
  const auto number = detail::number_of(source);
  const unsigned stored =
      tilehal::detail::is_negative(number)
          ? tilehal::open(bus, scb).read(scb.shpr.pri[tilehal::checked(number + 16)])
          : tilehal::open(bus, nvic).read(nvic.ipr.pri[tilehal::checked(number)]);
  return tilehal::masked(stored >> (8 - Bits));
}

/// Starts SysTick afresh, so that its exception comes once in every `period` cycles of the
/// processor's clock. The exception's priority stays as it is.
TILEHAL_INLINE void start_systick(tilehal::backend auto& bus,
                                  tilehal::bounded<2, 0x100'0000> period) {
  const auto timer = tilehal::open(bus, systick);
  timer.write(systick.load.reload = tilehal::masked(period.value() - 1));
  timer.write(systick.val.current = 0); // its value after a reset is not defined
  detail::keep_order();
  timer.write(systick.ctrl.enable = true, systick.ctrl.tickint = true,
              systick.ctrl.clksource = true);
}

/// Stops SysTick, and withdraws its exception if that is pending.
TILEHAL_INLINE void stop_systick(tilehal::backend auto& bus) {
  tilehal::open(bus, systick).write(systick.ctrl.enable = false, systick.ctrl.clksource = true);
  const auto control = tilehal::open(bus, scb);
  control.write(scb.icsr.pendstclr = true);
  detail::take_effect(control);
}

/// Completes every earlier store, and resets the chip. Compiled for a Cortex-M, it then waits for
/// the reset and never returns. Elsewhere it returns, so that a test can see the request.
TILEHAL_INLINE void system_reset(tilehal::backend auto& bus) {
  const auto control = tilehal::open(bus, scb);
  (control.barrier)();
  control.modify(scb.aircr.sysresetreq = true);
  (control.barrier)();
  while (detail::runs_on_the_core)
    detail::keep_order();
}

/// Starts `dwt.cyccnt` from 0, whether or not a debugger has enabled the unit. Returns false if the
/// core has no cycle counter. It does not compile for a Cortex-M0, M0+ or M23, which never have
/// one.
template <tilehal::backend Bus> [[nodiscard]] bool start_cycle_counter(Bus& bus) {
  static_assert(detail::may_have_cycle_counter<Bus>,
                "tilehal: this core has no cycle counter; count with SysTick instead");
  constexpr std::uint32_t unlock_key = 0xC5AC'CE55;
  tilehal::open(bus, dcb).modify(dcb.demcr.trcena = true);
  const auto unit = tilehal::open(bus, dwt);
  if (unit.read(dwt.ctrl.nocyccnt))
    return false;
  if (unit.read(dwt.lsr.access))
    unit.write(dwt.lar = unlock_key);
  unit.write(dwt.cyccnt = 0);
  unit.modify(dwt.ctrl.cyccntena = true);
  return unit.read(dwt.ctrl.cyccntena);
}

}
}
