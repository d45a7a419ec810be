#pragma once

// Typed register access, and the `direct` backend. It needs no heap, exceptions or RTTI.
//
//   #include <tilehal/tilehal.hpp>
//   #include "chip.hpp"                          // tilehal generate chip.svd --name chip -o .
//
//   tilehal::direct bus;                         // in a test: tilehal::mock bus{chip::Device}
//   constexpr auto regs = chip::uart0;
//   auto uart = tilehal::open(bus, regs);        // on a grid, add {.column = 3, .row = 2}
//
//   uart.write(regs.ctrl.enable = true, regs.ctrl.parity = regs.ctrl.parity.even);  // one store
//   uart.modify(regs.baud.div = 26);                     // the compiler checks a constant
//   uart.modify(regs.baud.div = tilehal::checked(div));  // fails before the bus is touched
//   uart.modify(regs.baud.div = tilehal::masked(div));   // cut to the field, for free
//
//   auto status = uart.read(regs.status);        // one load
//   if (status[regs.status.overrun])
//     uart.acknowledge(status);                  // clears the flags seen, and no others
//   if (!uart.poll(tilehal::attempts{1000}, regs.status.busy = false))
//     give_up();

#include <tilehal/core/config.hpp>

#if __cplusplus >= 202002L
#include <tilehal/access/address.hpp>
#include <tilehal/access/any_bus.hpp>
#include <tilehal/access/handle.hpp>
#include <tilehal/access/name_at.hpp>
#include <tilehal/access/open.hpp>
#include <tilehal/access/snapshot.hpp>
#include <tilehal/access/tile_range.hpp>
#include <tilehal/backend/direct.hpp>

#include <initializer_list> // The language needs it for a driver's `for (auto pin : {1, 2})`.
#endif
