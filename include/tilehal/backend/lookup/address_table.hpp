#pragma once

#include <tilehal/description/light_vector.hpp>

#include <cstddef>
#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::detail {

/// A hash table whose keys are addresses. It uses open addressing, since a node-based map would
/// cost one more cache miss for each access to a mock, and far more compile time.
template <class Value> class address_table {
public:
  [[nodiscard]] bool empty() const { return used_ == 0; }

  /// The value at `address`, or null. The pointer lasts until an address is added.
  [[nodiscard]] TILEHAL_INLINE const Value* find(std::uint64_t address) const {
    if (slots_.empty())
      return nullptr;
    const slot& found = slots_[slot_of(address)];
    return found.used ? &found.value : nullptr;
  }

  /// The value at `address`, which is added if it is not there.
  Value& operator[](std::uint64_t address) {
    if (2 * used_ >= slots_.size())
      grow();
    slot& found = slots_[slot_of(address)];
    used_ += found.used ? 0 : 1;
    found.address = address;
    found.used = true;
    return found.value;
  }

private:
  struct slot {
    std::uint64_t address = 0;
    Value value{};
    bool used = false;
  };

  [[nodiscard]] TILEHAL_INLINE std::size_t slot_of(std::uint64_t address) const {
    constexpr std::uint64_t golden_ratio = 0x9E37'79B9'7F4A'7C15;
    const std::size_t size = slots_.size();
    auto index = static_cast<std::size_t>((address * golden_ratio) >> (64 - __builtin_ctzll(size)));
    while (slots_[index].address != address && slots_[index].used)
      index = (index + 1) & (size - 1);
    return index;
  }

  void grow() {
    light_vector<slot> before(slots_.empty() ? 16 : 2 * slots_.size());
    before.swap(slots_);
    for (slot& each : before)
      if (each.used)
        slots_[slot_of(each.address)] = static_cast<slot&&>(each);
  }

  light_vector<slot> slots_; ///< a power of two of them, at most half used
  std::size_t used_ = 0;
};

}
