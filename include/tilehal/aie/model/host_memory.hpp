#pragma once

#include <tilehal/core/config.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace tilehal::inline TILEHAL_ABI::aie::model::detail {

/// The buffers that shims can reach, each at its bus address. They are borrowed.
class host_memory {
public:
  /// Adds a buffer, in place of any that it overlaps.
  void map(std::uint64_t address, std::span<std::byte> bytes) {
    std::erase_if(buffers_, [&](const buffer& each) {
      return each.address - address < bytes.size() || address - each.address < each.bytes.size();
    });
    buffers_.push_back({address, bytes});
  }

  /// The four bytes at `address`, or null unless they all lie in one buffer.
  [[nodiscard]] std::byte* word_at(std::uint64_t address) const {
    for (const buffer& each : buffers_)
      if (each.bytes.size() >= 4 && address - each.address <= each.bytes.size() - 4)
        return each.bytes.data() + (address - each.address);
    return nullptr;
  }

private:
  struct buffer {
    std::uint64_t address;
    std::span<std::byte> bytes;
  };

  std::vector<buffer> buffers_;
};

}
