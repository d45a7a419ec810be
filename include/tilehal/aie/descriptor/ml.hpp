#pragma once

#include <tilehal/aie/descriptor/ml_parts.hpp>

#include <cstdint>

// The descriptors of AIE-ML and AIE2P, as templates over a module's layout. Use a device's aliases:
// `ve2802::descriptor`, `::mem_descriptor` and `::shim_descriptor`. Dimension 0 is the innermost.
// The members after `stays_in_memory` are for `encode`, `decode` and `for_each_address` alone.
namespace tilehal::inline TILEHAL_ABI::aie {

/// A descriptor of a compute tile, with three dimensions.
template <class Layout> struct ml_descriptor {
  /// How many bytes a compute tile's memory has.
  static constexpr std::uint32_t memory_bytes = 0x1'0000;

  bytes<0, memory_bytes - 4, "address"> address = 0; ///< bytes into the tile's memory
  bytes<0, memory_bytes - 4, "length"> length;       ///< in bytes
  dimension<8192, 255> d0{};                         ///< the innermost loop
  dimension<8192, 255> d1{};
  outer_dimension<8192> d2{};
  iterating<8192> iteration{};
  semaphore_acquire<16> acquire{};
  semaphore_release<16> release{};
  packet_header packet{};
  number<0, 63, "out_of_order_id"> out_of_order_id = 0; ///< goes in the packet header
  bool compress = false;
  bool suppress_tlast = false;
  maybe<number<0, 15, "next">> next{}; ///< the descriptor that follows, if any
  bool valid = true;

  friend constexpr bool operator==(const ml_descriptor&, const ml_descriptor&) = default;

  /// Whether every word of every iteration lies in the tile's memory.
  [[nodiscard]] TILEHAL_AIE_FOLD constexpr bool stays_in_memory() const {
    return detail::stays_below(*this, memory_bytes);
  }

  /// The loops that `for_each_address` walks.
  [[nodiscard]] TILEHAL_AIE_FOLD constexpr auto pattern() const {
    return detail::three_loops(*this);
  }

  /// The registers that `encode` and `decode` work from.
  static constexpr Layout map{};
  /// The registers of one descriptor, in the order of its words.
  using registers = decltype(detail::register_list{map.dma_bd_0, map.dma_bd_1, map.dma_bd_2,
                                                   map.dma_bd_3, map.dma_bd_4, map.dma_bd_5});

  TILEHAL_AIE_FOLD static constexpr void link_fields(auto& self, auto& link) {
    link(self.address, map.dma_bd_0.base_address);
    link(self.length, map.dma_bd_0.buffer_length);
    link(self.compress, map.dma_bd_1.enable_compression);
    link(self.d0.step, map.dma_bd_2.d0_stepsize);
    link(self.d1.step, map.dma_bd_2.d1_stepsize);
    link(self.d2.step, map.dma_bd_3.d2_stepsize);
    link(self.d0.wrap, map.dma_bd_3.d0_wrap);
    link(self.d1.wrap, map.dma_bd_3.d1_wrap);
    link(self.suppress_tlast, map.dma_bd_5.tlast_suppress);
    link(self.next, map.dma_bd_5.use_next_bd, map.dma_bd_5.next_bd);
    detail::link_packet(self, link, map.dma_bd_1);
    detail::link_iteration(self, link, map.dma_bd_4);
    detail::link_locks(self, link, map.dma_bd_5);
  }
};

/// A descriptor of a mem tile, with four dimensions and padding. It sees three memories and three
/// sets of locks: the west neighbour's, its own, and the east neighbour's.
template <class Layout> struct ml_mem_descriptor {
  /// How many bytes one mem tile's memory has.
  static constexpr std::uint32_t memory_bytes = 0x8'0000;
  static constexpr std::uint32_t own_memory = memory_bytes; ///< the address of the tile's byte 0
  static constexpr std::uint32_t own_locks = 64;            ///< the id of the tile's lock 0

  /// In bytes. The tile's own memory starts at `own_memory`.
  bytes<0, 4 * memory_bytes - 4, "address"> address = own_memory;
  bytes<0, memory_bytes - 4, "length"> length; ///< in bytes
  dimension<0x2'0000, 1023> d0{};              ///< the innermost loop
  dimension<0x2'0000, 1023> d1{};
  dimension<0x2'0000, 1023> d2{};
  outer_dimension<0x2'0000> d3{};
  padding_steps padding{};
  iterating<0x2'0000> iteration{};
  semaphore_acquire<192> acquire{};
  semaphore_release<192> release{};
  packet_header packet{};
  number<0, 63, "out_of_order_id"> out_of_order_id = 0; ///< goes in the packet header
  bool compress = false;
  bool suppress_tlast = false;
  maybe<number<0, 47, "next">> next{}; ///< the descriptor that follows, if any
  bool valid = true;

  friend constexpr bool operator==(const ml_mem_descriptor&, const ml_mem_descriptor&) = default;

  /// Whether every word of every iteration lies in the one memory that `address` is in.
  [[nodiscard]] TILEHAL_AIE_FOLD constexpr bool stays_in_memory() const {
    const std::uint64_t memory = address / memory_bytes;
    return memory < 3 && detail::stays_below(*this, (memory + 1) * memory_bytes);
  }

  /// The loops that `for_each_address` walks.
  [[nodiscard]] TILEHAL_AIE_FOLD constexpr detail::loop_nest pattern() const {
    return {{{d0.step, d0.wrap, padding.d0.before, padding.d0.after},
             {d1.step, d1.wrap, padding.d1.before, padding.d1.after},
             {d2.step, d2.wrap, padding.d2.before, padding.d2.after},
             {d3.step}}};
  }

  /// The registers that `encode` and `decode` work from.
  static constexpr Layout map{};
  /// The registers of one descriptor, in the order of its words.
  using registers =
      decltype(detail::register_list{map.dma_bd_0, map.dma_bd_1, map.dma_bd_2, map.dma_bd_3,
                                     map.dma_bd_4, map.dma_bd_5, map.dma_bd_6, map.dma_bd_7});

  TILEHAL_AIE_FOLD static constexpr void link_fields(auto& self, auto& link) {
    link_reach(self, link);
    link(self.suppress_tlast, map.dma_bd_2.tlast_suppress);
    link(self.d0.step, map.dma_bd_2.d0_stepsize);
    link(self.d0.wrap, map.dma_bd_2.d0_wrap);
    link(self.d1.step, map.dma_bd_3.d1_stepsize);
    link(self.d1.wrap, map.dma_bd_3.d1_wrap);
    link(self.d2.step, map.dma_bd_4.d2_stepsize);
    link(self.d2.wrap, map.dma_bd_4.d2_wrap);
    link(self.compress, map.dma_bd_4.enable_compression);
    link(self.d3.step, map.dma_bd_5.d3_stepsize);
    // AIE2P can pad with any value, so its fields say PAD where AIE-ML's say Zero.
    if constexpr (requires { map.dma_bd_1.d0_pad_before; }) {
      link_margins(self.padding.d0, link, map.dma_bd_1.d0_pad_before, map.dma_bd_5.d0_pad_after);
      link_margins(self.padding.d1, link, map.dma_bd_3.d1_pad_before, map.dma_bd_5.d1_pad_after);
      link_margins(self.padding.d2, link, map.dma_bd_4.d2_pad_before, map.dma_bd_5.d2_pad_after);
    } else {
      link_margins(self.padding.d0, link, map.dma_bd_1.d0_zero_before, map.dma_bd_5.d0_zero_after);
      link_margins(self.padding.d1, link, map.dma_bd_3.d1_zero_before, map.dma_bd_5.d1_zero_after);
      link_margins(self.padding.d2, link, map.dma_bd_4.d2_zero_before, map.dma_bd_5.d2_zero_after);
    }
    detail::link_packet(self, link, map.dma_bd_0);
    detail::link_iteration(self, link, map.dma_bd_6);
  }

  /// Links only the members that decide which channels can run the descriptor.
  TILEHAL_AIE_FOLD static constexpr void link_reach(auto& self, auto& link) {
    link(self.length, map.dma_bd_0.buffer_length);
    link(self.address, map.dma_bd_1.base_address);
    link(self.next, map.dma_bd_1.use_next_bd, map.dma_bd_1.next_bd);
    detail::link_locks(self, link, map.dma_bd_7);
  }

private:
  TILEHAL_AIE_FOLD static constexpr void link_margins(auto& sides, auto& link, auto before,
                                                      auto after) {
    link(sides.before, before);
    link(sides.after, after);
  }
};

/// A descriptor of a shim, with a host address and three dimensions.
template <class Layout, class Burst> struct ml_shim_descriptor {
  bytes<0, host_memory_bytes - 4, "address"> address = 0;   ///< in host memory
  bytes<0, std::uint64_t{4} * UINT32_MAX, "length"> length; ///< in bytes
  dimension<0x10'0000, 1023> d0{};                          ///< the innermost loop
  dimension<0x10'0000, 1023> d1{};
  outer_dimension<0x10'0000> d2{};
  iterating<0x10'0000> iteration{};
  semaphore_acquire<16> acquire{};
  semaphore_release<16> release{};
  /// An AxCache of 2 lets the network on chip merge transfers. mlir-aie sets it, for bandwidth.
  axi_attributes<Burst, 2> axi{};
  packet_header packet{};
  number<0, 63, "out_of_order_id"> out_of_order_id = 0; ///< goes in the packet header
  bool suppress_tlast = false;
  maybe<number<0, 15, "next">> next{}; ///< the descriptor that follows, if any
  bool valid = true;

  friend constexpr bool operator==(const ml_shim_descriptor&, const ml_shim_descriptor&) = default;

  /// Whether every word of every iteration lies within 48 bits.
  [[nodiscard]] TILEHAL_AIE_FOLD constexpr bool stays_in_memory() const {
    return detail::stays_below(*this, host_memory_bytes);
  }

  /// The loops that `for_each_address` walks.
  [[nodiscard]] TILEHAL_AIE_FOLD constexpr auto pattern() const {
    return detail::three_loops(*this);
  }

  /// The registers that `encode` and `decode` work from.
  static constexpr Layout map{};
  /// The registers of one descriptor, in the order of its words.
  using registers =
      decltype(detail::register_list{map.dma_bd_0, map.dma_bd_1, map.dma_bd_2, map.dma_bd_3,
                                     map.dma_bd_4, map.dma_bd_5, map.dma_bd_6, map.dma_bd_7});

  TILEHAL_AIE_FOLD static constexpr void link_fields(auto& self, auto& link) {
    link(self.length, map.dma_bd_0.buffer_length);
    link.host_address(self.address, map.dma_bd_1.base_address_low, map.dma_bd_2.base_address_high);
    link(self.d0.step, map.dma_bd_3.d0_stepsize);
    link(self.d0.wrap, map.dma_bd_3.d0_wrap);
    link(self.axi.secure, map.dma_bd_3.secure_access);
    link(self.d1.step, map.dma_bd_4.d1_stepsize);
    link(self.d1.wrap, map.dma_bd_4.d1_wrap);
    link(self.axi.burst, map.dma_bd_4.burst_length);
    link(self.d2.step, map.dma_bd_5.d2_stepsize);
    link(self.axi.smid, map.dma_bd_5.smid);
    link(self.axi.qos, map.dma_bd_5.axqos);
    link(self.axi.cache, map.dma_bd_5.axcache);
    link(self.suppress_tlast, map.dma_bd_7.tlast_suppress);
    link(self.next, map.dma_bd_7.use_next_bd, map.dma_bd_7.next_bd);
    detail::link_packet(self, link, map.dma_bd_2);
    detail::link_iteration(self, link, map.dma_bd_6);
    detail::link_locks(self, link, map.dma_bd_7);
  }
};

}
