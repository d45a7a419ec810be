#pragma once

#include <tilehal/aie/array/quantity.hpp>
#include <tilehal/aie/descriptor/codec.hpp>

#include <array>
#include <cstdint>

// What the buffer descriptors of every generation share.
namespace tilehal::inline TILEHAL_ABI::aie {

/// A buffer descriptor: an aggregate in actual units, of which only `length` must be given.
template <class T>
concept buffer_descriptor = std::is_aggregate_v<T> && requires(const T& descriptor) {
  descriptor.address.value();
  descriptor.length.value();
  descriptor.next.has_value();
  descriptor.stays_in_memory();
  T::registers::count;
};

/// The words of a descriptor, as its registers hold them.
template <buffer_descriptor Descriptor>
using descriptor_words = std::array<std::uint32_t, Descriptor::registers::count>;

/// The header that an MM2S channel sends before the data. With no `id` there is none.
struct packet_header {
  maybe<number<0, 31, "packet.id">> id{};
  number<0, 7, "packet.type"> type = 0;

  friend constexpr bool operator==(const packet_header&, const packet_header&) = default;
};

/// The attributes of a shim's transfers to and from host memory.
template <class Burst, unsigned DefaultCache = 0>
  requires std::is_enum_v<Burst>
struct axi_attributes {
  Burst burst = Burst::beats_4;
  number<0, 15, "axi.smid"> smid = 0;
  number<0, 15, "axi.qos"> qos = 0;
  number<0, 15, "axi.cache"> cache = DefaultCache; ///< AxCache
  bool secure = false;

  friend constexpr bool operator==(const axi_attributes&, const axi_attributes&) = default;
};

/// How many bytes a shim can address.
inline constexpr std::uint64_t host_memory_bytes = std::uint64_t{1} << 48;

/// Whether a descriptor is refused for visiting an address beyond its memory.
enum class memory_check : bool { off, on };

/// Opts out of that check, and of a mem tile's checks of its neighbours and of `next`. What the
/// hardware does past the end of a memory is not documented.
inline constexpr memory_check may_leave_memory = memory_check::off;

/// The words of `descriptor`. It fails, or in a constant expression does not compile, if the
/// descriptor would leave its memory or has padding that can never be sent.
template <buffer_descriptor Descriptor>
[[nodiscard]] TILEHAL_AIE_FOLD constexpr descriptor_words<Descriptor>
encode(const Descriptor& descriptor, memory_check check = memory_check::on) {
  if constexpr (requires { descriptor.padding; })
    require(descriptor.pattern().padding_is_reached(), "padding",
            "it follows or surrounds a dimension that never wraps");
  require(check == memory_check::off || descriptor.stays_in_memory(), "descriptor",
          "its addresses leave its memory (may_leave_memory allows that)");
  detail::encoder<typename Descriptor::registers> link;
  Descriptor::link_fields(descriptor, link);
  return link.words;
}

/// The descriptor that `words` hold. It fails on a value that no descriptor can have.
template <buffer_descriptor Descriptor>
[[nodiscard]] constexpr Descriptor decode(const descriptor_words<Descriptor>& words) {
  Descriptor descriptor{.length = 4};
  detail::decoder<typename Descriptor::registers> link{words};
  Descriptor::link_fields(descriptor, link);
  return descriptor;
}

/// Calls `visit` with the byte address of each word that one run of `descriptor` moves, in the
/// stream's order. Padding has no address, and is skipped. In A/B mode it lists buffer A.
template <buffer_descriptor Descriptor, class Visit>
  requires std::is_invocable_v<Visit&, std::uint64_t>
constexpr void for_each_address(const Descriptor& descriptor, Visit&& visit) {
  if constexpr (requires { descriptor.interleave; })
    require(!descriptor.interleave.count.has_value(), "interleave",
            "the order of an interleaved transfer is not documented");
  std::uint64_t start = descriptor.address;
  if constexpr (requires { descriptor.iteration; })
    start += std::uint64_t{4} * descriptor.iteration.step * descriptor.iteration.current;
  const auto pattern = descriptor.pattern();
  for (std::uint32_t n = 0; n < descriptor.length.units(); ++n)
    if (const std::int64_t word = pattern.at(n); word >= 0)
      visit(start + 4 * static_cast<std::uint64_t>(word));
}

/// One loop of `strided`, within the limits of every generation. The step is in words.
struct sweep {
  number<1, 255, "count"> count;
  number<1, 8191, "step"> step;
};

/// A descriptor, of any generation, that runs `inner` once for each step of `outer`.
template <buffer_descriptor Descriptor>
  requires requires(Descriptor descriptor) { descriptor.x; } ||
           requires(Descriptor descriptor) { descriptor.d1; }
[[nodiscard]] constexpr Descriptor strided(decltype(Descriptor::address) address, sweep inner,
                                           sweep outer) {
  Descriptor descriptor{.address = address, .length = checked(4 * inner.count * outer.count)};
  if constexpr (requires { descriptor.x; }) {
    descriptor.x = {.wrap = inner.count, .offset = inner.step};
    descriptor.y = {.increment = inner.count, .wrap = outer.count, .offset = outer.step};
  } else {
    descriptor.d0 = {.step = inner.step, .wrap = inner.count};
    descriptor.d1 = {.step = outer.step, .wrap = outer.count};
  }
  return descriptor;
}

}
