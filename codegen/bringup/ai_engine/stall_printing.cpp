#include "bringup/ai_engine/stall_printing.hpp"

#include "bringup/target.hpp"
#include "support/json_text.hpp"
#include "support/output.hpp"

#include <tilehal/aie/stalls/chains.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace codegen::bringup {
namespace {

/// The array, cut down to the columns that `--tile` names.
tilehal::aie::detail::stall_source source_of(const catalog& device, backend& bus) {
  const std::vector<tilehal::module_spec>& modules = device.map().modules();
  const tilehal::placement& cores =
      tilehal::aie::detail::module_ending(modules, "core_module").where;
  tilehal::aie::detail::stall_source source{.modules = modules,
                                            .grid = {cores.address, cores.columns.stride,
                                                     cores.rows.stride, 0, cores.rows.last + 1,
                                                     cores.rows.first - 1},
                                            .first_column = cores.columns.last};
  target reachable{bus, device};
  device.find("Tile_Control").for_each([&](match each) { // every kind of tile has this register
    each.tile_named = true;
    reachable.add(each, 0);
    each.tiles.for_each([&](tilehal::coord tile) {
      const auto column = static_cast<std::uint32_t>(tile.column);
      source.first_column = std::min(source.first_column, column);
      source.grid.columns = std::max(source.grid.columns, column + 1);
    });
  });
  return source;
}

json steps_as_json(const std::vector<tilehal::aie::stall_step>& steps) {
  json all = json::array();
  for (const tilehal::aie::stall_step& step : steps) {
    json& object = all.emplace_back();
    object["column"] = step.tile.column.value();
    object["row"] = step.tile.row.value();
    object["unit"] = step.unit;
    object["text"] = step.text;
  }
  return all;
}

}

void print_stalls(const request& asked, const catalog& device, backend& bus, bool is_saved) {
  tilehal::aie::detail::stall_source source = source_of(device, bus);
  const tilehal::aie::array_grid& grid = source.grid;
  const std::uint64_t last_tile = grid.address_of({grid.columns - 1, grid.rows - 1});
  const std::uint64_t end =
      tilehal::aie::detail::module_ending(source.modules, "core_module").layout.end;
  bus.open(device, {{grid.address_of({source.first_column, 0}), last_tile + end - 1}},
           backend_use::harmless_reads);
  source.is_saved = is_saved;
  source.bus = &bus;
  source.load = [](void* opened, std::uint64_t address) {
    return static_cast<std::uint32_t>(static_cast<backend*>(opened)->load({address, 32}));
  };
  const tilehal::aie::stall_report report = tilehal::aie::detail::stall_finder{source}.report();
  if (!asked.json)
    return write_standard_output(report.text());

  json_array_printer out;
  for (const tilehal::aie::stall& each : report.stalls) {
    json object;
    object["cause"] = cause_name(each.cause);
    object["chain"] = steps_as_json(each.chain);
    object["others"] = steps_as_json(each.others);
    object["hints"] = each.hints;
    object["is_certain"] = each.is_certain;
    out.print(json_text(object));
  }
  out.close();
  flush_standard_output();
  for (const std::string& note : report.notes)
    fmt::print(stderr, "tilehal: note: {}\n", note);
}

}
