#pragma once

#include <tilehal/access/fallible.hpp>
#include <tilehal/tilehal.hpp>

#include <concepts>
#include <cstdint>
#include <cstring>
#include <span>

enum class i2c_error : std::uint8_t { none, no_acknowledge, arbitration_lost };

/// What a chip's own I2C driver offers: it sends some bytes to a device, and then receives some.
template <class Controller>
concept i2c_controller = requires(Controller& controller, std::span<std::uint8_t> bytes) {
  { controller.transfer(std::uint8_t{}, bytes, bytes) } -> std::same_as<i2c_error>;
};

/// A backend for one device on I2C. A frame is a register's number, and then its bytes. They are
/// copied as they travel, since the description says in which order they come.
template <i2c_controller Controller> struct i2c_bus {
  Controller& controller;
  std::uint8_t device;

  template <class T> tilehal::bus_result<T, i2c_error> read(std::uint64_t address) {
    std::uint8_t number[] = {static_cast<std::uint8_t>(address)}, bytes[sizeof(T)];
    if (const i2c_error error = controller.transfer(device, number, bytes);
        error != i2c_error::none)
      return tilehal::bus_error{error};
    T word;
    std::memcpy(&word, bytes, sizeof word);
    return word;
  }

  template <class T> tilehal::bus_result<void, i2c_error> write(std::uint64_t address, T word) {
    std::uint8_t frame[1 + sizeof(T)] = {static_cast<std::uint8_t>(address)};
    std::memcpy(frame + 1, &word, sizeof word);
    if (const i2c_error error = controller.transfer(device, frame, {}); error != i2c_error::none)
      return tilehal::bus_error{error};
    return {};
  }
};
