#pragma once

#include <tilehal/aie/model/registers.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace tilehal::inline TILEHAL_ABI::aie::model::detail {

/// Calls `save(offset, word)` for each word of a tile's memory, and each register of its DMA,
/// locks, switch and core. It makes no lock request.
inline void save_tile(tile& owner, auto save) {
  const tile_kind& kind = *owner.kind;
  for (std::uint32_t word = 0; word < owner.words.size(); ++word)
    save(4 * word, owner.words[word]);
  const std::uint32_t ranges[][2] = {
      {kind.descriptors_at, 0x20 * kind.descriptors},
      {kind.channels_at, 0x120},
      {kind.lock_values_at, kind.is_aie1 ? 4 : 16 * kind.locks},
      {kind.switch_at, 0x400},
      {kind.clock_at, kind.is_shim ? 0U : 4U},
      {kind.is_shim ? shim_mux : core_control, kind.is_mem_tile ? 0U : 8U}};
  for (const auto& range : ranges)
    for (std::uint32_t offset = range[0]; offset - range[0] < range[1]; offset += 4)
      save(offset, load_register(owner, offset).value_or(0));
}

/// A core dump: a header, and then 1 MiB for each tile, column by column. A gated tile is all
/// zeros.
inline std::vector<std::byte> save_dump(grid& tiles, const shape& of,
                                        std::uint8_t stated_generation, unsigned first,
                                        unsigned count) {
  constexpr std::uint32_t header_bytes = 256;
  std::vector<std::byte> dump(header_bytes + (std::size_t{count} * of.rows() << 20));
  std::size_t start = 0;
  const auto save = [&](std::uint32_t offset, std::uint32_t word) {
    for (unsigned byte = 0; byte < 4; ++byte)
      dump[start + offset + byte] = static_cast<std::byte>(word >> 8 * byte);
  };
  save(0, 'N' | 'P' << 8 | 'U' << 16);
  save(4, 1);
  save(8, header_bytes);
  save(12, stated_generation | (1 + of.mem_tile_rows) << 8 | 1U << 16 | of.mem_tile_rows << 24);
  save(16, of.rows() | count << 8);
  for (unsigned index = 0; index < count * of.rows(); ++index) {
    const unsigned column = first + index / of.rows(), row = index % of.rows();
    start = header_bytes + (std::size_t{index} << 20);
    if (row == 0)
      save(of.column_clock_at(), tiles.shim_clock(column));
    if (tile* const owner = tiles.find(column, row); owner != nullptr && owner->clocked)
      save_tile(*owner, save);
  }
  return dump;
}

}
