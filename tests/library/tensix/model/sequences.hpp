#pragma once

#include "library/tile/recordings.hpp"
#include <tilehal/tensix/model/coprocessor.hpp>

#include <cstdint>
#include <initializer_list>
#include <vector>

// Sequences that worked on the simulator, as bare words. They owe nothing to the register map or
// the engine, so the model is tested before it judges either.
namespace raw {

using recorded::bytes;
using std::uint32_t;
using tilehal::tensix::model::coprocessor;

inline constexpr uint32_t push_address = 0xFFE4'0000;
inline constexpr uint32_t drain_address = 0xFFE8'0004;
inline constexpr uint32_t input = 0x2'0000;
inline constexpr uint32_t scaler = 0xA'0000;
inline constexpr uint32_t output = 0xC'0000;

constexpr uint32_t cfg_address(uint32_t index) { return 0xFFEF'0000 + 4 * index; }
constexpr uint32_t size_of(uint32_t code) { return code % 4 == 0 ? 4 : code % 4 == 1 ? 2 : 1; }

/// A store, or a whole drain.
struct step {
  uint32_t address;
  uint32_t value;
};

struct program {
  std::vector<step> steps;

  program& cfg(uint32_t index, uint32_t value) {
    steps.push_back({cfg_address(index), value});
    return *this;
  }
  program& mop(uint32_t index, uint32_t value) {
    steps.push_back({0xFFB8'0000 + 4 * index, value});
    return *this;
  }
  program& push(std::initializer_list<uint32_t> words) {
    for (const uint32_t word : words)
      steps.push_back({push_address, word});
    return *this;
  }
  program& drain() {
    steps.push_back({drain_address, 0});
    return *this;
  }
  void run(coprocessor& core) const {
    for (const step& next : steps) {
      core.on_write(next.address, next.value, 32);
      if (next.address == drain_address)
        core.on_read(drain_address, 32);
    }
  }
};

/// The four format codes of a conversion, and the flags that follow from them.
struct path {
  uint32_t in = 5, reg = 5, mid = 5, out = 5;
  bool is_unsigned = false;
  bool wide_math = false;

  [[nodiscard]] bool to_dst() const { return reg == 0 || reg == 8; }
  [[nodiscard]] bool integers() const { return reg == 14; }
  [[nodiscard]] bool wide() const { return to_dst() || integers() || reg == 4 || wide_math; }
  [[nodiscard]] uint32_t tile_bytes() const {
    return out == 6 ? 1088 : out == 7 ? 576 : 1024 * size_of(out);
  }
};

inline void tilize_init(program& p, const path& f, uint32_t width) {
  const auto flag = [](bool on, unsigned at) { return on ? 1U << at : 0U; };
  p.cfg(1, flag(f.is_unsigned, 15) | f.reg << 17 | f.reg << 21 | f.mid << 25 | flag(f.wide(), 29) |
               flag(f.integers(), 31));
  p.cfg(2, flag(f.reg == 9, 0)).cfg(8, 512 * size_of(f.mid) << 12).cfg(9, 256 * size_of(f.mid));
  p.cfg(14, flag(f.wide(), 0) | flag(f.is_unsigned, 1)).cfg(20, 0xFFFF);
  for (const uint32_t index : {24U, 25U, 26U, 27U})
    p.cfg(index, 0x1000);
  p.cfg(41, 0x100).cfg(45, 512 * size_of(f.reg)).cfg(52, f.in | 0x10).cfg(53, 0x1'0001);
  p.cfg(56, f.out == 6 || f.out == 7 ? 0x4'0000 : 0);
  for (const uint32_t index : {58U, 86U, 98U, 126U})
    p.cfg(index, 1 | f.out << 4 | f.mid << 8);
  p.cfg(60, f.reg | 0x220 | width * size_of(f.in) / 16 << 16).cfg(61, 1 | flag(f.to_dst(), 4));
  p.cfg(72, 64).cfg(74, 16).push({f.to_dst() ? 0xB2030000 : 0xB2030004});
  p.push({0xB21F0001, 0xB2201020, 0xB2212020, 0x5E27FC00, 0x5E83FC00, 0x51E0000A, 0x54E0000F});
}

inline void move_rows(program& p, uint32_t rows, uint32_t first_dst_row = 0) {
  for (uint32_t row = 0; row < rows; row += 8)
    p.push({0x12002000 + (row << 17) + first_dst_row + row});
}

inline void add_rows(program& p, uint32_t rows) {
  for (uint32_t row = 0; row < rows; row += 8)
    p.push({0x28000000 + row, 0x38000200});
}

inline void tilize_tile(program& p, const path& f, uint32_t tile, uint32_t to = output) {
  p.cfg(64, (input + 32 * tile * size_of(f.in)) / 16 - 1);
  p.cfg(57, (to + tile * f.tile_bytes()) / 16 - 1).push({0xA2FFA000, 0x5420000F, 0x42088081});
  if (f.to_dst()) {
    p.push({0x42088081, 0xA2020002});
  } else if (f.integers()) {
    add_rows(p.push({0x420880C1, 0x43800001, 0x43800007}), 64);
    p.push({0x37C0000F, 0xA2020080});
  } else {
    move_rows(p.push({0x420880C1}), 64);
    p.push({0x3740000F, 0xA2020080});
  }
  p.push({0x41000100, 0x41008100, 0x41000100, 0x41010101}).drain();
}

inline program tilize(const path& f, uint32_t block) {
  program p;
  tilize_init(p, f, 32 * block);
  for (uint32_t tile = 0; tile < block; ++tile)
    tilize_tile(p, f, tile);
  return p;
}

/// Faces of A, unpacked in tilize mode beside faces of B.
struct pooling {
  uint32_t block = 1, faces = 4, rows = 16, chunks = 1, chunk_rows = 32;
  uint32_t fill = 0x43000005;
  uint32_t phases = 0; ///< 0 for a maximum
  bool reload_b = true;
  bool wide = false;

  [[nodiscard]] uint32_t tile_width() const { return faces == 1 ? 16 : 32; }
  [[nodiscard]] uint32_t width() const { return tile_width() * block; }

  void init(program& p) const {
    const uint32_t result = wide ? 0 : 5;
    tilize_init(p, {5, 5, result, result, false, wide}, width());
    p.cfg(45, 0x200).cfg(47, 0x200).cfg(8, wide ? 0x40'0000 : 0x20'0000);
    p.cfg(92, 0x0100'0015).cfg(93, 0x4'0001).cfg(100, 0x25).cfg(101, 1);
    p.push({0x5E200000 + ((16 * rows - 1) << 10), 0x5E403C00, 0x5E803C00});
    p.push({phases == 4 ? 0xB2182000 : 0xB2180000, 0xB2220000});
  }

  void address_face(program& p, uint32_t chunk, uint32_t tile, uint32_t face) const {
    const uint32_t datum =
        (chunk * chunk_rows + face / 2 * 16) * width() + tile * tile_width() + face % 2 * 16;
    if (chunk + tile + face != 0)
      p.drain();
    p.cfg(64, (input + 2 * datum) / 16 - 1);
    if (face == 0)
      p.cfg(104, scaler / 16 - 1);
    p.push({0xA2FFA000});
    if (face == 0)
      p.push({0x5460000F});
  }

  void unpack_face(program& p, uint32_t chunk, uint32_t tile, uint32_t face) const {
    address_face(p, chunk, tile, face);
    if (fill != 0)
      p.push({fill});
    p.push({0x420000C1, reload_b ? 0x428000C1U : 0x428080C1U});
  }

  [[nodiscard]] program reduce() const {
    program p;
    init(p);
    p.push({0x10180000});
    for (uint32_t chunk = 0; chunk < chunks; ++chunk)
      for (uint32_t i = 0; i < block * faces; ++i) {
        unpack_face(p, chunk, i / faces, i % faces);
        const uint32_t row = 64 * (i / faces) + 16 * (i % faces % 2);
        for (uint32_t phase = 1; phase < phases; ++phase)
          p.push({0x34088000 + row});
        p.push({(phases == 0 ? 0x33C80000 : 0x34C88000) + row});
      }
    p.cfg(57, output / 16 - 1).push({0xA2FFA080});
    const uint32_t upper = tile_width() / 16;
    for (uint32_t i = 0; i < block * upper; ++i)
      p.push({0x50840000 + 4 * (i / upper) + i % upper,
              i + 1 == block * upper ? 0x41018101U : 0x41018100U});
    return p.drain();
  }

  /// Each face of SrcA as it is after the fill and the unpack.
  [[nodiscard]] program copy_faces() const {
    program p;
    init(p);
    p.push({0x5E83FC00});
    for (uint32_t i = 0; i < block * faces; ++i) {
      unpack_face(p, 0, i / faces, i % faces);
      move_rows(p, 16);
      p.push({0xA2200800, 0x37C0000F}).cfg(57, output / 16 - 1 + 32 * i);
      p.push({0xA2022080, 0x41018101});
    }
    return p.drain();
  }

  /// Whole tiles in one bank, added to B.
  [[nodiscard]] program add_tiles() const {
    program p;
    init(p);
    p.push({0x5E43FC00, 0x5E83FC00});
    for (uint32_t tile = 0; tile < block; ++tile) {
      for (uint32_t face = 0; face < faces; ++face) {
        address_face(p, 0, tile, face);
        if (face == 0)
          p.push({0x43000001});
        p.push({0x42080081, 0x42888081});
      }
      p.push({0x43000007, 0x43800007});
      for (uint32_t row = 0; row < 16 * faces; row += 8)
        p.push({0x28000000 + row, 0x38002200});
      p.push({0x37C0000F}).cfg(57, output / 16 - 1 + 32 * faces * tile).push({0xA2022080});
      for (uint32_t face = 0; face < faces; ++face)
        p.push({0x50840000 + face, face + 1 == faces ? 0x41018101U : 0x41018100U});
    }
    return p.drain();
  }
};

inline bytes read(coprocessor& core, uint32_t address, std::size_t size) {
  bytes result(size);
  core.read_l1(address, result.data(), size);
  return result;
}

/// The first `size` bytes of output of a program on a fresh model.
inline bytes result_of(const program& p, std::size_t size, const bytes& a, const bytes& b = {}) {
  coprocessor core{tilehal::tensix::model::wormhole_b0};
  core.write_l1(input, a.data(), a.size());
  core.write_l1(scaler, b.data(), b.size());
  p.run(core);
  bytes result = read(core, output, size);
  core.require_idle();
  return result;
}

/// A tile of one repeated Float16_b.
inline bytes tile_of(uint32_t datum) {
  bytes tile(2048);
  for (std::size_t i = 0; i < tile.size(); ++i)
    tile[i] = static_cast<std::uint8_t>(datum >> 8 * (i % 2));
  return tile;
}

}
