#include "bringup/ai_engine/listing.hpp"

#include "bringup/ai_engine/placement.hpp"
#include "bringup/ai_engine/record_lister.hpp"
#include "support/failure.hpp"
#include "support/input.hpp"

#include <tilehal/aie/cdo_file.hpp>
#include <tilehal/aie/transaction_binary.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace codegen::bringup {
namespace {

namespace aie = tilehal::aie;

/// Returns `read()`, and puts the file's name before its error.
auto naming_file(const std::string& file, auto read) {
  try {
    return read();
  } catch (const tilehal::error& damage) {
    throw std::runtime_error{file + ": " + damage.what()};
  }
}

/// One record's lines are kept in memory together, so its size has a limit.
void require_within_a_tile(const auto& records, const aie::array_grid& grid, const char* place) {
  for (const aie::binary_record& each : records)
    if (each.code == aie::opcode::block_write && each.payload.size() > grid.row_stride)
      aie::detail::fail_at(place, each.offset,
                           "this block write has more bytes than a tile has addresses");
}

std::string heading(const aie::transaction_binary& binary) {
  const aie::transaction_header& header = binary.header();
  return fmt::format(
      "{}version {}, {}, {} column(s), {} rows ({} of mem tiles), {} operations, {} bytes\n",
      binary.offset() == 0 ? "" : fmt::format("transaction at byte {}: ", binary.offset()),
      header.version == aie::transaction_version::v0_1 ? "0.1" : "1.0",
      generation_name(header.generation), header.columns, header.rows, header.mem_tile_rows,
      header.operations, header.size_bytes);
}

/// A CDO does not state its array, but its addresses show it. They lie at the description's base,
/// or count from a partition. And a second row of mem tiles has registers where no other tile has
/// any, which each route to the cores must set.
aie::array_grid grid_shown_by(const aie::cdo_file& file, const description::device& chip,
                              std::optional<std::uint64_t> base) {
  const aie::device_generation generation = generation_for("a CDO", chip);
  aie::array_grid grid = aie::transaction_header{.generation = generation,
                                                 .rows = aie::transaction_header::most_rows,
                                                 .columns = aie::transaction_header::most_columns}
                             .grid();
  const auto for_each_access = [&](auto visit) {
    file.for_each([&](const aie::cdo& each) {
      for (const aie::binary_record& record : each)
        if (grid.contains(grid.tile_at(record.address)))
          visit(grid.tile_at(record.address).row.value(), grid.offset_at(record.address));
    });
  };
  grid.base = base.value_or(chip.modules.front().place.address);
  bool at_base = base.has_value();
  if (grid.base != 0)
    for_each_access([&](std::int64_t, std::uint32_t) { at_base = true; });
  grid.base = at_base ? grid.base : 0;

  grid.mem_tile_rows = generation == aie::device_generation::aie1 ? 0 : 1;
  if (generation == aie::device_generation::aie_ml)
    for_each_access([&](std::int64_t row, std::uint32_t offset) {
      // A Versal with one row of mem tiles has four rows, and an NPU six.
      if ((row == 2 && offset >= 0x8'0000) || row >= (at_base && !base ? 4 : 6))
        grid.mem_tile_rows = 2;
    });
  return grid;
}

}

void decode_transaction(const request& asked, description::device chip, const std::string& file) {
  if (asked.base || asked.radix != 0)
    throw usage_error{"--base and --radix do not apply to a transaction binary"};
  const std::string content = read_file(file);
  std::vector<aie::transaction_binary> binaries;
  naming_file(file, [&] {
    aie::transaction_binary::for_each_in(std::as_bytes(std::span{content}), [&](const auto& each) {
      require_within_a_tile(each, each.header().grid(), "transaction binary, byte");
      binaries.push_back(each);
    });
  });
  const aie::transaction_header& first = binaries.front().header();
  aie::array_grid grid = first.grid();
  for (const aie::transaction_binary& binary : binaries) {
    const aie::transaction_header& header = binary.header();
    if (chip.name != device_for(header.generation))
      throw std::runtime_error{fmt::format("{} is for {}, so the device must be {}, and not {}",
                                           file, generation_name(header.generation),
                                           device_for(header.generation), chip.name)};
    if (header.rows != first.rows || header.mem_tile_rows != first.mem_tile_rows)
      throw std::runtime_error{fmt::format(
          "{}: byte {}: this transaction has other rows than the first", file, binary.offset())};
    grid.columns = std::max<std::uint32_t>(grid.columns, header.columns);
  }
  place_on(grid, chip);
  const catalog device{asked, std::move(chip)};

  record_printer out{asked.json};
  for (const aie::transaction_binary& binary : binaries) {
    if (!asked.json)
      out.print(heading(binary));
    record_lister{device, out, asked.json, json::object()}.print_all(binary);
  }
  out.close();
}

void decode_cdo(const request& asked, description::device chip, const std::string& file) {
  if (asked.radix != 0)
    throw usage_error{"--radix does not apply to a CDO"};
  const std::string content = read_file(file);
  const aie::cdo_file all =
      naming_file(file, [&] { return aie::cdo_file{std::as_bytes(std::span{content})}; });
  const aie::array_grid grid = grid_shown_by(all, chip, asked.base);
  naming_file(file, [&] {
    all.for_each([&](const aie::cdo& each) { require_within_a_tile(each, grid, "CDO, byte"); });
  });
  place_on(grid, chip);
  request placed = asked;
  placed.base.reset();
  const catalog device{placed, std::move(chip)};

  record_printer out{asked.json};
  all.for_each([&](const aie::cdo& each) {
    if (!asked.json)
      out.print(fmt::format(
          "CDO at byte {}, in PDI {} of {}, for tiles from {:#x} with {} row(s) of mem tiles\n",
          each.offset(), each.pdi(), all.pdis(), grid.base, grid.mem_tile_rows));
    record_lister{device, out, asked.json, {{"pdi", each.pdi()}}}.print_all(each);
  });
  out.close();
}

}
