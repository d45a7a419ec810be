#pragma once

#include <tilehal/access/bus.hpp>
#include <tilehal/backend/callback.hpp>
#include <tilehal/backend/trace_line.hpp>

#include <cstddef>
#include <cstdint>
#include <ostream>
#include <string>
#include <utility>

namespace tilehal::inline TILEHAL_ABI {

namespace detail {

struct line_printer {
  address_map map;
  std::ostream* out;

  void operator()(const bus_event& event) const {
    *out << describe(map, event) << '\n' << std::flush;
  }
};

}

/// A backend that passes each access on to `Bus`, which it borrows, and reports it. A read is
/// reported once it has its value. A write is reported first, so that the last line of a log names
/// the one that failed or hung. It has the optional members that `Bus` has, and `use_mode`.
template <backend Bus> class trace {
public:
  /// Receives each event.
  using observer = callback<void, const bus_event&>;

  /// Prints one line for each access to a stream. The names come from `known_modules`: a device, a
  /// module, a mock's `map()`, or several in braces.
  trace(Bus& traced_bus, address_map known_modules, std::ostream& line_stream)
      : trace{traced_bus, detail::line_printer{std::move(known_modules), &line_stream}} {}

  /// Calls an observer for each access.
  trace(Bus& traced_bus, const observer& event_observer)
      : bus_{&traced_bus}, report_{event_observer} {}

  /// Reads from the traced bus, and then reports the read.
  template <class T>
    requires readable_bus<Bus, T>
  auto read(std::uint64_t address) {
    if constexpr (detail::fallible_bus<Bus>) {
      const auto result = bus_->template read<T>(address);
      if (result.ok())
        note(bus_action::read, address, result.value());
      else
        note_failure<T>(bus_action::read, address);
      return result;
    } else {
      const T value = bus_->template read<T>(address);
      note(bus_action::read, address, value);
      return value;
    }
  }

  /// Reports a write, and then makes it on the traced bus.
  template <class T>
    requires writable_bus<Bus, T>
  auto write(std::uint64_t address, T value) {
    note(bus_action::write, address, value);
    if constexpr (detail::fallible_bus<Bus>) {
      const auto result = bus_->template write<T>(address, value);
      if (!result.ok())
        note_failure<T>(bus_action::write, address);
      return result;
    } else {
      bus_->template write<T>(address, value);
    }
  }

  /// Says which of the registers at their address the coming accesses are to. Their events carry
  /// the mode, so that their lines have the right name on any bus.
  void use_mode(std::uint32_t mode) {
    mode_ = mode;
    if constexpr (requires { bus_->use_mode(mode); })
      bus_->use_mode(mode);
  }

  /// Reports a barrier, and then calls that of the traced bus.
  void(barrier)()
    requires requires(Bus& bus) { (bus.barrier)(); }
  {
    report_({});
    (bus_->barrier)();
  }

  /// Reads a block from the traced bus, and then reports a read of each word.
  template <class T>
  void read_block(std::uint64_t address, T* words, std::size_t count)
    requires requires(Bus& bus) { bus.read_block(address, words, count); }
  {
    bus_->read_block(address, words, count);
    for (std::size_t i = 0; i < count; ++i)
      note(bus_action::read, address + i * sizeof(T), words[i]);
  }

  /// Reports a write of each word, and then writes the block to the traced bus.
  template <class T>
  void write_block(std::uint64_t address, const T* words, std::size_t count)
    requires requires(Bus& bus) { bus.write_block(address, words, count); }
  {
    for (std::size_t i = 0; i < count; ++i)
      note(bus_action::write, address + i * sizeof(T), words[i]);
    bus_->write_block(address, words, count);
  }

  /// Reports a change of the bits in `mask`, and then has the traced bus make it.
  template <class T>
  void write_masked(std::uint64_t address, T mask, T value)
    requires requires(Bus& bus) { bus.template write_masked<T>(address, mask, value); }
  {
    note(bus_action::write_masked, address, value, mask);
    bus_->template write_masked<T>(address, mask, value);
  }

  /// Reports a wait as one event, and then has the traced bus wait. Returns whether the bits came.
  template <class T>
  [[nodiscard]] bool poll_masked(std::uint64_t address, T mask, T value, std::uint64_t attempts)
    requires requires(Bus& bus) { bus.template poll_masked<T>(address, mask, value, attempts); }
  {
    note(bus_action::poll, address, value, mask);
    return bus_->template poll_masked<T>(address, mask, value, attempts);
  }

  /// The address at which the traced bus's devices see a buffer. This is no access, so it is not
  /// reported.
  std::uint64_t bus_address(const volatile void* pointer, std::size_t bytes)
    requires requires(Bus& bus) { bus.bus_address(pointer, bytes); }
  {
    return bus_->bus_address(pointer, bytes);
  }

private:
  template <class T> void note_failure(bus_action action, std::uint64_t address) {
    report_({{address, 8 * sizeof(T), action == bus_action::write, 0, UINT64_MAX, mode_},
             action,
             true});
  }

  template <class T>
  void note(bus_action action, std::uint64_t address, T value, T mask = static_cast<T>(-1)) {
    const bool writing = action == bus_action::write || action == bus_action::write_masked;
    report_({{address, 8 * sizeof(T), writing, value, mask, mode_}, action});
  }

  Bus* bus_;
  observer report_;
  std::uint32_t mode_ = 0;
};

}
