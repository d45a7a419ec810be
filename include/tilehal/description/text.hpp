#pragma once

#include <tilehal/core/name_text.hpp>
#include <tilehal/description/vector.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

namespace tilehal::inline TILEHAL_ABI::description {

/// Asks `text` for a number in hexadecimal, with its "0x".
struct hex {
  std::uint64_t value;
};

/// A string built from parts: `text{"bit ", 31, " of ", hex{offset}}`. Clang cannot evaluate
/// GCC 12's `std::string` at compile time, and a `vector<char>` takes ten times the steps.
/// Do not choose between two temporary texts with `?:`. GCC 12 destroys one twice at compile time.
class text {
public:
  constexpr text() = default;
  constexpr text(const text& other) { *this << other.view(); }
  constexpr text(text&& other) noexcept
      : data_{other.data_}, size_{other.size_}, capacity_{other.capacity_} {
    other.data_ = nullptr;
    other.size_ = other.capacity_ = 0;
  }
  constexpr text& operator=(text other) noexcept {
    std::swap(data_, other.data_);
    size_ = other.size_;
    capacity_ = other.capacity_;
    return *this;
  }
  constexpr ~text() { delete[] data_; }

  constexpr text& operator<<(std::string_view part) {
    const std::size_t count = part.size();
    const char* const old = size_ + count > capacity_ ? grow(count) : nullptr;
    copy(data_ + size_, part.data(), count);
    size_ += count;
    delete[] old; // not earlier, since `part` may point into the old buffer
    return *this;
  }
  constexpr text& operator<<(char part) {
    if (size_ == capacity_)
      delete[] grow(1);
    data_[size_++] = part;
    return *this;
  }
  /// Makes it a `text_sink`.
  constexpr void push_back(char part) { *this << part; }
  constexpr text& operator<<(hex part) { return (*this << "0x").digits(part.value, 16); }
  template <std::integral T> constexpr text& operator<<(T part) {
    const auto bits = static_cast<std::uint64_t>(part);
    return std::cmp_less(part, 0) ? (*this << '-').digits(0 - bits, 10) : digits(bits, 10);
  }

  template <class... Parts>
    requires(sizeof...(Parts) != 0)
  explicit constexpr text(const Parts&... parts) {
    (*this << ... << parts);
  }

  [[nodiscard]] constexpr std::string_view view() const { return {data_, size_}; }
  constexpr operator std::string_view() const { return {data_, size_}; }

private:
  static constexpr void copy(char* to, const char* from, std::size_t count) {
    if (std::is_constant_evaluated())
      for (const char* const end = from + count; from != end;)
        *to++ = *from++;
    else if (count != 0)
      __builtin_memcpy(to, from, count);
  }

  /// Makes room for `more` characters, and gives the old buffer for the caller to delete.
  constexpr char* grow(std::size_t more) {
    char* const old = data_;
    capacity_ = 2 * size_ + more + 24;
    data_ = new char[capacity_];
    copy(data_, old, size_);
    return old;
  }

  constexpr text& digits(std::uint64_t value, unsigned base) {
    append_number(*this, value, base);
    return *this;
  }

  char* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

/// Owns the characters that a description's `string_view`s point to. Moving it keeps them valid.
class text_pool {
public:
  constexpr text_pool() = default;
  constexpr text_pool(text_pool&& other) noexcept
      : newest_{std::exchange(other.newest_, nullptr)} {}
  constexpr text_pool& operator=(text_pool other) noexcept {
    std::swap(newest_, other.newest_);
    return *this;
  }
  constexpr ~text_pool() {
    while (newest_ != nullptr)
      delete std::exchange(newest_, newest_->older);
  }

  /// Takes over `buffer`, whose characters stay where they are.
  constexpr char* adopt(vector<char> buffer) {
    newest_ = new entry{{}, newest_, std::move(buffer)};
    return newest_->adopted.data();
  }

  /// A lasting copy of `value`. A null character follows it.
  constexpr std::string_view keep(text value) {
    const std::size_t size = value.view().size();
    newest_ = new entry{std::move(value << '\0'), newest_};
    return {newest_->characters.view().data(), size};
  }
  constexpr std::string_view keep(std::string_view value) { return keep(text{value}); }

  /// A lasting copy of a reader's input. In the compiler the input is a literal and needs no copy.
  constexpr std::string_view keep_source(std::string_view source) {
    return std::is_constant_evaluated() ? source : keep(source);
  }

  /// Takes over all that `other` owns.
  constexpr void absorb(text_pool other) {
    while (other.newest_ != nullptr) {
      entry* const moved = std::exchange(other.newest_, other.newest_->older);
      moved->older = std::exchange(newest_, moved);
    }
  }

private:
  struct entry {
    text characters;
    entry* older;
    vector<char> adopted{};
  };

  entry* newest_ = nullptr;
};

}
