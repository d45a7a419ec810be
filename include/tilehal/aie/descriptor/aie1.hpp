#pragma once

#include <tilehal/aie/array/layout.hpp>
#include <tilehal/aie/descriptor/address_pattern.hpp>
#include <tilehal/aie/descriptor/descriptor.hpp>
#include <tilehal/aie/descriptor/lock_value.hpp>
#include <tilehal/devices/aie1/aie_memory_module.hpp>
#include <tilehal/devices/aie1/aie_noc_module.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::aie {

/// The lock that an AIE1 descriptor takes before its transfer and frees after it. `acquire` and
/// `release` are each 0, 1 or `any_value`. Leave one out to skip that action.
struct lock_use {
  number<0, 15, "lock.id"> id = 0;
  maybe<lock_value> acquire{};
  maybe<lock_value> release{};

  friend constexpr bool operator==(const lock_use&, const lock_use&) = default;
};

/// A descriptor of an AIE1 compute tile. Word n of its stream is this many words past `address`:
///
///     x.offset * (n / x.increment % x.wrap) + y.offset * (n / y.increment % y.wrap)
///
/// The default `x` and `y` give a linear transfer.
struct aie1_descriptor {
  /// How many bytes of memory the descriptor can address.
  static constexpr std::uint32_t memory_bytes = 0x8000;

  /// The inner loop.
  struct x_loop {
    number<1, 256, "x.increment"> increment = 1; ///< words of the stream in each step
    number<1, 256, "x.wrap"> wrap = 256;         ///< steps before it starts again
    number<0, 8191, "x.offset"> offset = 1;      ///< words of memory in each step

    friend constexpr bool operator==(const x_loop&, const x_loop&) = default;
  };

  /// The outer loop.
  struct y_loop {
    number<1, 256, "y.increment"> increment = 256; ///< words of the stream in each step
    number<1, 256, "y.wrap"> wrap = 256;           ///< steps before it starts again
    number<0, 8191, "y.offset"> offset = 256;      ///< words of memory in each step

    friend constexpr bool operator==(const y_loop&, const y_loop&) = default;
  };

  /// The second buffer of A/B mode. Giving an `address` turns the mode on.
  struct second_buffer {
    maybe<bytes<0, memory_bytes - 4, "b.address">> address{};
    lock_use lock{};

    friend constexpr bool operator==(const second_buffer&, const second_buffer&) = default;
  };

  /// Interleaved mode and its starting state. Giving a `count` turns the mode on.
  struct interleaving {
    maybe<number<1, 256, "interleave.count">> count{};
    bool on_b = false;
    number<0, 8191, "interleave.pointer"> pointer = 0;

    friend constexpr bool operator==(const interleaving&, const interleaving&) = default;
  };

  bytes<0, memory_bytes - 4, "address"> address = 0; ///< bytes into the tile's memory
  bytes<4, memory_bytes, "length"> length;           ///< in bytes
  x_loop x{};
  y_loop y{};
  lock_use lock{};
  second_buffer b{}; ///< the second buffer, in A/B mode
  interleaving interleave{};
  ::aie1::Enums::fifo_mode fifo = ::aie1::Enums::fifo_mode::off;
  packet_header packet{};
  maybe<number<0, 15, "next">> next{}; ///< the descriptor that follows, if any
  bool valid = true;

  friend constexpr bool operator==(const aie1_descriptor&, const aie1_descriptor&) = default;

  /// Whether every word of each of its buffers lies in the tile's memory.
  [[nodiscard]] TILEHAL_AIE_FOLD constexpr bool stays_in_memory() const {
    const std::uint32_t first = address.units(), second = (*b.address).units();
    return pattern().stays_below(memory_bytes / 4 - (second > first ? second : first),
                                 length.units());
  }

  /// The loops that `for_each_address` walks.
  [[nodiscard]] TILEHAL_AIE_FOLD constexpr detail::loop_pair pattern() const {
    return {{x.increment, x.wrap, x.offset}, {y.increment, y.wrap, y.offset}};
  }

  /// The registers that `encode` and `decode` work from.
  static constexpr layout_of<decltype(::aie1::aie_memory_module)> map{};
  /// The registers of one descriptor, in the order of its words.
  using registers = decltype(detail::register_list{
      map.dma_bd_addr_a, map.dma_bd_addr_b, map.dma_bd_2d_x, map.dma_bd_2d_y, map.dma_bd_packet,
      map.dma_bd_interleaved_state, map.dma_bd_control});

  TILEHAL_AIE_FOLD static constexpr void link_fields(auto& self, auto& link) {
    constexpr auto a = map.dma_bd_addr_a;
    constexpr auto b = map.dma_bd_addr_b;
    constexpr auto control = map.dma_bd_control;
    link(self.address, a.base_address_a);
    link(self.length, control.length);
    link(self.x.increment, map.dma_bd_2d_x.x_increment);
    link(self.x.wrap, map.dma_bd_2d_x.x_wrap);
    link(self.x.offset, map.dma_bd_2d_x.x_offset);
    link(self.y.increment, map.dma_bd_2d_y.y_increment);
    link(self.y.wrap, map.dma_bd_2d_y.y_wrap);
    link(self.y.offset, map.dma_bd_2d_y.y_offset);
    link(self.lock.id, a.lock_id_a);
    link(self.lock.acquire, a.enable_acquire, a.use_acquire_value_a, a.acquire_value_a);
    link(self.lock.release, a.enable_release, a.use_release_value_a, a.release_value_a);
    link(self.b.address, control.enable_ab_mode, b.base_address_b);
    link(self.b.lock.id, b.lock_id_b);
    link(self.b.lock.acquire, b.enable_acquire, b.use_acquire_value_b, b.acquire_value_b);
    link(self.b.lock.release, b.enable_release, b.use_release_value_b, b.release_value_b);
    link(self.interleave.count, control.enabled_interleaved, control.interleaved_count);
    // With interleaving off, AMD's driver leaves the count all ones. So do we, for equal dumps.
    link.fill_if(!self.interleave.count.has_value(), control.interleaved_count);
    link(self.interleave.on_b, map.dma_bd_interleaved_state.a_b);
    link(self.interleave.pointer, map.dma_bd_interleaved_state.current_pointer);
    link(self.fifo, control.enable_fifo_mode);
    link(self.packet.id, control.enable_packet, map.dma_bd_packet.id);
    link(self.packet.type, map.dma_bd_packet.packet_type);
    link(self.next, control.use_next_bd, control.next_bd);
    link(self.valid, control.valid_bd);
  }
};

/// A descriptor of an AIE1 shim: a run of host memory.
struct aie1_shim_descriptor {
  bytes<0, host_memory_bytes - 16, "address", 16> address = 0; ///< in host memory
  bytes<0, std::uint64_t{4} * UINT32_MAX, "length"> length;    ///< in bytes
  lock_use lock{};
  axi_attributes<::aie1::Enums::burst_length> axi{};
  packet_header packet{};
  maybe<number<0, 15, "next">> next{}; ///< the descriptor that follows, if any
  bool valid = true;

  friend constexpr bool operator==(const aie1_shim_descriptor&,
                                   const aie1_shim_descriptor&) = default;

  /// Whether its last byte has a 48-bit address.
  [[nodiscard]] constexpr bool stays_in_memory() const {
    return address + length <= host_memory_bytes;
  }

  /// The loops that `for_each_address` walks.
  [[nodiscard]] static constexpr detail::loop_nest pattern() { return {}; }

  /// The registers that `encode` and `decode` work from.
  static constexpr layout_of<decltype(::aie1::aie_noc_module)> map{};
  /// The registers of one descriptor, in the order of its words.
  using registers =
      decltype(detail::register_list{map.dma_bd_addr_low, map.dma_bd_buffer_length,
                                     map.dma_bd_control, map.dma_bd_axi_config, map.dma_bd_packet});

  TILEHAL_AIE_FOLD static constexpr void link_fields(auto& self, auto& link) {
    constexpr auto control = map.dma_bd_control;
    constexpr auto config = map.dma_bd_axi_config;
    link.host_address(self.address, map.dma_bd_addr_low.addr_low, control.addr_high);
    link(self.length, map.dma_bd_buffer_length.buffer_length);
    link(self.lock.id, control.lock_id);
    link(self.lock.acquire, control.enable_acquire, control.use_acquire_value,
         control.acquire_value);
    link(self.lock.release, control.enable_release, control.use_release_value,
         control.release_value);
    link(self.axi.burst, config.burst_length);
    link(self.axi.smid, config.smid);
    link(self.axi.qos, config.axqos);
    link(self.axi.cache, config.axcache);
    link(self.axi.secure, config.secure_access);
    link(self.packet.id, map.dma_bd_packet.enable_packet, map.dma_bd_packet.id);
    link(self.packet.type, map.dma_bd_packet.packet_type);
    link(self.next, control.use_next_bd, control.next_bd);
    link(self.valid, control.valid_bd);
  }
};

}
