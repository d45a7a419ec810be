#pragma once

#include "stm32/usart1.hpp"

#include <tilehal/tilehal.hpp>

inline constexpr auto usart = stm32::usart1;

template <tilehal::backend Bus> class serial {
public:
  serial(tilehal::handle<Bus, decltype(usart)> port, unsigned clock_hz, unsigned baud)
      : port_{port} {
    const unsigned sixteenths = clock_hz / baud;
    port_.write(usart.brr.div_mantissa = tilehal::checked(sixteenths / 16),
                usart.brr.div_fraction = tilehal::masked(sixteenths));
    port_.modify(usart.cr1.ue = true, usart.cr1.te = true);
  }

  [[nodiscard]] bool send(char letter) {
    if (!port_.poll(tilehal::attempts{100'000}, usart.sr.txe = true))
      return false;
    port_.write(usart.dr.dr = letter); // a char always fits nine bits
    return true;
  }

  void clear_sent_flag() { port_.modify(usart.sr.tc = false); }

private:
  tilehal::handle<Bus, decltype(usart)> port_;
};
