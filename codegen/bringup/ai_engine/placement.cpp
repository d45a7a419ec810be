#include "bringup/ai_engine/placement.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace codegen::bringup {

using tilehal::aie::device_generation;

std::string_view device_for(device_generation kind) {
  switch (register_generation(kind)) {
    case device_generation::aie1: return "aie1";
    case device_generation::aie_ml: return "aieml";
    default: return "aie2p";
  }
}

std::optional<device_generation> generation_of(const tilehal::description::device& chip) {
  for (const auto each : described_generations)
    if (chip.name == device_for(each))
      return each;
  return {};
}

device_generation generation_for(std::string_view what, const tilehal::description::device& chip) {
  if (const std::optional<device_generation> found = generation_of(chip))
    return *found;
  throw std::runtime_error{
      fmt::format("{} needs the device aie1, aieml or aie2p, and not {}", what, chip.name)};
}

void place_on(const tilehal::aie::array_grid& grid, tilehal::description::device& chip) {
  std::erase_if(chip.modules, [&](tilehal::description::module& each) {
    const bool in_shim = each.place.tiled && each.place.rows.first == 0;
    const bool in_mem_tile = each.name.starts_with("mem_tile");
    const std::uint32_t first = in_shim ? 0 : in_mem_tile ? 1 : grid.mem_tile_rows + 1;
    const std::uint32_t last = in_shim ? 0 : in_mem_tile ? grid.mem_tile_rows : grid.rows - 1;
    each.place = {.address = grid.base,
                  .tiled = true,
                  .columns = {0, grid.columns - 1, grid.column_stride},
                  .rows = {first, last, grid.row_stride}};
    return first > last;
  });
}

}
