#include "bringup/reading.hpp"
#include "support/failure.hpp"
#include "support/output.hpp"
#include "support/printable.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace codegen {
namespace {

using namespace bringup;

/// Leaves in `entry` the fields that differ from a defined reset value; false if there are none.
bool keep_changes(const catalog& device, const match& found, record& entry) {
  const register_site& site = *entry.site;
  const register_bits changed =
      (entry.value ^ site.node->reset) & ~device.source_of(site).reset_unknown;
  entry.fields = decode_fields(site, entry.value, false);
  std::erase_if(entry.fields, [&](const decoded_field& each) {
    return !found.wants(each) || !each.spec->access.readable ||
           (changed & each.mask()) == register_bits{};
  });
  entry.reset = site.node->reset;
  return !entry.fields.empty();
}

/// One value a tile, as a table with the highest row on top. A tile left out is a dot.
class grid_table {
public:
  explicit grid_table(const match& found) : found_{found} {
    for (const tilehal::coord tile : found.tiles) {
      columns_.insert(tile.column);
      cells_[tile.row][tile.column] = ".";
    }
  }

  void set(const record& entry) {
    std::string& cell = cells_[entry.site->tile.row][entry.site->tile.column];
    if (found_.fields.empty())
      cell = tilehal::to_hex(entry.value);
    else if (const decoded_field& field = entry.fields.at(0); field.enumerator != nullptr)
      cell = printable(field.enumerator);
    else
      cell = field.number();
  }

  [[nodiscard]] std::string text() const {
    std::size_t width = std::to_string(*columns_.rbegin()).size();
    for (const auto& [row, cells] : cells_)
      for (const auto& [column, cell] : cells)
        width = std::max(width, cell.size());
    std::string heading = "row\\column";
    for (const std::int64_t column : columns_)
      heading += fmt::format(" {:>{}}", column, width);
    std::string text =
        bold(printable(found_.name() + (found_.fields.empty() ? "" : '.' + found_.fields[0]))) +
        '\n' + heading + '\n';
    for (const auto& [row, cells] : cells_) {
      text += fmt::format("{:>10}", row);
      for (const auto& [column, cell] : cells)
        text += fmt::format(" {:>{}}", cell, width);
      text += '\n';
    }
    return text;
  }

private:
  const match& found_;
  std::set<std::int64_t> columns_;
  std::map<std::int64_t, std::map<std::int64_t, std::string>, std::greater<>> cells_;
};

std::vector<planned_read> plan_dump(const catalog& device, const request& asked, bool as_grid) {
  if (as_grid && asked.operands.size() != 1)
    throw usage_error{"--grid takes the name of one field or register"};
  std::vector<planned_read> plan;
  for (const std::string& operand :
       asked.operands.empty() ? std::vector<std::string>{"*"} : asked.operands)
    for (match each :
         as_grid ? std::vector{device.find_one(operand, false)} : device.find(operand)) {
      each.tile_named = true; // all of them, unless some were chosen
      const std::string reason = reason_to_skip(device, each);
      plan.push_back({each, reason, reason.empty() ? each.access_offset() : 0});
    }
  if (!as_grid)
    return plan;
  const match& only = plan[0].found;
  if (!only.site.module->where.tiled || only.fields.size() > 1)
    throw usage_error{"--grid takes one field or register of a module on a grid"};
  if (!plan[0].skipped.empty())
    throw std::runtime_error{printable("cannot lay out " + only.name() + ": " + plan[0].skipped)};
  return plan;
}

}

void run_dump(command_line& line) {
  request asked;
  target_options backend;
  bool changed = false, as_grid = false;
  line.example("tilehal dump edu.regs --uio /dev/uio0");
  line.example("tilehal dump aie1 'DMA_*' --tile 3,2 --changed --dev-mem");
  line.example("tilehal dump aie1 aie_memory_module.DMA_BD4_2D_Y.Y_Wrap --grid --mock");
  backend.declare(line);
  line.flag("--changed", changed, "Show only what differs from its reset value");
  line.flag("--grid", as_grid, "Lay one field or register out across the grid");
  asked.parse(line, "NAME", "Modules, registers or fields, by name or pattern; else all",
              presence::optional);
  backend.validate();
  const catalog device{asked};
  const std::vector<planned_read> plan = plan_dump(device, asked, as_grid);

  const std::unique_ptr<target> bus = open_for(plan, backend, device);
  record_printer out{asked.json};
  std::optional<grid_table> table;
  if (as_grid && !asked.json)
    table.emplace(plan[0].found);
  for (const planned_read& each : plan) {
    if (!each.skipped.empty()) {
      out.print(skipped_record(each.found, each.skipped));
      continue;
    }
    for (const tilehal::coord tile : each.found.tiles) {
      record entry = read_record(*bus, each.found, each.on(tile));
      if (changed && !keep_changes(device, each.found, entry))
        continue;
      if (table)
        table->set(entry);
      else
        out.print(entry);
    }
  }
  if (table)
    write_standard_output(table->text());
  out.close();
}

}
