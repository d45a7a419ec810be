#pragma once

#include <tilehal/aie/array/device.hpp>
#include <tilehal/devices/aie_npi.hpp>

#include <concepts>
#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::aie {

namespace detail {

/// The three stores with which aie-rt opens or closes the protected registers of every column.
template <class Device, class Bus>
constexpr void set_protected_access(Bus& bus, std::uint64_t npi_address, bool enable) {
  constexpr auto lock = ::aie_npi::npi.pcsr_lock;
  constexpr auto control = ::aie_npi::npi.protected_reg_control;
  const auto npi = open(bus, based(::aie_npi::npi, npi_address));
  // aie-rt follows each store with a poll under an empty mask, which is one read of the register.
  const auto read_back = [&](auto stored) {
    static_cast<void>(poll_masked(bus, npi_address + spec_of(stored).offset, std::uint32_t{0},
                                  std::uint32_t{0}, attempts{1}));
  };
  npi.write(lock.key = 0xF9E8'D7C6);
  read_back(lock);
  npi.write(control.enable = enable, control.first_column = 0,
            control.last_column = column_of<Device>::maximum);
  read_back(control);
  npi.write(lock.key = 0);
  read_back(lock);
}

}

/// Calls `action()` with the array's protected registers open, and closes them again, also if it
/// throws. After AIE1, the column clock that `ungate_clock` and `gate_column` write is one of them.
/// `npi_bus` reaches the array's NoC programming interface (NPI), and may be the array's bus too.
/// `npi_address` differs from part to part, so take it from the address map of your own.
template <backend Bus, ml_device Device, std::invocable Action>
constexpr void with_protected_registers(Bus& npi_bus, const Device& /*chip*/, Action action,
                                        std::uint64_t npi_address) {
  detail::set_protected_access<Device>(npi_bus, npi_address, true);
#if defined(__cpp_exceptions)
  try {
    action();
  } catch (...) {
    detail::set_protected_access<Device>(npi_bus, npi_address, false);
    throw;
  }
#else
  action();
#endif
  detail::set_protected_access<Device>(npi_bus, npi_address, false);
}

}
