#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/core/coord.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::aie {

/// What a port of a stream switch leads to.
enum class port_kind : std::uint8_t { core, dma, control, fifo, south, west, north, east, trace };

/// A port chosen at run time; an operation takes `checked(port)`. As an input, DMA port n comes
/// from MM2S channel n. As an output, it goes to S2MM channel n.
struct port {
  port_kind kind;
  ordinate number;
};

/// A port that the compiler knows. The objects in `ports` have this type.
template <port_kind Kind, unsigned Number> struct fixed_port {
  /// This port as a run-time value.
  static constexpr port value{Kind, Number};
};

/// The ports, as in `connect(ports::dma<0>, ports::north<5>)`.
namespace ports {
/// The switch's port `N` to and from the tile's core.
template <unsigned N> inline constexpr fixed_port<port_kind::core, N> core{};
/// The switch's port `N` to and from DMA: an input from MM2S `N`, or an output to S2MM `N`.
template <unsigned N> inline constexpr fixed_port<port_kind::dma, N> dma{};
/// The switch's port `N` for control packets.
template <unsigned N> inline constexpr fixed_port<port_kind::control, N> control{};
/// The switch's port `N` to and from its own FIFO.
template <unsigned N> inline constexpr fixed_port<port_kind::fifo, N> fifo{};
/// The switch's port `N` to and from the south.
template <unsigned N> inline constexpr fixed_port<port_kind::south, N> south{};
/// The switch's port `N` to and from the west.
template <unsigned N> inline constexpr fixed_port<port_kind::west, N> west{};
/// The switch's port `N` to and from the north.
template <unsigned N> inline constexpr fixed_port<port_kind::north, N> north{};
/// The switch's port `N` to and from the east.
template <unsigned N> inline constexpr fixed_port<port_kind::east, N> east{};
/// The switch's input `N` from a trace unit. In a compute tile, 0 is the core module's and 1 the
/// memory module's.
template <unsigned N> inline constexpr fixed_port<port_kind::trace, N> trace{};
}

/// Which inputs a switch can join to which outputs, given that it has both. The rules are those
/// that AMD's aie-rt driver applies.
using route_rule = bool (*)(port from, port to);

/// The rule of each kind of switch.
namespace routes {

/// AIE1's switches join any two ports.
constexpr bool any(port, port) { return true; }

/// A compute tile of AIE-ML or AIE2P.
constexpr bool compute_tile(port from, port to) {
  using enum port_kind;
  switch (from.kind) {
    case core: return to.kind != core;
    case control: return to.kind != control && to.kind != dma;
    case trace: return to.kind == fifo || to.kind == south || (to.kind == dma && to.number == 0);
    default: return from.kind != to.kind || from.number == to.number;
  }
}

/// A mem tile.
constexpr bool mem_tile(port from, port to) {
  using enum port_kind;
  const bool to_neighbour = to.kind == south || to.kind == north;
  switch (from.kind) {
    case dma: return to.kind != dma || from.number == to.number;
    case control: return to_neighbour || (to.kind == dma && to.number == 5);
    case trace: return to.kind == south || (to.kind == dma && to.number == 5);
    default: return !to_neighbour || from.number == to.number;
  }
}

/// A shim tile of AIE-ML or AIE2P.
constexpr bool shim_tile(port from, port to) {
  using enum port_kind;
  switch (from.kind) {
    case south: return true;
    case control: return to.kind != control;
    case trace:
      return to.kind == fifo || to.kind == south ||
             ((to.kind == west || to.kind == east) && to.number == 0);
    default: return from.kind != to.kind || from.number == to.number;
  }
}

}
}
