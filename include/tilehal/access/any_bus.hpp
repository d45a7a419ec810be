#pragma once

#include <tilehal/access/register_io.hpp>
#include <tilehal/core/failure.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

// The type and its table are outside the inline namespace, so that an `any_bus` can pass between
// builds with and without exceptions.
namespace tilehal::erasure::detail {

/// Pointers to one backend's functions. Each takes the bus, and each access takes its width in
/// bytes. One function serves all widths, because a program links everything that the table points
/// to.
struct calls {
  std::uint64_t (*read)(void*, unsigned, std::uint64_t);
  void (*write)(void*, unsigned, std::uint64_t, std::uint64_t);
  void (*order)(void*);
  std::uint64_t (*bus_address)(void*, const volatile void*, std::size_t);
  // These are null if the bus has no such member at any width.
  void (*use_mode)(void*, std::uint32_t);
  void (*write_masked)(void*, unsigned, std::uint64_t, std::uint64_t, std::uint64_t);
  /// Reads into its first buffer, or if that is null, writes from its second.
  void (*move_block)(void*, unsigned, std::uint64_t, void*, const void*, std::size_t);
  bool (*poll_masked)(void*, unsigned, std::uint64_t, std::uint64_t, std::uint64_t, std::uint32_t);
};

/// The loads and stores of an `any_bus`, without its optional members.
class single_accesses {
public:
  /// Loads the word at `address`.
  template <class T> T read(std::uint64_t address) const {
    return static_cast<T>(calls_->read(bus_, sizeof(T), address));
  }
  /// Stores `value` at `address`.
  template <class T> void write(std::uint64_t address, T value) const {
    calls_->write(bus_, sizeof(T), address, value);
  }

protected:
  constexpr single_accesses(void* bus, const calls* table) : bus_{bus}, calls_{table} {}

  void* bus_;
  const calls* calls_;
};

}

namespace tilehal::inline TILEHAL_ABI::detail {

/// Whether `any_bus` may ask `Bus` for accesses of a `T`.
template <class Bus, class T>
concept offers_width = !requires { requires 8 * sizeof(T) > Bus::widest_access; };

/// The functions in the table for `Bus`.
template <class Bus> struct erased_bus {
  static Bus& restore(void* bus) { return *static_cast<Bus*>(bus); }

  /// Calls `access(bus, T{})` with the unsigned type that has `bytes` bytes. Fails if `access` does
  /// not take that type.
  template <class Access>
  TILEHAL_INLINE static void with_width(void* bus, unsigned bytes, Access access) {
    if (!(try_width<std::uint32_t>(bus, bytes, access) ||
          try_width<std::uint8_t>(bus, bytes, access) ||
          try_width<std::uint16_t>(bus, bytes, access) ||
          try_width<std::uint64_t>(bus, bytes, access)))
      fail("any_bus", "the bus has no access of this width");
  }
  template <class T, class Access>
  TILEHAL_INLINE static bool try_width([[maybe_unused]] void* bus, [[maybe_unused]] unsigned bytes,
                                       [[maybe_unused]] Access& access) {
    if constexpr (offers_width<Bus, T>)
      if constexpr (requires { access(restore(bus), T{}); })
        if (bytes == sizeof(T)) {
          access(restore(bus), T{});
          return true;
        }
    return false;
  }

  /// An address as the bus takes it. Narrowing it here checks it once for all widths.
  TILEHAL_INLINE static auto narrowed(std::uint64_t address) {
    if constexpr (identity_mapped<Bus> && sizeof(std::uintptr_t) < sizeof address) {
      require(address <= UINTPTR_MAX, "any_bus", "the address is beyond the pointers");
      return static_cast<std::uintptr_t>(address);
    } else {
      return address;
    }
  }

  /// The value that a read returned. If the bus reported an error, this fails.
  template <class Result> TILEHAL_INLINE static auto value_in(const Result& result) {
    if constexpr (std::is_integral_v<Result>)
      return result;
    else
      return result.value();
  }

  static std::uint64_t read(void* bus, unsigned bytes, std::uint64_t address) {
    std::uint64_t word = 0;
    const auto at = narrowed(address);
    with_width(bus, bytes,
               [&]<class T>(auto& target, T)
                 requires readable_bus<Bus, T>
               { word = value_in(target.template read<T>(at)); });
    return word;
  }

  static void write(void* bus, unsigned bytes, std::uint64_t address, std::uint64_t word) {
    const auto at = narrowed(address);
    with_width(bus, bytes,
               [&]<class T>(auto& target, T)
                 requires writable_bus<Bus, T>
               {
                 if constexpr (requires { target.template write<T>(at, T{}).error(); })
                   target.template write<T>(at, static_cast<T>(word)).value();
                 else
                   target.template write<T>(at, static_cast<T>(word));
               });
  }

  static void order(void* bus) { (barrier)(restore(bus)); }

  static void use_mode(void* bus, std::uint32_t mode) { restore(bus).use_mode(mode); }

  static std::uint64_t bus_address([[maybe_unused]] void* bus,
                                   [[maybe_unused]] const volatile void* pointer,
                                   [[maybe_unused]] std::size_t bytes) {
    if constexpr (identity_mapped<Bus>)
      return reinterpret_cast<std::uintptr_t>(pointer);
    else if constexpr (addressing_bus<Bus>)
      return restore(bus).bus_address(pointer, bytes);
    else
      fail("any_bus", "the bus cannot tell at what address a device sees a buffer");
  }

  static void store_masked(void* bus, unsigned bytes, std::uint64_t address, std::uint64_t mask,
                           std::uint64_t word) {
    with_width(bus, bytes,
               [&]<class T>(auto& target, T)
                 requires masking_bus<Bus, T> || (readable_bus<Bus, T> && writable_bus<Bus, T>)
               { write_masked(target, address, static_cast<T>(mask), static_cast<T>(word)); });
  }

  static void move_block(void* bus, unsigned bytes, std::uint64_t address, void* into,
                         const void* from, std::size_t count) {
    if (into != nullptr)
      with_width(bus, bytes,
                 [&]<class T>(auto& target, T)
                   requires readable_bus<Bus, T>
                 { read_block(target, address, static_cast<T*>(into), count); });
    else if (from != nullptr)
      with_width(bus, bytes,
                 [&]<class T>(auto& target, T)
                   requires writable_bus<Bus, T>
                 { write_block(target, address, static_cast<const T*>(from), count); });
  }

  static bool poll(void* bus, unsigned bytes, std::uint64_t address, std::uint64_t mask,
                   std::uint64_t wanted, std::uint32_t looks) {
    bool met = false;
    with_width(bus, bytes,
               [&]<class T>(auto& target, T)
                 requires polling_bus<Bus, T> || readable_bus<Bus, T>
               {
                 met = poll_masked(target, address, static_cast<T>(mask), static_cast<T>(wanted),
                                   attempts{looks})
                           .met;
               });
    return met;
  }

  template <class... T> static consteval erasure::detail::calls table_for() {
    erasure::detail::calls table{read,    write,   order,   bus_address,
                                 nullptr, nullptr, nullptr, nullptr};
    if constexpr (modal_bus<Bus>)
      table.use_mode = use_mode;
    // The other entries stay null for `direct`, whose blocks are single accesses anyway, and for
    // a bus that can fail, which has no such members.
    if constexpr (!identity_mapped<Bus> && !fallible_bus<Bus>) {
      if constexpr ((masking_bus<Bus, T> || ...))
        table.write_masked = store_masked;
      if constexpr (((block_reading_bus<Bus, T> || block_writing_bus<Bus, T>) || ...))
        table.move_block = move_block;
      if constexpr ((polling_bus<Bus, T> || ...))
        table.poll_masked = poll;
    }
    return table;
  }
};

template <class Bus>
inline constexpr erasure::detail::calls calls_of =
    erased_bus<Bus>::template table_for<std::uint8_t, std::uint16_t, std::uint32_t,
                                        std::uint64_t>();

}

namespace tilehal {

/// Any backend behind one type, for a driver that is compiled in a .cpp file. It borrows the bus,
/// uses no heap, and costs one indirect call for each access. An access that the bus does not have
/// is a run-time failure, and so is an error of a bus that can fail.
class any_bus : public erasure::detail::single_accesses {
public:
  /// Hides `borrowed`, which must outlive it. `Erased` puts the inline namespace into the
  /// constructor's linker name.
  template <class Bus, class Erased = detail::erased_bus<Bus>>
    requires(!std::is_same_v<std::remove_const_t<Bus>, any_bus> && backend<Bus>)
  constexpr explicit any_bus(Bus& borrowed)
      : single_accesses{const_cast<std::remove_const_t<Bus>*>(&borrowed), &detail::calls_of<Bus>} {}

  /// Stores `(old & ~mask) | value`, by the bus's own member if it has one.
  template <class T> void write_masked(std::uint64_t address, T mask, T value) const {
    if (calls_->write_masked != nullptr)
      calls_->write_masked(bus_, sizeof(T), address, mask, value);
    else
      detail::write_masked(singles(), address, mask, value);
  }
  /// Loads `count` words from `address` up, by the bus's own member if it has one.
  template <class T> void read_block(std::uint64_t address, T* words, std::size_t count) const {
    if (calls_->move_block != nullptr)
      calls_->move_block(bus_, sizeof(T), address, words, nullptr, count);
    else
      detail::read_block(singles(), address, words, count);
  }
  /// Stores `count` words from `address` up, by the bus's own member if it has one.
  template <class T>
  void write_block(std::uint64_t address, const T* words, std::size_t count) const {
    if (calls_->move_block != nullptr)
      calls_->move_block(bus_, sizeof(T), address, nullptr, words, count);
    else
      detail::write_block(singles(), address, words, count);
  }
  /// Reads until the bits in `mask` equal `value`, at most `looks` times. Returns whether they did.
  template <class T>
  [[nodiscard]] bool poll_masked(std::uint64_t address, T mask, T value,
                                 std::uint64_t looks) const {
    const auto left = looks > UINT32_MAX ? UINT32_MAX : static_cast<std::uint32_t>(looks);
    if (calls_->poll_masked != nullptr)
      return calls_->poll_masked(bus_, sizeof(T), address, mask, value, left);
    return detail::poll_masked(singles(), address, mask, value, attempts{left}).met;
  }
  /// Tells the bus which of the registers at one address the next accesses mean, if it asks.
  void use_mode(std::uint32_t mode) const {
    if (calls_->use_mode != nullptr)
      calls_->use_mode(bus_, mode);
  }
  /// Completes earlier accesses before later ones begin, if the bus has a barrier.
  void(barrier)() const { calls_->order(bus_); }
  /// The address at which a device sees a buffer. Fails if the bus cannot tell.
  [[nodiscard]] std::uint64_t bus_address(const volatile void* pointer, std::size_t bytes) const {
    return calls_->bus_address(bus_, pointer, bytes);
  }

private:
  [[nodiscard]] const single_accesses& singles() const { return *this; }
};

}
