#include "bringup/reading.hpp"
#include "commands/bringup_options.hpp"
#include "support/failure.hpp"
#include "support/output.hpp"
#include "support/printable.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace codegen {
namespace {

using namespace bringup;

/// Leaves in `entry` the fields that differ from a defined reset value; false if there are none.
bool keep_changes(const catalog& device, const match& found, record& entry) {
  const register_site& site = *entry.site;
  const register_bits changed =
      (entry.value ^ site.node->reset) & ~device.source_of(site).reset_unknown;
  entry.fields = device.fields_asked(found, entry.value);
  std::erase_if(entry.fields, [&](const decoded_field& each) {
    return !each.spec->access.readable || (changed & each.mask()) == register_bits{};
  });
  entry.reset = site.node->reset;
  return !entry.fields.empty();
}

/// One value a tile, as a table with the highest row on top. A tile left out is a dot.
class grid_table {
public:
  explicit grid_table(const match& found) : found_{found}, cells_(found.tiles.size(), ".") {
    found.tiles.for_each([&](tilehal::coord tile) {
      columns_.try_emplace(tile.column, columns_.size());
      rows_.try_emplace(tile.row, rows_.size());
    });
  }

  void set(const record& entry) {
    std::string& cell = cells_[columns_.at(entry.site->tile.column) * rows_.size() +
                               rows_.at(entry.site->tile.row)];
    if (found_.fields.empty())
      cell = tilehal::to_hex(entry.value);
    else if (const decoded_field& field = entry.fields.at(0); field.enumerator != nullptr)
      cell = printable(field.enumerator);
    else
      cell = field.number();
  }

  void print() const {
    std::size_t width = std::to_string(columns_.rbegin()->first).size();
    for (const std::string& cell : cells_)
      width = std::max(width, cell.size());
    std::string line =
        bold(printable(found_.name() + (found_.fields.empty() ? "" : '.' + found_.fields[0]))) +
        "\nrow\\column";
    for (const auto& [column, column_index] : columns_)
      line += fmt::format(" {:>{}}", column, width);
    write_standard_output(line + '\n');
    for (const auto& [row, row_index] : rows_) {
      line = fmt::format("{:>10}", row);
      for (const auto& [column, column_index] : columns_)
        line += fmt::format(" {:>{}}", cells_[column_index * rows_.size() + row_index], width);
      write_standard_output(line + '\n');
    }
  }

private:
  match found_;
  std::vector<std::string> cells_; ///< column by column
  std::map<std::int64_t, std::size_t> columns_;
  std::map<std::int64_t, std::size_t, std::greater<>> rows_;
};

selection select_for_grid(const catalog& device, const request& asked) {
  if (asked.operands.size() != 1)
    throw usage_error{"--grid takes the name of one field or register"};
  const match only = device.find_one(asked.operands[0], false);
  if (!only.site.module->where.tiled || only.fields.size() > 1)
    throw usage_error{"--grid takes one field or register of a module on a grid"};
  if (const std::string reason = reason_to_skip(device, only); !reason.empty())
    throw std::runtime_error{"cannot lay out " + only.name() + ": " + reason};
  return selection{[=](const match_visitor& visit) { visit(only); }};
}

}

void run_dump(command_line& line) {
  request asked;
  bool changed = false, as_grid = false;
  line.example("tilehal dump edu.regs --uio /dev/uio0");
  line.example("tilehal dump aie1 'DMA_*' --tile 3,2 --changed --dev-mem");
  line.example("tilehal dump aie1 aie_memory_module.DMA_BD4_2D_Y.Y_Wrap --grid --mock");
  const backend_options backends{line};
  line.flag("--changed", changed, "Show only what differs from its reset value");
  line.flag("--grid", as_grid, "Lay one field or register out across the grid");
  parse_request(line, asked, "NAME", "Modules, registers or fields, by name or pattern; else all",
                presence::optional);
  const std::unique_ptr<backend> bus = backends.chosen();
  const catalog device = load_for(*bus, asked);
  if (asked.operands.empty() && !as_grid)
    asked.operands = {"*"};
  std::vector<selection> selections;
  if (as_grid)
    selections.push_back(select_for_grid(device, asked));
  else
    for (const std::string& operand : asked.operands)
      selections.push_back(device.find(operand));

  target registers{*bus, device};
  for (const selection& found : selections)
    found.for_each([&](match each) {
      each.tile_named = true; // all of them, unless some were chosen
      if (reason_to_skip(device, each).empty())
        registers.add(each, each.access_offset());
    });

  registers.open(backend_use::harmless_reads);
  record_printer out{asked.json};
  std::optional<grid_table> table;
  if (as_grid && !asked.json)
    table.emplace(selections[0].first_ones()[0]);
  for (const selection& found : selections)
    found.for_each([&](const match& each) {
      if (const std::string reason = reason_to_skip(device, each); !reason.empty())
        return out.print(skipped_record(each, reason));
      each.tiles.for_each([&](tilehal::coord tile) {
        record entry = read_record(device, registers, each, tile);
        if (changed && !keep_changes(device, each, entry))
          return;
        if (table)
          table->set(entry);
        else
          out.print(entry);
      });
    });
  if (table)
    table->print();
  out.close();
}

}
