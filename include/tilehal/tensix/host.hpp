#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/core/wait.hpp>
#include <tilehal/tensix/blackhole/host.hpp>
#include <tilehal/tensix/detail/host_side.hpp>
#include <tilehal/tensix/detail/tile_access.hpp>
#include <tilehal/tensix/noc.hpp>
#include <tilehal/tensix/port.hpp>
#include <tilehal/tensix/wormhole/host.hpp>
#include <tilehal/tilehal.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

// Running firmware on a tile, from the host:
//
//   tensix::noc noc{bus, tensix::wormhole_b0{}, 0, checked(card.window())};
//   auto tile = open(noc, wormhole::tensix, {.column = 1, .row = 1});
//   tensix::load(tile, 0x20000, input);
//   tensix::start(tile, image);
//   if (tensix::wait_for_word(tile, attempts{1000}, done))
//     tensix::read_back(tile, 0xC0000, output);
namespace tilehal::inline TILEHAL_ABI::tensix {

/// A handle on one tile of `wormhole::tensix`, `wormhole::translated` or `blackhole::tensix`.
template <class T>
concept tile_handle = requires(const T& tile) { detail::chip_of(tile); };

/// Where core T0 starts, and so where its image belongs.
inline constexpr std::uint32_t t0_boot_address = 0x6000;

namespace detail {

/// The host's side of the chip that a tile belongs to.
template <class Tile> using side_of = host_side<decltype(chip_of(std::declval<const Tile&>()))>;

auto l1_of(const tile_handle auto& tile) { return tile.window(side_of<decltype(tile)>::tile.l1); }

/// Returns the number of words that `bytes` bytes at `address` touch. Fails unless they are in L1.
std::size_t words_in_l1(const tile_handle auto& tile, std::uint64_t address, std::size_t bytes) {
  constexpr std::uint32_t size = decltype(chip_of(tile))::l1_bytes;
  require_in_range("L1 address", address, 0, size - 1);
  require(address % 4 == 0, "L1 address", "it is not a multiple of 4");
  require_in_range("bytes up to the end of L1", bytes, 0, size - address);
  return (bytes + 3) / 4;
}

}

/// Copies `data` into L1 at `address`, a multiple of 4. Bytes beyond it keep their values.
void load(const tile_handle auto& tile, std::uint64_t address, std::span<const std::byte> data) {
  std::vector<std::uint32_t> words(detail::words_in_l1(tile, address, data.size()));
  if (words.empty())
    return;
  auto l1 = detail::l1_of(tile);
  if (data.size() % 4 != 0)
    words.back() = l1.read(checked(address + 4 * (words.size() - 1)));
  std::memcpy(words.data(), data.data(), data.size());
  l1.write_block(checked(address), words.data(), words.size());
}

/// Fills `data` from L1 at `address`, a multiple of 4.
void read_back(const tile_handle auto& tile, std::uint64_t address, std::span<std::byte> data) {
  std::vector<std::uint32_t> words(detail::words_in_l1(tile, address, data.size()));
  if (words.empty())
    return;
  detail::l1_of(tile).read_block(checked(address), words.data(), words.size());
  std::memcpy(data.data(), words.data(), data.size());
}

/// Holds all five cores in reset.
void stop(const tile_handle auto& tile) {
  constexpr auto reset = detail::side_of<decltype(tile)>::tile.soft_reset;
  tile.write(reset.b = true, reset.t0 = true, reset.t1 = true, reset.t2 = true, reset.nc = true);
  (tile.barrier)();
}

/// Stops the tile, loads a flat `image` that was linked for `t0_boot_address`, and releases T0.
/// T0 starts there even if earlier software moved its start address.
void start(const tile_handle auto& tile, std::span<const std::byte> image) {
  using side = detail::side_of<decltype(tile)>;
  require_in_range("start: bytes of the image", image.size(), 4,
                   decltype(detail::chip_of(tile))::l1_bytes - t0_boot_address);
  require(std::memcmp(image.data(), "\177ELF", 4) != 0, "start: image",
          "it is an ELF file; make a flat one with objcopy -O binary");
  stop(tile);
  side::prepare_start(tile);
  load(tile, t0_boot_address, image);
  (tile.barrier)();
  tile.write(side::tile.soft_reset.t0 = false);
}

/// Waits until the word of L1 at `address` is not zero. Clear it before `start`.
wait_result wait_for_word(const tile_handle auto& tile, wait_bound auto bound,
                          std::uint64_t address) {
  detail::words_in_l1(tile, address, 4);
  auto l1 = detail::l1_of(tile);
  return wait_until(bound, [&] { return l1.read(checked(address)) != 0; });
}

template <class Tile> struct detail::tile_access {
  using chip_type = decltype(chip_of(std::declval<const Tile&>()));

  const Tile& tile;

  void write_l1(std::uint64_t address, const void* data, std::size_t size) const {
    load(tile, address, {static_cast<const std::byte*>(data), size});
    (tile.barrier)();
  }
  void read_l1(std::uint64_t address, void* data, std::size_t size) const {
    read_back(tile, address, {static_cast<std::byte*>(data), size});
  }
  void start(std::span<const std::byte> image) const { tensix::start(tile, image); }
  void stop() const { tensix::stop(tile); }
  [[nodiscard]] bool word_is_set(wait_bound auto bound, std::uint64_t address) const {
    return wait_for_word(tile, bound, address).met;
  }
};

}
