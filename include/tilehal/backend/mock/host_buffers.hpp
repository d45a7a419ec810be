#pragma once

#include <tilehal/backend/lookup/hex.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/description/light_vector.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace tilehal::inline TILEHAL_ABI::detail {

/// Gives the test's buffers the small addresses that they would have on a chip, and turns those
/// back into pointers. A host's own pointers do not fit in a 32-bit register.
class host_buffers {
public:
  /// Buffers that are not yet known get addresses from `address` up.
  void continue_at(std::uint64_t address) { next_ = address; }

  /// The address of the `bytes` at `pointer`, where 0 bytes means that the size is unknown. It
  /// keeps the pointer's alignment, up to 4 KiB. A part of a known buffer gets its address within
  /// that buffer.
  std::uint64_t address_of(std::uintptr_t pointer, std::size_t bytes) {
    if (pointer == 0)
      return 0;
    for (const buffer& known : buffers_)
      if (known.sized ? known.holds(pointer - known.pointer, bytes == 0 ? 1 : bytes)
                      : bytes == 0 && pointer == known.pointer)
        return known.address + (pointer - known.pointer);
    const std::uint64_t address = next_ + (pointer - next_) % kept_alignment;
    const buffer added{pointer, address, bytes == 0 ? room_if_unsized : bytes, bytes != 0};
    buffers_.push_back(added);
    next_ = address + added.bytes + kept_alignment; // the gap catches a transfer that overruns
    return address;
  }

  /// The `bytes` at `address`. Fails unless they lie within one buffer.
  [[nodiscard]] std::span<std::byte> at(std::uint64_t address, std::size_t bytes) const {
    std::string cause = "no address_of has given that address";
    for (const buffer& known : buffers_) {
      const std::uint64_t offset = address - known.address;
      if (known.holds(offset, bytes))
        return {reinterpret_cast<std::byte*>(known.pointer + offset), bytes};
      if (offset < known.bytes + kept_alignment)
        cause = "the buffer at " + to_hex(known.address) + " has only " +
                std::to_string(known.bytes) + " bytes";
    }
    fail("mock", (std::to_string(bytes) + " bytes at " + to_hex(address) + ": " + cause).c_str());
  }

private:
  static constexpr std::uint64_t kept_alignment = 4096;
  static constexpr std::uint64_t room_if_unsized = 1 << 20;

  struct buffer {
    std::uintptr_t pointer;
    std::uint64_t address;
    std::uint64_t bytes;
    bool sized;

    [[nodiscard]] bool holds(std::uint64_t offset, std::uint64_t count) const {
      return offset <= bytes && count <= bytes - offset;
    }
  };

  light_vector<buffer> buffers_;
  std::uint64_t next_ = 0x2000'0000; ///< where Cortex-M has its RAM
};

}
