#include "bringup/ai_engine/record_lister.hpp"

#include "bringup/decoding.hpp"
#include "support/printable.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <string_view>

namespace codegen::bringup {
namespace {

namespace aie = tilehal::aie;
using aie::binary_record;
using aie::opcode;
using tilehal::to_hex;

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

/// A read in a tile's Lock_Request window is a request, which its address spells out.
void explain_lock_request(const record& access, json& details) {
  const std::uint64_t offset = access.address - access.site->address;
  details["lock"] = offset >> 10;
  details["request"] = (offset >> 9 & 1) != 0 ? "acquire" : "release";
  details["value"] = static_cast<int>((offset >> 2 & 0x7F) ^ 0x40) - 0x40;
}

/// One word by name. A field that lies only partly under `mask` is shown, with its other bits as 0,
/// and is named in `details`.
record explain_word(const catalog& device, const char* action, std::uint64_t address,
                    std::uint32_t mask, std::uint32_t value, json& details) {
  // A misaligned word is given no width, so that it is not split between two registers.
  record access = std::move(decode_access(device, {action, address, value, mask}).front());
  access.bits = 32;
  if (!access.site || mask == UINT32_MAX)
    return access;
  if (std::string_view{access.site->node->name} == "Lock_Request" &&
      std::string_view{action} == "poll") {
    explain_lock_request(access, details);
  } else if (access.site->node->width <= 32) {
    access.fields = decode_access(device, {action, address, value & mask}).front().fields;
    std::erase_if(access.fields,
                  [&](const decoded_field& each) { return (each.mask().words[0] & mask) == 0; });
    std::string partly;
    for (const decoded_field& each : access.fields)
      if ((each.mask().words[0] & ~std::uint64_t{mask}) != 0)
        partly += (partly.empty() ? "" : ",") + each.name;
    if (!partly.empty())
      details["partly"] = partly;
  }
  return access;
}

std::string name_at(const catalog& device, std::uint64_t address) {
  const std::optional<register_site> site = device.map().find(address, 32, true);
  return site ? word_name(*site, address) : "(no register)";
}

meaning explain(const catalog& device, const binary_record& each) {
  meaning result;
  json& details = result.details;
  const auto add_access = [&](const char* action, std::uint64_t address, std::uint32_t mask,
                              std::uint32_t value) {
    result.accesses.push_back(explain_word(device, action, address, mask, value, details));
  };
  switch (each.code) {
    case opcode::write: add_access("write", each.address, each.mask, each.value); break;
    case opcode::block_write:
      details["words"] = each.words();
      if (each.missing_words != 0)
        details["missing_words"] = each.missing_words;
      for (std::size_t i = 0; i < each.words(); ++i)
        add_access("write", each.address + 4 * i, UINT32_MAX, each.word(i));
      break;
    case opcode::masked_write:
    case opcode::poll:
    case opcode::busy_poll:
      details["mask"] = to_hex(each.mask, 32);
      add_access(is_write(each.code) ? "write" : "poll", each.address, each.mask, each.value);
      break;
    case opcode::fill:
      details = {{"address", to_hex(each.address)},
                 {"name", name_at(device, each.address)},
                 {"words", each.count},
                 {"value", to_hex(each.value, 32)}};
      break;
    case opcode::patch:
      details = {{"address", to_hex(each.address)},
                 {"name", name_at(device, each.address)},
                 {"argument", each.argument},
                 {"plus", to_hex(each.argument_offset)}};
      break;
    case opcode::wait_token: details = token_details(each.tokens); break;
    case opcode::preempt: details["level"] = each.value; break;
    case opcode::load_pdi:
      details = {
          {"id", each.value}, {"bytes", each.image_bytes}, {"address", to_hex(each.address)}};
      break;
    case opcode::other: details["opcode"] = to_hex(each.number); [[fallthrough]];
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

std::string as_lines(const binary_record& each, meaning& meant) {
  std::string text =
      fmt::format("{}: {}{}\n", each.offset, opcode_name(each.code), members_text(meant.details));
  for (record& access : meant.accesses) {
    access.action.clear();
    if (meant.details.contains("lock")) // the line above says what the offset means
      access.general_name = access.site->name();
    (text += "  ") += as_line(access);
  }
  for (const json& whole : meant.descriptors)
    text += fmt::format("  descriptor {} of tile ({},{}):{}\n", json_text(whole["id"]),
                        json_text(whole["column"]), json_text(whole["row"]),
                        members_text(whole["members"]));
  return text;
}

std::string as_object(const binary_record& each, const meaning& meant, const json& context) {
  json object{{"offset", each.offset}, {"operation", opcode_name(each.code)}};
  object.update(context);
  object.update(meant.details);
  if (!meant.descriptors.empty())
    object["descriptors"] = meant.descriptors;
  std::string text = json_text(object);
  if (meant.accesses.empty())
    return text;
  text.back() = ',';
  text += R"("accesses":[)";
  for (const record& access : meant.accesses)
    (text += as_json(access)) += ',';
  text.back() = ']';
  return text + '}';
}

/// A block of program or data, with eight words on a line. It is empty for any other record.
std::string as_memory_lines(const catalog& device, const binary_record& each) {
  constexpr std::size_t words_on_line = 8;
  if (each.code != opcode::block_write || each.words() < words_on_line)
    return "";
  const std::optional<register_site> site = device.map().find(each.address, 32, true);
  if (!site || each.address - site->address + each.payload.size() > site->node->window)
    return "";
  std::string text = fmt::format(
      "{}: block write words={}{} name={}", each.offset, each.words(),
      each.missing_words == 0 ? "" : fmt::format(" missing_words={}", each.missing_words),
      printable(word_name(*site, each.address)));
  text.reserve(text.size() + 12 * each.words());
  for (std::size_t first = 0; first < each.words(); first += words_on_line) {
    char line[24 + 9 * words_on_line];
    char* end =
        std::to_chars(std::copy_n("\n  0x", 5, line), std::end(line), each.address + 4 * first, 16)
            .ptr;
    for (std::size_t i = first; i < std::min(first + words_on_line, each.words()); ++i) {
      *end++ = ' ';
      const std::uint32_t word = each.word(i);
      for (int shift = 28; shift >= 0; shift -= 4)
        *end++ = "0123456789abcdef"[word >> shift & 15];
    }
    text.append(line, end);
  }
  return text += '\n';
}

}

std::optional<std::uint64_t> record_lister::address_written_by(const binary_record& each) {
  return is_write(each.code) ? std::optional{each.address} : std::nullopt;
}

void record_lister::print(const binary_record& each, std::optional<std::uint64_t> next_write) {
  if (const std::string lines = as_json_ ? "" : as_memory_lines(device_, each); !lines.empty())
    return out_.print(lines);
  meaning meant = explain(device_, each);
  for (const record& access : meant.accesses)
    if (is_write(each.code) && access.site && access.site->address == access.address)
      descriptors_.note_write(*access.site,
                              each.code == opcode::masked_write ? each.mask : UINT32_MAX,
                              static_cast<std::uint32_t>(access.value.words[0]));
  meant.descriptors = descriptors_.take_finished(next_write);
  out_.print(as_json_ ? as_object(each, meant, context_) : as_lines(each, meant));
}

}
