#pragma once

#include <tilehal/backend/direct.hpp>
#include <tilehal/backend/mapping/window.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>

namespace tilehal::inline TILEHAL_ABI {

namespace detail {

/// Reaches memory by pointers, and refuses at compile time to write it.
struct read_only_memory : direct {
  template <class T, class... Rest> static void write(const Rest&...) {
    static_assert(sizeof(T) == 0, "tilehal: this mapping is read-only; use tilehal::mapped");
  }
  template <class T, class... Rest> static void write_block(const Rest&... rest) {
    write<T>(rest...);
  }
};

}

/// A backend over memory that Linux maps: use it as `mapped` or `read_only_mapped`. It owns the
/// mapping, which must outlive its handles; moving it keeps them valid.
///
/// Opening a handle checks once that its registers are mapped, and each access is then one load or
/// store. Its own `read` and `write` are checked every time, for range and alignment.
template <bool Writable> class basic_mapped {
public:
  /// How a handle reaches the pointer that `locate` gave it.
  using memory = std::conditional_t<Writable, direct, detail::read_only_memory>;

  /// The widest access that the target makes in one piece.
  static constexpr unsigned widest_access = direct::widest_access;

  /// Maps all of a BAR, a UIO map or a file. A failure says what to do about it.
  template <map_source Source>
    requires(!std::is_same_v<Source, dev_mem>)
  explicit basic_mapped(const Source& what_to_map)
      : window_{detail::map_window(detail::open_source(what_to_map, Writable), {}, Writable)} {}

  /// Maps just one range, which may start and end anywhere; see `range_of`.
  template <map_source Source>
  basic_mapped(const Source& what_to_map, address_range wanted_range)
      : window_{detail::map_window(detail::open_source(what_to_map, Writable), wanted_range,
                                   Writable)} {}

  /// Takes over the mapping. Every access to `moved_from` then fails.
  basic_mapped(basic_mapped&& moved_from) noexcept : window_{std::move(moved_from.window_)} {
    moved_from.window_.range = detail::no_addresses;
  }
  basic_mapped& operator=(basic_mapped&& other) noexcept {
    basic_mapped taken{std::move(other)};
    std::swap(window_, taken.window_);
    return *this;
  }

  /// The addresses that are mapped.
  [[nodiscard]] address_range range() const { return window_.range; }

  /// The pointer for address `first`. Fails unless every byte up to `last` is mapped.
  [[nodiscard]] std::uintptr_t locate(std::uint64_t first, std::uint64_t last) const {
    if (!window_.range.contains({first, last})) [[unlikely]]
      refuse_outside({first, last});
    return window_.pointer + static_cast<std::uintptr_t>(first - window_.range.first);
  }

  /// Loads the word at `address`. Fails if it is not mapped, or is misaligned.
  template <std::unsigned_integral T> [[nodiscard]] T read(std::uint64_t address) const {
    return direct::read<T>(words_at<T>(address, 1));
  }

  /// Stores `value` at `address`. Fails if it is not mapped, or is misaligned.
  template <std::unsigned_integral T>
    requires Writable
  void write(std::uint64_t address, T value) {
    direct::write<T>(words_at<T>(address, 1), value);
  }

  /// Loads `count` words from `address` up, with one access each, once it has checked them all.
  template <std::unsigned_integral T>
  void read_block(std::uint64_t address, T* words, std::size_t count) const {
    if (count != 0)
      direct::read_block<T>(words_at<T>(address, count), words, count);
  }

  /// Stores `count` words from `address` up, with one access each, once it has checked them all.
  template <std::unsigned_integral T>
    requires Writable
  void write_block(std::uint64_t address, const T* words, std::size_t count) {
    if (count != 0)
      direct::write_block<T>(words_at<T>(address, count), words, count);
  }

  /// Completes every earlier access, to RAM or to a device, before any later one begins.
  static void(barrier)() { (direct::barrier)(); }

private:
  template <class T>
  [[nodiscard]] std::uintptr_t words_at(std::uint64_t address, std::uint64_t count) const {
    if (count > UINT64_MAX / sizeof(T)) [[unlikely]]
      refuse_outside({address, UINT64_MAX});
    const address_range bytes{address, address + (count * sizeof(T) - 1)};
    const std::uintptr_t pointer = locate(bytes.first, bytes.last);
    if (pointer % sizeof(T) != 0) [[unlikely]]
      refuse(bytes, " is misaligned for a " + std::to_string(8 * sizeof(T)) + "-bit access");
    return pointer;
  }

  [[noreturn]] void refuse_outside(address_range bytes) const {
    refuse(bytes, " is outside the mapped range " + window_.range.text());
  }

  [[noreturn]] void refuse(address_range bytes, const std::string& problem) const {
    if (window_.range == detail::no_addresses)
      fail("mapped", "it has been moved from");
    detail::refuse(window_.name, bytes.text() + problem);
  }

  detail::mapped_window window_;
};

/// Maps registers for reading and writing.
using mapped = basic_mapped<true>;

/// Maps registers for reading alone. A write through it does not compile.
using read_only_mapped = basic_mapped<false>;

}
