#pragma once

#include <tilehal/access/bus.hpp>
#include <tilehal/core/failure.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

// Outside the inline namespace, so that one can pass between builds with and without exceptions.
namespace tilehal {

/// Any backend behind one type, for a driver that is compiled in a .cpp file. It borrows the bus,
/// uses no heap, and costs one indirect call for each access.
class any_bus {
  template <class T> struct word_calls {
    T (*read)(void*, std::uint64_t);
    void (*write)(void*, std::uint64_t, T);
    void (*write_masked)(void*, std::uint64_t, T, T);
    void (*read_block)(void*, std::uint64_t, T*, std::size_t);
    void (*write_block)(void*, std::uint64_t, const T*, std::size_t);
  };
  struct calls : word_calls<std::uint8_t>,
                 word_calls<std::uint16_t>,
                 word_calls<std::uint32_t>,
                 word_calls<std::uint64_t> {
    void (*barrier)(void*);
  };

  /// Stands in for a bus at a width that its target would have to split.
  template <class Bus> struct too_narrow {
    template <class T> T read(std::uint64_t) { fail("any_bus", "the bus has no access this wide"); }
    template <class T> void write(std::uint64_t address, T) { read<T>(address); }
  };

  template <class Bus, class T> static decltype(auto) restore([[maybe_unused]] void* bus) {
    if constexpr (requires { requires 8 * sizeof(T) > Bus::widest_access; }) {
      static constinit too_narrow<Bus> refusal;
      return (refusal);
    } else {
      return *static_cast<Bus*>(bus);
    }
  }

  template <class Bus, class T>
  static constexpr word_calls<T> word_calls_of{
      [](void* erased, std::uint64_t at) -> T {
        return restore<Bus, T>(erased).template read<T>(at);
      },
      [](void* erased, std::uint64_t at, T bits) {
        restore<Bus, T>(erased).template write<T>(at, bits);
      },
      [](void* erased, std::uint64_t at, T replaced, T bits) {
        detail::write_masked(restore<Bus, T>(erased), at, replaced, bits);
      },
      [](void* erased, std::uint64_t at, T* words, std::size_t word_count) {
        detail::read_block(restore<Bus, T>(erased), at, words, word_count);
      },
      [](void* erased, std::uint64_t at, const T* words, std::size_t word_count) {
        detail::write_block(restore<Bus, T>(erased), at, words, word_count);
      }};

  template <class Bus>
  static constexpr calls calls_of{
      word_calls_of<Bus, std::uint8_t>, word_calls_of<Bus, std::uint16_t>,
      word_calls_of<Bus, std::uint32_t>, word_calls_of<Bus, std::uint64_t>,
      [](void* erased) { detail::barrier(*static_cast<Bus*>(erased)); }};

  template <class T> [[nodiscard]] const word_calls<T>& at_width() const { return *calls_; }

public:
  template <class Bus>
    requires(!std::is_same_v<Bus, any_bus> && !std::is_const_v<Bus> && readable_bus<Bus> &&
             writable_bus<Bus>)
  constexpr explicit any_bus(Bus& borrowed) : bus_{&borrowed}, calls_{&calls_of<Bus>} {}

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
  void barrier() const { calls_->barrier(bus_); }

private:
  void* bus_;
  const calls* calls_;
};

}
