#pragma once

#include <tilehal/aie/array/device.hpp>
#include <tilehal/aie/driver/clock.hpp>
#include <tilehal/aie/driver/core.hpp>
#include <tilehal/aie/driver/counter.hpp>
#include <tilehal/aie/driver/dma.hpp>
#include <tilehal/aie/driver/memory.hpp>
#include <tilehal/aie/driver/stream_switch.hpp>

#include <cstdint>
#include <type_traits>

// A tile is a small value, as a handle is: it borrows its bus, and keeps nothing of the hardware's
// state. Making one touches no register.
namespace tilehal::inline TILEHAL_ABI::aie {

/// A tile with a core, data memory, DMA, locks and a switch.
template <backend Bus, device Device>
class compute_tile
    : public dma_unit<Bus, typename Device::descriptor>,
      public switch_unit<Bus, layout_of<decltype(Device::core_module)>, Device::compute_routes> {
  using core_layout = layout_of<decltype(Device::core_module)>;
  using memory_layout = layout_of<decltype(Device::memory_module)>;
  using core_counters = aie::counter<Bus, core_layout>;
  using memory_counters = aie::counter<Bus, memory_layout>;

public:
  /// How many bytes of data memory the tile has.
  static constexpr std::uint32_t memory_bytes = data_memory<Bus, memory_layout>::size_bytes;

  TILEHAL_AIE_FOLD constexpr compute_tile(
      Bus& borrowed_bus, const Device& of_device,
      std::type_identity_t<compute_position<Device>> at_position)
      : compute_tile::dma_unit{open(borrowed_bus, placed(of_device, of_device.memory_module),
                                    at_position),
                               {borrowed_bus, of_device, at_position}},
        compute_tile::switch_unit{
            open(borrowed_bus, placed(of_device, of_device.core_module), at_position)} {}

  /// A plain handle on the core module, for the registers that no operation covers.
  [[nodiscard]] constexpr auto core_registers() const { return this->switch_module(); }

  /// A plain handle on the memory module, for the registers that no operation covers.
  [[nodiscard]] constexpr auto memory_registers() const { return this->dma_module(); }

  /// The controls of the tile's core.
  [[nodiscard]] constexpr auto core() const {
    return core_control<Bus, core_layout>{core_registers()};
  }

  /// The tile's data memory.
  [[nodiscard]] constexpr auto memory() const {
    return data_memory<Bus, memory_layout>{memory_registers()};
  }

  /// One of the core module's four counters.
  [[nodiscard]] TILEHAL_AIE_FOLD constexpr core_counters
  core_counter(typename core_counters::id id) const {
    return {this->switch_module(), id};
  }

  /// One of the memory module's two counters.
  [[nodiscard]] TILEHAL_AIE_FOLD constexpr memory_counters
  memory_counter(typename memory_counters::id id) const {
    return {this->dma_module(), id};
  }

  /// Makes an event occur in the core module.
  constexpr void raise(typename Device::core_event event) const {
    core_registers().write(Device::core_module.event_generate.event = event);
  }

  /// Makes an event occur in the memory module.
  constexpr void raise(typename Device::memory_event event) const {
    memory_registers().write(Device::memory_module.event_generate.event = event);
  }
};

/// What a mem tile and a shim share: one module has their switch, counters and events.
template <backend Bus, class Layout, route_rule Rule>
class coreless_tile : public switch_unit<Bus, Layout, Rule> {
  using counters = aie::counter<Bus, Layout>;

public:
  TILEHAL_AIE_FOLD constexpr explicit coreless_tile(handle<Bus, Layout> own_module)
      : coreless_tile::switch_unit{own_module} {}

  /// A plain handle on a mem tile's module or a shim's PL module, for the registers that no
  /// operation covers.
  [[nodiscard]] constexpr auto registers() const { return this->switch_module(); }

  /// One of the tile's counters. A mem tile has four, and a shim two.
  [[nodiscard]] TILEHAL_AIE_FOLD constexpr counters counter(typename counters::id id) const {
    return {this->switch_module(), id};
  }

  /// Makes an event occur.
  constexpr void raise(event_of<Layout> event) const {
    registers().write(detail::map<Layout>.event_generate.event = event);
  }
};

/// A tile with 512 KiB of memory, six channels each way, 64 locks and a switch.
template <backend Bus, ml_device Device>
class mem_tile
    : public dma_unit<Bus, typename Device::mem_descriptor>,
      public coreless_tile<Bus, layout_of<decltype(Device::mem_tile_module)>, routes::mem_tile> {
  using layout = layout_of<decltype(Device::mem_tile_module)>;

public:
  /// How many bytes of data memory the tile has.
  static constexpr std::uint32_t memory_bytes = data_memory<Bus, layout>::size_bytes;

  TILEHAL_AIE_FOLD constexpr mem_tile(Bus& borrowed_bus, const Device& of_device,
                                      std::type_identity_t<mem_position<Device>> at_position)
      : mem_tile::dma_unit{open(borrowed_bus, placed(of_device, of_device.mem_tile_module),
                                at_position),
                           {borrowed_bus, of_device, at_position}},
        mem_tile::coreless_tile{this->dma_module()},
        neighbours_{detail::neighbours_in(at_position.column, column_of<Device>::maximum + 1)} {}

  /// Stores every word of a descriptor, or fails with none stored. Besides what `encode` refuses,
  /// it refuses a `next` in the other half of the descriptors, and a neighbour's memory or lock
  /// beyond the edge of the array.
  TILEHAL_AIE_FOLD constexpr void write_descriptor(descriptor_id<layout> id,
                                                   const typename Device::mem_descriptor& value,
                                                   memory_check check = memory_check::on) const {
    if (check == memory_check::on)
      detail::require_in_reach(id, value, neighbours_);
    mem_tile::dma_unit::write_descriptor(id, value, check);
  }

  /// Reads the chain that starts at `first` back from the tile, and fails if a channel with this
  /// number could not run it. Channels 4 and 5 reach no neighbour, which neither `write_descriptor`
  /// nor `queue` can check alone.
  constexpr void check_chain(channel_id<layout> channel_number, descriptor_id<layout> first) const {
    detail::require_runnable(channel_number, first, neighbours_,
                             [&](std::uint32_t id) { return this->read_descriptor(checked(id)); });
  }

  /// Its data memory, addressed from 0. A descriptor adds `descriptor::own_memory` to that address.
  [[nodiscard]] constexpr auto memory() const {
    return data_memory<Bus, layout>{this->registers()};
  }

private:
  detail::neighbours neighbours_;
};

/// A tile of row 0, in any column.
template <backend Bus, device Device>
class shim_tile
    : public coreless_tile<Bus, layout_of<decltype(Device::pl_module)>, Device::shim_routes> {
public:
  TILEHAL_AIE_FOLD constexpr shim_tile(Bus& borrowed_bus, const Device& of_device,
                                       std::type_identity_t<shim_position<Device>> at_position)
      : shim_tile::coreless_tile{
            open(borrowed_bus, placed(of_device, of_device.pl_module), at_position)} {}

  /// Routes the tokens of this shim's channels whose controller id is `id` to an NPU's firmware,
  /// which listens at output south 0.
  constexpr void route_tokens(number<0, 31, "packet id"> id) const
    requires ml_device<Device>
  {
    this->route_packets(ports::control<0>, ports::south<0>, {.id = id});
  }
};

/// A shim in a column that has a NoC module, and so has locks and DMA to host memory.
template <backend Bus, device Device>
class noc_tile : public dma_unit<Bus, typename Device::shim_descriptor>,
                 public shim_tile<Bus, Device> {
public:
  TILEHAL_AIE_FOLD constexpr noc_tile(Bus& borrowed_bus, const Device& of_device,
                                      std::type_identity_t<noc_position<Device>> at_position)
      : noc_tile::dma_unit{open(borrowed_bus, placed(of_device, of_device.noc_module), at_position),
                           {borrowed_bus, of_device, at_position}},
        noc_tile::shim_tile{borrowed_bus, of_device, at_position} {}

  /// A plain handle on the NoC module; `registers` gives the PL module.
  [[nodiscard]] constexpr auto noc_registers() const { return this->dma_module(); }

  /// Has the NPU's firmware point descriptor `id` into one of the kernel's buffers, whose address
  /// is known only when the kernel starts. It replaces the descriptor's `address`, so call it after
  /// `write_descriptor`, and before the descriptor is queued.
  constexpr void patch_address(descriptor_id<layout_of<decltype(Device::noc_module)>> id,
                               kernel_argument from) const
    requires(ml_device<Device> && firmware_bus<Bus>)
  {
    constexpr node_spec word = spec_of(Device::noc_module.dma_bd_1);
    this->firmware().patch_address(word.offset + id * word.array.stride, from);
  }

  /// A shim's switch has no DMA ports. This lets the DMA feed input south 3 (from MM2S 0) or
  /// south 7 (from MM2S 1), in place of programmable logic.
  template <unsigned N>
  constexpr void feed_from_dma(fixed_port<port_kind::south, N> /*input*/) const {
    static_assert(N == 3 || N == 7, "tilehal: a shim's DMA feeds inputs south 3 and south 7 only");
    constexpr auto mux = Device::noc_module.mux_config;
    if constexpr (N == 3)
      noc_registers().modify(mux.south3 = mux.south3.dma);
    else
      noc_registers().modify(mux.south7 = mux.south7.dma);
  }

  /// Lets the DMA take output south 2 (to S2MM 0) or south 3 (to S2MM 1).
  template <unsigned N>
  constexpr void drain_to_dma(fixed_port<port_kind::south, N> /*output*/) const {
    static_assert(N == 2 || N == 3, "tilehal: a shim's DMA takes outputs south 2 and south 3 only");
    constexpr auto links = Device::noc_module.demux_config.south;
    noc_registers().modify(links[N] = links.dma);
  }
};

}
