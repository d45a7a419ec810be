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

/// The circuits of one tile's stream switch. The manuals call an input a slave port, and an output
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
    if constexpr (detail::is_fixed_port<From> && detail::is_fixed_port<To>)
      static_cast<void>(detail::route_check<true, true, Rule(From::value, To::value)>::accepted);
    const auto source = input_number(from);
    const auto sink = output_number(to);
    require(Rule(from.value, to.value), "connect",
            "the switch cannot join that input to that output");
    module_.at(output, sink).write(output.master_enable = true, output.configuration = source);
    module_.at(input, source).write(input.slave_enable = true);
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
