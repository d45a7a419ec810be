#include "bringup/transaction/listing.hpp"

#include "bringup/decoding.hpp"
#include "bringup/transaction/descriptors.hpp"
#include "read/sources.hpp"
#include "support/failure.hpp"
#include "support/printable.hpp"

#include <tilehal/aie/transaction_binary.hpp>

#include <fmt/format.h>

namespace codegen::bringup {
namespace {

namespace aie = tilehal::aie;
using aie::binary_record;
using aie::opcode;
using tilehal::to_hex;

/// The built-in device that has the registers of `kind`.
std::string_view device_for(aie::device_generation kind) {
  switch (register_generation(kind)) {
    case aie::device_generation::aie1: return "aie1";
    case aie::device_generation::aie_ml: return "aieml";
    default: return "aie2p";
  }
}

/// Moves the modules of `chip` to where the binary's addresses have them. The header does not say
/// where the partition lies, so every column is taken to have a NoC module.
void place_on(const aie::array_grid& grid, tilehal::description::device& chip) {
  std::erase_if(chip.modules, [&](tilehal::description::module& each) {
    const bool in_shim = each.place.tiled && each.place.rows.first == 0;
    const bool in_mem_tile = each.name.starts_with("mem_tile");
    const std::uint32_t first = in_shim ? 0 : in_mem_tile ? 1 : grid.mem_tile_rows + 1;
    const std::uint32_t last = in_shim ? 0 : in_mem_tile ? grid.mem_tile_rows : grid.rows - 1;
    each.place = {.tiled = true,
                  .columns = {0, grid.columns - 1, grid.column_stride},
                  .rows = {first, last, grid.row_stride}};
    return first > last;
  });
}

bool is_write(opcode code) {
  return code == opcode::write || code == opcode::masked_write || code == opcode::block_write;
}

/// What one record means.
struct meaning {
  json details = json::object(); ///< its numbers, other than those of its accesses
  std::vector<record> accesses{};
  std::vector<json> descriptors{};
};

json token_details(const aie::awaited_tokens& from) {
  return {{"direction", from.mm2s ? "MM2S" : "S2MM"},
          {"channel", from.channel},
          {"column", from.column},
          {"row", from.row},
          {"columns", from.columns},
          {"rows", from.rows}};
}

meaning explain(const catalog& device, const binary_record& each) {
  meaning result;
  json& details = result.details;
  const auto add_access = [&](const char* action, std::uint64_t address, std::uint32_t mask,
                              std::uint32_t value) {
    // A misaligned word is given no width, so that it is not split between two registers.
    record& added =
        result.accesses.emplace_back(decode_access(device, {action, address, value, mask}).front());
    added.bits = 32;
  };
  switch (each.code) {
    case opcode::write: add_access("write", each.address, each.mask, each.value); break;
    case opcode::block_write:
      details["words"] = each.words();
      for (std::size_t i = 0; i < each.words(); ++i)
        add_access("write", each.address + 4 * i, UINT32_MAX, each.word(i));
      break;
    case opcode::masked_write:
    case opcode::poll:
    case opcode::busy_poll:
      details["mask"] = to_hex(each.mask, 32);
      add_access(is_write(each.code) ? "write" : "poll", each.address, each.mask, each.value);
      break;
    case opcode::patch: {
      const std::optional<register_site> site = device.map().find(each.address, 32, true);
      details = {{"address", to_hex(each.address)},
                 {"name", site ? site->name() : "(no register)"},
                 {"argument", each.argument},
                 {"plus", to_hex(each.argument_offset)}};
      break;
    }
    case opcode::wait_token: details = token_details(each.tokens); break;
    case opcode::preempt: details["level"] = each.value; break;
    case opcode::load_pdi:
      details = {
          {"id", each.value}, {"bytes", each.image_bytes}, {"address", to_hex(each.address)}};
      break;
    case opcode::read_registers:
    case opcode::record_timer:
    case opcode::merge_sync:
      details["payload"] = json::array();
      for (std::size_t i = 0; i < each.words(); ++i)
        details["payload"].push_back(to_hex(each.word(i), 32));
      break;
    case opcode::no_op: break;
  }
  return result;
}

/// " name=value" for each member of `object`, with addresses in hexadecimal.
std::string members_text(const json& object) {
  std::string text;
  for (const auto& each : object.items()) {
    const json& value = each.value();
    text += ' ' + each.key() + '=' +
            (value.is_string()                 ? value.get<std::string>()
             : each.key().ends_with("address") ? to_hex(value.get<std::uint64_t>())
                                               : json_text(value));
  }
  return printable(text);
}

std::string as_lines(const binary_record& each, const meaning& meant) {
  std::string text =
      fmt::format("{}: {}{}\n", each.offset, opcode_name(each.code), members_text(meant.details));
  for (record access : meant.accesses) {
    access.action.clear();
    text += "  " + as_line(access);
  }
  for (const json& whole : meant.descriptors)
    text += fmt::format("  descriptor {} of tile ({},{}):{}\n", json_text(whole["id"]),
                        json_text(whole["column"]), json_text(whole["row"]),
                        members_text(whole["members"]));
  return text;
}

std::string as_object(const binary_record& each, const meaning& meant) {
  json object{{"offset", each.offset}, {"operation", opcode_name(each.code)}};
  object.update(meant.details);
  for (const record& access : meant.accesses)
    object["accesses"].push_back(json::parse(as_json(access)));
  if (!meant.descriptors.empty())
    object["descriptors"] = meant.descriptors;
  return json_text(object);
}

std::string heading(const aie::transaction_header& header) {
  return fmt::format(
      "version {}, {}, {} column(s), {} rows ({} of mem tiles), {} operations, {} bytes\n",
      header.version == aie::transaction_version::v0_1 ? "0.1" : "1.0",
      generation_name(header.generation), header.columns, header.rows, header.mem_tile_rows,
      header.operations, header.size_bytes);
}

aie::transaction_binary read_binary(const std::string& content, const std::string& file) {
  try {
    const aie::transaction_binary binary{std::as_bytes(std::span{content})};
    // One record's lines are kept in memory together.
    for (const binary_record& each : binary)
      aie::detail::require_at_byte(each.payload.size() <= binary.header().grid().row_stride,
                                   each.offset, "this ", opcode_name(each.code),
                                   " has more bytes than a tile has addresses");
    return binary;
  } catch (const tilehal::error& damage) {
    throw std::runtime_error{file + ": " + damage.what()};
  }
}

}

void decode_transaction(const request& asked, description::device chip, const std::string& file) {
  if (asked.base || asked.radix != 0)
    throw usage_error{"--base and --radix do not apply to a transaction binary"};
  const std::string content = read_file(file);
  const aie::transaction_binary binary = read_binary(content, file);
  const aie::transaction_header& header = binary.header();

  if (chip.name != device_for(header.generation))
    throw std::runtime_error{fmt::format("{} is for {}, so the device must be {}, and not {}", file,
                                         generation_name(header.generation),
                                         device_for(header.generation), chip.name)};
  place_on(header.grid(), chip);
  const catalog device{asked, std::move(chip)};

  record_printer out{asked.json};
  if (!asked.json)
    out.print(heading(header));
  descriptor_tracker descriptors{device};
  for (auto next = binary.begin(); next != binary.end();) {
    const binary_record each = *next++;
    meaning meant = explain(device, each);
    for (const record& access : meant.accesses)
      if (is_write(each.code) && access.site && access.site->address == access.address)
        descriptors.note_write(*access.site,
                               each.code == opcode::masked_write ? each.mask : UINT32_MAX,
                               static_cast<std::uint32_t>(access.value.words[0]));
    const bool write_follows = next != binary.end() && is_write((*next).code);
    meant.descriptors =
        descriptors.take_finished(write_follows ? std::optional{(*next).address} : std::nullopt);
    out.print(asked.json ? as_object(each, meant) : as_lines(each, meant));
  }
  out.close();
}

}
