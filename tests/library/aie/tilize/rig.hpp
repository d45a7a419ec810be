#pragma once

#include <tilehal/aie/model/array.hpp>
#include <tilehal/aie/tilize.hpp>
#include <tilehal/backend/mock.hpp>
#include <tilehal/ckernel/ckernel.hpp>

#include <doctest/doctest.h>

#include <cstdint>
#include <cstring>
#include <random>
#include <vector>

namespace aie = tilehal::aie;
using namespace ckernel;
using tilehal::checked;
using octets = std::vector<unsigned char>;

#define CHECK_FAILS(call, text) CHECK_THROWS_WITH_AS(call, doctest::Contains(text), tilehal::error)

/// Tilizes 32 rows one element at a time, with nothing of the library's.
inline octets reference(const octets& rows, std::size_t size) {
  const std::size_t columns = rows.size() / size / 32;
  octets tiles(rows.size());
  unsigned char* to = tiles.data();
  for (std::size_t tile = 0; tile < columns / 32; ++tile)
    for (std::size_t face = 0; face < 4; ++face)
      for (std::size_t row = face / 2 * 16; row < face / 2 * 16 + 16; ++row) {
        const unsigned char* from = &rows[size * (row * columns + tile * 32 + face % 2 * 16)];
        for (int element = 0; element < 16; ++element, to += size, from += size)
          std::memcpy(to, from, size);
      }
  return tiles;
}

/// An engine on the model, bound to this thread's ckernel calls.
template <class Device> struct rig {
  using engine_type = aie::tilize_engine<tilehal::mock, Device>;

  rig(const Device& device, const aie::model::shape& shape, tilehal::coord at,
      tilehal::attempts bound = {20'000})
      : where{at}, bus{device}, model{shape, {.clocks_on = aie::ml_device<Device>}},
        engine{make_engine(device, bound)} {
    bus.attach(model);
  }

  /// On AIE1 the engine turns its own clock on.
  engine_type make_engine(const Device& device, tilehal::attempts bound) {
    if constexpr (aie::ml_device<Device>)
      return {bus, device, checked(where), aie::platform_clocks, bound};
    else
      return {bus, device, checked(where), bound};
  }

  [[nodiscard]] unsigned char* memory() {
    return reinterpret_cast<unsigned char*>(model.memory(where).data());
  }

  static void buffer(std::uint32_t id, std::uint32_t address, std::uint32_t tiles,
                     data_format format) {
    cb_configure(id, {address, tilehal::tile_bytes(format), tiles, format});
  }

  /// Pushes a block of random rows, and gives the tiles that they should become.
  octets feed(std::uint32_t id, std::uint32_t block, data_format format) {
    octets rows(std::size_t{block} * tilehal::tile_bytes(format));
    for (unsigned char* at = rows.data(); at != rows.data() + rows.size(); at += 8) {
      const std::uint64_t bytes = random();
      std::memcpy(at, &bytes, 8);
    }
    cb_reserve_back(id, block);
    std::memcpy(memory() + get_write_ptr(id), rows.data(), rows.size());
    cb_push_back(id, block);
    return reference(rows, tilehal::datum_bytes(format));
  }

  /// Tilizes one block. Says whether the tiles are right, with every other byte as it was.
  bool tilizes(std::uint32_t icb, std::uint32_t block, std::uint32_t ocb, data_format format) {
    const octets tiles = feed(icb, block, format);
    octets expected(memory(), memory() + engine.memory().end);
    std::memcpy(&expected[get_write_ptr(ocb)], tiles.data(), tiles.size());

    cb_reserve_back(ocb, block);
    tilize_block(icb, block, ocb);
    cb_push_back(ocb, block);
    cb_pop_front(icb, block);
    cb_pop_front(ocb, block);
    return std::memcmp(expected.data(), memory(), expected.size()) == 0 && model.stalls().empty();
  }

  /// One block, with the input at the very end of the memory.
  void check_block(std::uint32_t block, data_format format) {
    CAPTURE(block);
    CAPTURE(tilehal::format_name(format));
    buffer(0, engine.memory().end - block * tilehal::tile_bytes(format), block, format);
    buffer(16, 0, block, format);
    tilize_init(0, block, 16);
    CHECK(tilizes(0, block, 16, format));
    tilize_uninit(0, 16);
  }

  /// Untilizes one block into rows that lie `spare` tiles further apart than they are long. The
  /// rows must be those that give these tiles, with every other byte as it was.
  void check_untilize(std::uint32_t block, std::uint32_t spare, data_format format) {
    CAPTURE(block);
    CAPTURE(spare);
    const std::uint32_t size = tilehal::datum_bytes(format), end = engine.memory().end;
    const std::uint32_t row = 32 * size * block, pitch = 32 * size * (block + spare);
    octets rows(std::size_t{32} * row);
    for (unsigned char& each : rows)
      each = static_cast<unsigned char>(random());
    const octets tiles = reference(rows, size);
    std::memset(memory(), 0xEE, end);
    std::memcpy(memory(), tiles.data(), tiles.size());
    octets expected(memory(), memory() + end);
    const std::uint32_t destination = end - 31 * pitch - row;
    for (std::size_t n = 0; n < 32; ++n)
      std::memcpy(&expected[destination + n * pitch], &rows[n * row], row);

    engine.begin_untilize({format, format}, block);
    engine.untilize({{format, format}, block, 0, destination, pitch});
    const bool as_expected = std::memcmp(expected.data(), memory(), end) == 0;
    CHECK(as_expected);
    engine.end_tilize({format, format});
    CHECK(model.stalls().empty());
  }

  /// Rings of different lengths that wrap several times, a shorter block, and other inputs.
  void check_long_kernel() {
    constexpr data_format narrow = data_format::Float16_b, wide = data_format::Int32;
    buffer(0, 0x4, 4, narrow);
    buffer(1, 0x2008, 2, narrow);
    buffer(16, 0x400C, 6, narrow);
    tilize_init(0, 2, 16);
    for (int n = 0; n < 7; ++n)
      CHECK(tilizes(0, 2, 16, narrow));
    CHECK(tilizes(1, 2, 16, narrow));
    tilize_init_short_with_dt(0, 1, 2, 16);
    CHECK(tilizes(1, 2, 16, narrow));
    CHECK(tilizes(1, 1, 16, narrow));

    buffer(2, 0, 3, wide);
    buffer(17, 0x4000, 3, wide);
    tilize_uninit_with_dt(1, 2, 16);
    tilize_init_short_with_dt(1, 2, 3, 17);
    for (int n = 0; n < 2; ++n)
      CHECK(tilizes(2, 3, 17, wide));
    tilize_uninit(2, 17);
  }

  tilehal::coord where;
  tilehal::mock bus;
  aie::model::array model;
  engine_type engine;
  scoped_engine<engine_type> bound_engine{engine};
  std::mt19937_64 random{2};
};

/// Seeded numbers, already marked as checked.
struct dice {
  std::mt19937 random{6};

  std::uint32_t number(std::uint32_t lowest, std::uint32_t highest) {
    return lowest + static_cast<std::uint32_t>(random() % (highest - lowest + 1));
  }

  /// Mostly small, and now and then up to `highest`.
  auto operator()(std::uint32_t lowest, std::uint32_t highest) {
    return checked(number(lowest, number(0, 5) == 0 || highest < 9 ? highest : 9));
  }
};

/// Whether the model's DMA visits what `descriptor` lists, when it sends from one tile to the tile
/// above, and when it receives there. Word n of the lower tile's memory holds n + 1, and `own` is
/// the address that descriptors give a tile's own memory.
template <class Tile>
bool visits_what_it_lists(aie::model::array& model, Tile& lower, Tile& upper, tilehal::coord at,
                          const typename Tile::descriptor& descriptor, std::uint32_t own,
                          bool receiving) {
  const typename Tile::descriptor linear{.address = checked(own), .length = descriptor.length};
  const std::span<std::uint32_t> target = model.memory({at.column, at.row + 1});
  std::memset(target.data(), 0, target.size_bytes());
  lower.write_descriptor(0, receiving ? linear : descriptor);
  upper.write_descriptor(0, receiving ? descriptor : linear);
  upper.s2mm(0).start(0);
  lower.mm2s(0).start(0);
  if (!upper.s2mm(0).wait_idle(tilehal::attempts{1000}))
    return false;

  std::vector<std::uint32_t> listed;
  aie::for_each_address(descriptor, [&](std::uint64_t address) {
    listed.push_back(static_cast<std::uint32_t>(address - own) / 4);
  });
  if (receiving) {
    std::vector<std::uint32_t> expected(target.size());
    for (std::uint32_t n = 0; n < listed.size(); ++n)
      expected[listed[n]] = n + 1;
    return std::memcmp(expected.data(), target.data(), target.size_bytes()) == 0;
  }
  std::vector<std::uint32_t> visited;
  for (const std::uint32_t word : target.first(descriptor.length / 4))
    if (word != 0) // padding
      visited.push_back(word - 1);
  return visited == listed;
}

/// Tries 300 descriptors from `make` that stay in memory, half of them in each direction.
template <class Tile, class Device, class Make>
void check_addresses(const Device& device, const aie::model::shape& shape, tilehal::coord at,
                     std::uint32_t own, Make make) {
  tilehal::mock bus{device};
  aie::model::array model{shape, {.clocks_on = true}};
  bus.attach(model);
  Tile lower{bus, device, checked(at)};
  Tile upper{bus, device, checked(tilehal::coord{at.column, at.row + 1})};
  lower.connect(aie::ports::dma<0>, aie::ports::north<0>);
  upper.connect(aie::ports::south<0>, aie::ports::dma<0>);
  std::uint32_t count = 0;
  for (std::uint32_t& word : model.memory(at))
    word = ++count;

  dice roll;
  for (int tried = 0; tried < 300;) {
    const bool receiving = tried % 2 != 0;
    const typename Tile::descriptor descriptor = make(roll, receiving);
    if (!descriptor.stays_in_memory())
      continue;
    CAPTURE(tried);
    CHECK(visits_what_it_lists(model, lower, upper, at, descriptor, own, receiving));
    ++tried;
  }
}
