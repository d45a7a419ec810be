#pragma once

#include <tilehal/aie/array/device.hpp>

#include <cstdint>

// An NPU's firmware can do two things that are not register accesses. They reach a backend through
// two more optional members.
namespace tilehal::inline TILEHAL_ABI::aie {

/// A backend that takes the firmware's operations: a `transaction`, or `model::firmware`.
///   patch_address(address, argument, offset)   the shim descriptor whose address word is at
///                                              `address` gets that argument's address + `offset`
///   wait_token(tile, mm2s, channel)            takes one token of a channel of the tile at address
///                                              `tile`, and returns false if none comes
template <class Bus>
concept firmware_bus = requires(Bus& bus, std::uint64_t address, std::uint32_t number) {
  bus.patch_address(address, number, address);
  requires std::is_same_v<decltype(bus.wait_token(address, true, number)), bool>;
};

/// A place in a buffer that the host passes to the kernel when it starts it.
struct kernel_argument {
  number<0, 255, "argument"> argument; ///< which of the kernel's buffers, from 0
  bytes<0, (std::uint64_t{1} << 48) - 4, "offset"> offset = 0; ///< bytes into that buffer
};

namespace detail {

/// What a tile keeps for those operations: the bus and its own address. On any other bus it is
/// empty.
template <class Bus> struct firmware_link {
  constexpr firmware_link() = default;
  TILEHAL_INLINE constexpr firmware_link(Bus&, const auto& /*chip*/, const auto& /*position*/) {}
};

template <firmware_bus Bus> struct firmware_link<Bus> {
  constexpr firmware_link() = default;
  constexpr firmware_link(Bus& borrowed_bus, const auto& of_device, const auto& at_position)
      : bus_{&borrowed_bus},
        tile_{grid_of(of_device).address_of({at_position.column, at_position.row})} {}

  constexpr void patch_address(std::uint64_t offset, kernel_argument from) const {
    bus().patch_address(tile_ + offset, from.argument, from.offset);
  }

  [[nodiscard]] constexpr bool wait_token(bool mm2s, std::uint32_t channel) const {
    return bus().wait_token(tile_, mm2s, channel);
  }

private:
  [[nodiscard]] constexpr Bus& bus() const {
    require(bus_ != nullptr, "firmware operation", "it needs a tile made from a bus and a device");
    return *bus_;
  }

  Bus* bus_ = nullptr;
  std::uint64_t tile_ = 0;
};

}
}
