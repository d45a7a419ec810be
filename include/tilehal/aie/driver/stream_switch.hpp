#pragma once

#include <tilehal/aie/array/layout.hpp>
#include <tilehal/aie/array/port_numbering.hpp>
#include <tilehal/aie/array/ports.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::aie {

namespace detail {

template <class T> inline constexpr bool is_fixed_port = false;
template <port_kind Kind, unsigned Number>
inline constexpr bool is_fixed_port<fixed_port<Kind, Number>> = true;

/// Stops the compiler at a port or a route that does not exist.
template <bool HasInput, bool HasOutput, bool IsLegal> struct route_check {
  static_assert(HasInput, "tilehal: this tile's switch has no such input");
  static_assert(HasOutput, "tilehal: this tile's switch has no such output");
  static_assert(IsLegal, "tilehal: this tile's switch cannot join that input to that output");
  static constexpr bool accepted = true;
};

}

/// One of `ports`, which the compiler checks, or `checked(port)`.
template <class T>
concept port_argument = detail::is_fixed_port<T> || std::is_same_v<T, checked_value<port>>;

/// A rule by which an input passes packets on. Inputs and outputs meet at six arbiters, and each
/// arbiter tells four groups of outputs apart. The defaults are those that mlir-aie uses for
/// tokens.
struct packet_route {
  number<0, 31, "packet id"> id;
  number<0, 31, "mask"> mask = 31; ///< the bits of the id that must match
  number<0, 3, "slot"> slot = 0;   ///< which of the input's four rules this replaces
  number<0, 5, "arbiter"> arbiter = 5;
  number<0, 3, "select"> select = 3; ///< the group of outputs
  bool drop_header = false;
};

/// The routes of one tile's stream switch. The manuals call an input a slave port, and an output
/// a master port. Every tile derives from this.
template <backend Bus, class Layout, route_rule Rule> class switch_unit {
  static constexpr auto input = detail::map<Layout>.stream_switch_slave_config;
  static constexpr auto output = detail::map<Layout>.stream_switch_master_config;
  static constexpr detail::port_numbering inputs{spec_of(input).array};
  static constexpr detail::port_numbering outputs{spec_of(output).array};

public:
  TILEHAL_AIE_FOLD constexpr explicit switch_unit(handle<Bus, Layout> own_module)
      : module_{own_module} {}

  /// Whether the switch has both ports, and can join them.
  [[nodiscard]] static constexpr bool can_connect(port from, port to) {
    return inputs.has(from) && outputs.has(to) && Rule(from, to);
  }

  /// Joins an input to an output. An input may feed several outputs; an output has one input.
  template <port_argument From, port_argument To>
  TILEHAL_AIE_FOLD constexpr void connect(From from, To to) const {
    const auto source = input_number(from);
    const auto sink = output_number(to);
    check_route(from, to);
    module_.at(output, sink).write(output.master_enable = true, output.configuration = source);
    module_.at(input, source).write(input.slave_enable = true);
  }

  /// Passes the packets that match `rule` from an input to an output. Several inputs may share an
  /// output, and several outputs an input, if their rules have the same arbiter and select.
  template <port_argument From, port_argument To>
  constexpr void route_packets(From from, To to, packet_route rule) const {
    const auto source = input_number(from);
    const auto sink = output_number(to);
    check_route(from, to);
    const auto store = [&](auto slot) {
      module_.at(slot, source)
          .write(slot.id = rule.id, slot.mask = rule.mask, slot.enable = true,
                 slot.msel = rule.select, slot.arbit = rule.arbiter);
    };
    constexpr Layout map{};
    switch (rule.slot) {
      case 0: store(map.stream_switch_slave_slot0); break;
      case 1: store(map.stream_switch_slave_slot1); break;
      case 2: store(map.stream_switch_slave_slot2); break;
      default: store(map.stream_switch_slave_slot3);
    }
    module_.at(output, sink)
        .write(output.master_enable = true, output.packet_enable = true,
               output.drop_header = rule.drop_header,
               output.configuration = masked(8U << rule.select | rule.arbiter));
    module_.at(input, source).write(input.slave_enable = true, input.packet_enable = true);
  }

  /// Turns every output and input off. The routes of the design that was loaded last stay on until
  /// then, and one that shares an input with yours holds your stream up.
  constexpr void disconnect_all() const {
    for (std::uint32_t n = 0; n < detail::count_of(output); ++n)
      module_.at(output, known_index(output, n)).write(output.master_enable = false);
    for (std::uint32_t n = 0; n < detail::count_of(input); ++n)
      module_.at(input, known_index(input, n)).write(input.slave_enable = false);
  }

  /// Turns an output off. Its input goes on feeding any others.
  constexpr void disconnect(port_argument auto to) const {
    module_.at(output, output_number(to)).write(output.master_enable = false);
  }

  /// Turns an input off, for every output that it feeds.
  constexpr void close(port_argument auto from) const {
    module_.at(input, input_number(from)).write(input.slave_enable = false);
  }

protected:
  [[nodiscard]] TILEHAL_AIE_FOLD constexpr handle<Bus, Layout> switch_module() const {
    return module_;
  }

private:
  template <class From, class To>
  TILEHAL_AIE_FOLD static constexpr void check_route(From from, To to) {
    if constexpr (detail::is_fixed_port<From> && detail::is_fixed_port<To>)
      static_cast<void>(detail::route_check<true, true, Rule(From::value, To::value)>::accepted);
    require(Rule(from.value, to.value), "connect",
            "the switch cannot join that input to that output");
  }

  /// Makes an index with no run-time check. The number comes from `inputs` or `outputs`, which were
  /// built from this same array.
  template <class Array>
  TILEHAL_AIE_FOLD static constexpr index_of<Array> known_index(Array /*array*/,
                                                                std::uint32_t number) {
    if (number > index_of<Array>::maximum)
      __builtin_unreachable();
    return checked(number);
  }

  template <class From> TILEHAL_AIE_FOLD static constexpr auto input_number(From from) {
    if constexpr (detail::is_fixed_port<From>)
      static_cast<void>(detail::route_check<inputs.has(From::value), true, true>::accepted);
    require(inputs.has(from.value), "input", "the switch has no such port");
    return known_index(input, inputs.number_of(from.value));
  }

  template <class To> TILEHAL_AIE_FOLD static constexpr auto output_number(To to) {
    if constexpr (detail::is_fixed_port<To>)
      static_cast<void>(detail::route_check<true, outputs.has(To::value), true>::accepted);
    require(outputs.has(to.value), "output", "the switch has no such port");
    return known_index(output, outputs.number_of(to.value));
  }

  handle<Bus, Layout> module_;
};

}
