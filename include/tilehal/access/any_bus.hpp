#pragma once

#include <tilehal/access/bus.hpp>
#include <tilehal/core/failure.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

// The type and its table are outside the inline namespace, so that an `any_bus` can pass between
// builds with and without exceptions.
namespace tilehal::erasure {

template <class T> struct word_calls {
  T (*read)(void*, std::uint64_t);
  void (*write)(void*, std::uint64_t, T);
  void (*write_masked)(void*, std::uint64_t, T, T);
  void (*read_block)(void*, std::uint64_t, T*, std::size_t);
  void (*write_block)(void*, std::uint64_t, const T*, std::size_t);
  bool (*poll_masked)(void*, std::uint64_t, T, T, std::uint32_t);
};

struct calls : word_calls<std::uint8_t>,
               word_calls<std::uint16_t>,
               word_calls<std::uint32_t>,
               word_calls<std::uint64_t> {
  void (*barrier)(void*);
};

}

namespace tilehal::inline TILEHAL_ABI::detail {

/// Stands in for a bus at a width that it does not have.
struct lacking_width {
  template <class T> T read(std::uint64_t) {
    fail("any_bus", "the bus has no access of this width");
  }
  template <class T> void write(std::uint64_t address, T) { read<T>(address); }
};
inline constinit lacking_width refusing_bus;

template <class Bus, class T> struct erased_word {
  static auto& restore([[maybe_unused]] void* bus) {
    if constexpr (requires { requires 8 * sizeof(T) > Bus::widest_access; } ||
                  !readable_bus<Bus, T> || !writable_bus<Bus, T>)
      return refusing_bus;
    else
      return *static_cast<Bus*>(bus);
  }
  static T load(void* bus, std::uint64_t at) { return restore(bus).template read<T>(at); }
  static void store(void* bus, std::uint64_t at, T value) {
    restore(bus).template write<T>(at, value);
  }
  static void store_masked(void* bus, std::uint64_t at, T mask, T value) {
    write_masked(restore(bus), at, mask, value);
  }
  static void load_block(void* bus, std::uint64_t at, T* words, std::size_t count) {
    read_block(restore(bus), at, words, count);
  }
  static void store_block(void* bus, std::uint64_t at, const T* words, std::size_t count) {
    write_block(restore(bus), at, words, count);
  }
  static bool poll(void* bus, std::uint64_t at, T mask, T value, std::uint32_t looks) {
    return poll_masked(restore(bus), at, mask, value, attempts{looks}).met;
  }
  static constexpr erasure::word_calls<T> calls{load,       store,       store_masked,
                                                load_block, store_block, poll};
};

template <class Bus> struct erased_bus {
  static void order(void* bus) { barrier(*static_cast<Bus*>(bus)); }
  static constexpr erasure::calls calls{
      erased_word<Bus, std::uint8_t>::calls, erased_word<Bus, std::uint16_t>::calls,
      erased_word<Bus, std::uint32_t>::calls, erased_word<Bus, std::uint64_t>::calls, order};
};

}

namespace tilehal {

/// Any backend behind one type, for a driver that is compiled in a .cpp file. It borrows the bus,
/// uses no heap, and costs one indirect call for each access.
class any_bus {
  template <class T> [[nodiscard]] const erasure::word_calls<T>& at_width() const {
    return *calls_;
  }

public:
  template <class Bus, class Erased = detail::erased_bus<Bus>>
    requires(!std::is_same_v<Bus, any_bus> && !std::is_const_v<Bus> && readable_bus<Bus> &&
             writable_bus<Bus>)
  constexpr explicit any_bus(Bus& borrowed) : bus_{&borrowed}, calls_{&Erased::calls} {}

  template <class T> T read(std::uint64_t address) const {
    return at_width<T>().read(bus_, address);
  }
  template <class T> void write(std::uint64_t address, T value) const {
    at_width<T>().write(bus_, address, value);
  }

  // The bus's own optional members where it has them, and otherwise single accesses.
  template <class T> void write_masked(std::uint64_t address, T mask, T value) const {
    at_width<T>().write_masked(bus_, address, mask, value);
  }
  template <class T> void read_block(std::uint64_t address, T* words, std::size_t count) const {
    at_width<T>().read_block(bus_, address, words, count);
  }
  template <class T>
  void write_block(std::uint64_t address, const T* words, std::size_t count) const {
    at_width<T>().write_block(bus_, address, words, count);
  }
  template <class T>
  [[nodiscard]] bool poll_masked(std::uint64_t address, T mask, T value,
                                 std::uint64_t looks) const {
    return at_width<T>().poll_masked(bus_, address, mask, value,
                                     looks > UINT32_MAX ? UINT32_MAX
                                                        : static_cast<std::uint32_t>(looks));
  }
  void barrier() const { calls_->barrier(bus_); }

private:
  void* bus_;
  const erasure::calls* calls_;
};

}
