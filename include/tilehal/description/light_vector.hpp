#pragma once

#include <tilehal/core/failure.hpp>

#include <cstddef>
#include <initializer_list>

namespace tilehal::inline TILEHAL_ABI::detail {

/// The part of `std::vector` that the readers and the mock need. Each kind of `std::vector` adds
/// about as much to a file's compile time as a small header does, and they have dozens of kinds.
/// Spare room holds default-constructed elements, so `T` needs a default constructor.
template <class T> class light_vector {
public:
  using value_type = T;

  constexpr light_vector() = default;
  constexpr explicit light_vector(std::size_t count) { resize(count); }
  constexpr light_vector(std::size_t count, const T& value) { assign(count, value); }
  constexpr light_vector(std::initializer_list<T> values) { append(values.begin(), values.size()); }
  constexpr light_vector(const light_vector& other) { append(other.data_, other.size_); }
  constexpr light_vector(light_vector&& other) noexcept { swap(other); }
  constexpr light_vector& operator=(const light_vector& other) {
    if (this != &other)
      light_vector(other).swap(*this);
    return *this;
  }
  constexpr light_vector& operator=(light_vector&& other) noexcept {
    light_vector(static_cast<light_vector&&>(other)).swap(*this);
    return *this;
  }
  constexpr ~light_vector() { delete[] data_; }

  [[nodiscard]] constexpr std::size_t size() const { return size_; }
  [[nodiscard]] constexpr bool empty() const { return size_ == 0; }
  [[nodiscard]] constexpr T* data() { return data_; }
  [[nodiscard]] constexpr const T* data() const { return data_; }
  [[nodiscard]] constexpr T* begin() { return data_; }
  [[nodiscard]] constexpr const T* begin() const { return data_; }
  [[nodiscard]] constexpr T* end() { return data_ + size_; }
  [[nodiscard]] constexpr const T* end() const { return data_ + size_; }
  [[nodiscard]] constexpr T& front() { return *data_; }
  [[nodiscard]] constexpr const T& front() const { return *data_; }
  [[nodiscard]] constexpr T& back() { return data_[size_ - 1]; }
  [[nodiscard]] constexpr const T& back() const { return data_[size_ - 1]; }
  constexpr T& operator[](std::size_t index) { return data_[index]; }
  constexpr const T& operator[](std::size_t index) const { return data_[index]; }
  [[nodiscard]] constexpr const T& at(std::size_t index) const {
    require(index < size_, "at", "the index is past the end");
    return data_[index];
  }

  constexpr void reserve(std::size_t capacity) {
    if (capacity <= capacity_)
      return;
    T* const larger = new T[capacity]{};
    for (std::size_t i = 0; i < size_; ++i)
      larger[i] = static_cast<T&&>(data_[i]);
    delete[] data_;
    data_ = larger;
    capacity_ = capacity;
  }

  constexpr void resize(std::size_t count) {
    reserve(count);
    while (size_ > count)
      pop_back();
    size_ = count;
  }

  constexpr void assign(std::size_t count, T value) {
    resize(count);
    for (T& each : *this)
      each = value;
  }

  constexpr T& emplace_back() {
    if (size_ == capacity_)
      reserve(2 * size_ + 1);
    return data_[size_++];
  }
  constexpr T& emplace_back(T value) { return emplace_back() = static_cast<T&&>(value); }
  constexpr void push_back(T value) { emplace_back() = static_cast<T&&>(value); }
  constexpr void pop_back() { data_[--size_] = T{}; }
  constexpr void clear() { resize(0); }

  constexpr T* insert(const T* before, T value) {
    const auto index = static_cast<std::size_t>(before - data_);
    emplace_back();
    for (std::size_t i = size_ - 1; i > index; --i)
      data_[i] = static_cast<T&&>(data_[i - 1]);
    data_[index] = static_cast<T&&>(value);
    return data_ + index;
  }

  constexpr T* erase(const T* element) {
    T* const gap = data_ + (element - data_);
    for (T* each = gap; each + 1 != end(); ++each)
      *each = static_cast<T&&>(each[1]);
    pop_back();
    return gap;
  }

  constexpr void swap(light_vector& other) noexcept {
    T* const elements = data_;
    const std::size_t count = size_, capacity = capacity_;
    data_ = other.data_;
    size_ = other.size_;
    capacity_ = other.capacity_;
    other.data_ = elements;
    other.size_ = count;
    other.capacity_ = capacity;
  }

  constexpr bool operator==(const light_vector& other) const {
    bool equal = size_ == other.size_;
    for (std::size_t i = 0; equal && i < size_; ++i)
      equal = data_[i] == other.data_[i];
    return equal;
  }

private:
  constexpr void append(const T* values, std::size_t count) {
    reserve(count);
    for (; size_ < count; ++size_)
      data_[size_] = values[size_];
  }

  T* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

/// Removes the elements for which `unwanted` holds, and keeps the order of the others.
template <class T, class Test> constexpr void erase_if(light_vector<T>& elements, Test unwanted) {
  std::size_t kept = 0;
  for (T& each : elements)
    if (!unwanted(each) && &each != &elements[kept++])
      elements[kept - 1] = static_cast<T&&>(each);
  elements.resize(kept);
}

}
