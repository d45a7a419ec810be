#include "bringup/ai_engine/listing.hpp"

#include "bringup/ai_engine/file_kind.hpp"
#include "bringup/ai_engine/placement.hpp"
#include "bringup/ai_engine/record_lister.hpp"
#include "read/formats.hpp"
#include "support/embedded_file.hpp"
#include "support/failure.hpp"
#include "support/input.hpp"

#include <tilehal/aie/cdo_file.hpp>
#include <tilehal/aie/transaction_binary.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace codegen::bringup {
namespace {

namespace aie = tilehal::aie;

/// Returns `read()`, and puts the file's name before its error. If another format than `tried`
/// reads the file's `content`, the error names that instead.
auto naming_file(const std::string& file, std::string_view content, std::string_view tried,
                 auto read) {
  try {
    return read();
  } catch (const tilehal::error& damage) {
    if (const std::string_view format = binary_format_of(content); format != tried)
      redirect_to_format(file, format);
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

/// How well the addresses of a CDO fit a device.
struct cdo_fit {
  std::optional<aie::binary_record> first_miss; ///< the first command that names no register
  bool any_hit = false;
};

cdo_fit fit_of(const aie::cdo_file& file, const catalog& device) {
  cdo_fit fit;
  file.for_each([&](const aie::cdo& each) {
    for (const aie::binary_record& record : each) {
      if (record.code == aie::opcode::no_op || record.code == aie::opcode::other)
        continue;
      if (device.map().find(record.address, 32, true))
        fit.any_hit = true;
      else if (!fit.first_miss)
        fit.first_miss = record;
    }
  });
  return fit;
}

description::device builtin_device(std::string_view name) {
  const std::vector<embedded_file> all = builtin_devices();
  const source_text text{name, std::ranges::find(all, name, &embedded_file::name)->text};
  std::vector<std::string> included;
  return input_format_of("built-in.regs")->read({{&text, 1}, {}, included}).result;
}

/// Refuses a CDO that names no register of `device` somewhere, if all of it fits another
/// generation. AIE-ML and AIE2P share nearly every address, so one register tells nothing between
/// those two.
void require_generation_fits(const std::string& path, const aie::cdo_file& file,
                             const catalog& device, aie::device_generation named,
                             std::optional<std::uint64_t> base) {
  constexpr auto aie1 = aie::device_generation::aie1;
  const cdo_fit own = fit_of(file, device);
  if (!own.first_miss)
    return;
  std::string fitting;
  for (const aie::device_generation other : described_generations) {
    if (other == named || (own.any_hit && named != aie1 && other != aie1))
      continue;
    description::device chip = builtin_device(device_for(other));
    place_on(grid_shown_by(file, chip, base), chip);
    if (!fit_of(file, catalog{{}, std::move(chip)}).first_miss)
      fitting.append(fitting.empty() ? "" : " and ").append(device_for(other));
  }
  if (!fitting.empty())
    throw std::runtime_error{fmt::format(
        "{}: CDO, byte {}: the address {:#x} names no register of {}; all of the file's fit {}",
        path, own.first_miss->offset, own.first_miss->address, device_for(named), fitting)};
}

}

void decode_transaction(const request& asked, description::device chip, const std::string& file) {
  if (asked.base || asked.radix != 0)
    throw usage_error{"--base and --radix do not apply to a transaction binary"};
  const std::string content = read_file(file);
  std::vector<aie::transaction_binary> binaries;
  naming_file(file, content, "transaction", [&] {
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
  const aie::cdo_file all = naming_file(
      file, content, "cdo", [&] { return aie::cdo_file{std::as_bytes(std::span{content})}; });
  const aie::array_grid grid = grid_shown_by(all, chip, asked.base);
  naming_file(file, content, "cdo", [&] {
    all.for_each([&](const aie::cdo& each) { require_within_a_tile(each, grid, "CDO, byte"); });
  });
  const aie::device_generation named = generation_for("a CDO", chip);
  place_on(grid, chip);
  request placed = asked;
  placed.base.reset();
  const catalog device{placed, std::move(chip)};
  require_generation_fits(file, all, device, named, asked.base);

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
