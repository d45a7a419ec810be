#pragma once

#include <tilehal/core/config.hpp>

#include <concepts>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace tilehal::inline TILEHAL_ABI::description {

/// Asks `text` for a number in hexadecimal, with its "0x".
struct hex {
  std::uint64_t value;
};

/// A string built from parts: `text{"bit ", 31, " of ", hex{offset}}`. It stands in for
/// `std::string`, which Clang cannot evaluate at compile time with GCC 12's library.
class text {
public:
  constexpr text() = default;

  template <class... Parts> explicit constexpr text(const Parts&... parts) {
    (*this << ... << parts);
  }

  constexpr text& operator<<(std::string_view part) {
    characters_.insert(characters_.end(), part.data(), part.data() + part.size());
    return *this;
  }
  constexpr text& operator<<(char part) {
    characters_.push_back(part);
    return *this;
  }
  constexpr text& operator<<(hex part) { return (*this << "0x").digits(part.value, 16); }
  template <std::integral T> constexpr text& operator<<(T part) {
    const auto bits = static_cast<std::uint64_t>(part);
    return std::cmp_less(part, 0) ? (*this << '-').digits(0 - bits, 10) : digits(bits, 10);
  }

  [[nodiscard]] constexpr std::string_view view() const {
    return {characters_.data(), characters_.size()};
  }
  constexpr operator std::string_view() const { return view(); }

private:
  constexpr text& digits(std::uint64_t value, unsigned base) {
    if (value >= base)
      digits(value / base, base);
    return *this << "0123456789abcdef"[value % base];
  }

  friend class text_pool;
  std::vector<char> characters_;
};

/// Owns the characters that a description's `string_view`s point to. Moving it keeps them valid.
class text_pool {
public:
  constexpr text_pool() = default;
  constexpr text_pool(text_pool&&) = default;
  constexpr text_pool& operator=(text_pool&&) = default;

  /// Takes over `buffer`, whose characters stay where they are.
  constexpr char* adopt(std::vector<char> buffer) {
    return buffers_.emplace_back(std::move(buffer)).data();
  }

  /// A lasting copy of `value`. A null character follows it.
  constexpr std::string_view keep(text value) {
    const std::size_t size = value.view().size();
    value << '\0';
    return {adopt(std::move(value.characters_)), size};
  }
  constexpr std::string_view keep(std::string_view value) { return keep(text{value}); }

  /// As `keep`, for a reader's input. In the compiler the input is a literal and needs no copy.
  constexpr std::string_view keep_source(std::string_view source) {
    return std::is_constant_evaluated() ? source : keep(source);
  }

  /// Takes over all that `other` owns.
  constexpr void absorb(text_pool other) {
    for (auto& buffer : other.buffers_)
      buffers_.push_back(std::move(buffer));
  }

private:
  std::vector<std::vector<char>> buffers_;
};

}
