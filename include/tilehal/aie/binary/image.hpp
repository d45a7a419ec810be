#pragma once

#include <tilehal/aie/transaction/operation.hpp>
#include <tilehal/core/failure.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

// What the writers of transaction binaries and of CDOs share.
namespace tilehal::inline TILEHAL_ABI::aie {

/// The bytes of an exported file, in room for `Capacity` of them. It converts to a `std::span`.
template <std::size_t Capacity> class binary_image {
public:
  /// The file's first byte.
  [[nodiscard]] constexpr const std::byte* data() const { return bytes_.data(); }

  /// How many bytes the file has.
  [[nodiscard]] constexpr std::size_t size() const { return size_; }

  /// The file's first byte, for a loop over them all.
  [[nodiscard]] constexpr const std::byte* begin() const { return data(); }

  /// The end of the file's bytes.
  [[nodiscard]] constexpr const std::byte* end() const { return data() + size_; }

  /// Adds a little-endian word at the end.
  constexpr void append(std::uint32_t word) {
    require(Capacity - size_ >= 4, "binary_image", "it is full");
    size_ += 4;
    replace(size_ / 4 - 1, word);
  }

  /// Changes word `index`, which has been appended.
  constexpr void replace(std::size_t index, std::uint32_t word) {
    require(index < size_ / 4, "binary_image", "it has no such word");
    for (std::size_t i = 0; i < 4; ++i)
      bytes_[4 * index + i] = static_cast<std::byte>(word >> 8 * i);
  }

private:
  alignas(std::uint32_t) std::array<std::byte, Capacity> bytes_{};
  std::size_t size_ = 0;
};

namespace detail {

constexpr std::uint32_t low_word(std::uint64_t number) {
  return static_cast<std::uint32_t>(number);
}
constexpr std::uint32_t high_word(std::uint64_t number) { return low_word(number >> 32); }

/// Calls `visit` with the operations that make each record of a file. Plain writes to consecutive
/// words come together, as a block. Anything else comes alone. Barriers are left out: neither
/// format has one, and both are run one operation after another. The waits for room that `queues`
/// asks for are added.
constexpr void for_each_record(std::span<const operation> list, auto queues, auto visit) {
  using enum operation::action;
  while (!list.empty()) {
    std::size_t count = 1;
    while (list[0].kind == write && count < list.size() && list[count].kind == write &&
           list[count].address == list[0].address + 4 * count)
      ++count;
    for (const operation& each : list.first(count))
      queues.note(each, [&](const operation& wait) { visit(std::span{&wait, 1}); });
    if (list[0].kind != barrier)
      visit(list.first(count));
    list = list.subspan(count);
  }
}

}
}
