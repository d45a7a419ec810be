#include "bringup/access_log.hpp"
#include "bringup/records.hpp"
#include "read/sources.hpp"
#include "support/failure.hpp"
#include "support/printable.hpp"

#include <tilehal/description/numbers.hpp>

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

namespace codegen {
namespace {

using namespace bringup;
using tilehal::to_hex;

[[noreturn]] void refuse_width(const std::string& place, const register_bits& value, unsigned bits,
                               const std::string& name) {
  throw std::runtime_error{printable(
      fmt::format("{}{} does not fit the {} bits of {}", place, to_hex(value), bits, name))};
}

/// Decodes the word of a logged access, at the width of the first view that can hold it.
record decode_access(const catalog& device, const logged_access& access, const std::string& place) {
  const bool writing = access.action == "write";
  const std::vector<register_site> views = device.map().views_at(access.address);
  if (views.empty())
    return {{}, access.address, 1, access.value, {}, access.action};
  const register_site *aligned = nullptr, *fitting = nullptr;
  for (const register_site& each : views) {
    if (access.address % (each.node->word_bits / 8u) != 0)
      continue;
    aligned = &each;
    if (fitting == nullptr && description::fits(access.value, each.node->word_bits))
      fitting = &each;
  }
  if (aligned == nullptr) // a narrow access within a word: it has a place, but no known fields
    return {views[0], access.address, 1, access.value, {}, access.action};
  if (fitting == nullptr)
    refuse_width(place, access.value, aligned->node->word_bits, aligned->name());

  const std::optional<register_site> best =
      device.map().find(access.address, fitting->node->word_bits, writing, access.value);
  const tilehal::bus_word word{access.address, best->node->word_bits, writing, access.value,
                               access.mask};
  record entry{best, access.address, word.bits, access.value, {}, access.action};
  for (const decoded_field& each : fields_in_word(*best, word))
    if (tells_something(each, access.action.empty() ? !each.spec->access.readable : writing))
      entry.fields.push_back(each);
  return entry;
}

record decode_value(const catalog& device, const std::string& name, const std::string& word,
                    bool written) {
  const std::optional<register_bits> value = wide_number(word);
  if (!value)
    throw usage_error{"'" + word + "' is no decimal, 0x or 0b number"};
  const std::vector<match> all = device.find(name);
  const bool instances =
      all.size() > 1 && std::all_of(all.begin(), all.end(), [&](const match& each) {
        return each.site.node == all[0].site.node && each.site.path == all[0].site.path;
      });
  const match found = instances ? all[0] : device.find_one(name, written);
  const register_site& site = found.site;
  const std::uint64_t address = site.address + found.offset.value_or(0);
  if (address != site.address && description::fits(*value, 64))
    return decode_access(device, {0, written ? "write" : "", address, value->words[0]}, "");
  if (!description::fits(*value, 8 * access_bytes(site)))
    refuse_width("", *value, site.node->width, found.name());
  record entry{site, address, site.node->width, *value};
  entry.general_name = instances ? site.path : found.tiles.size() > 1 ? found.name() : "";
  for (const decoded_field& each : decode_fields(site, *value, written))
    if (found.wants(each) && (!each.spec->reserved || each.value != register_bits{}))
      entry.fields.push_back(each);
  return entry;
}

void decode_log(const catalog& device, const std::string& path, unsigned radix, bool written,
                bool json) {
  const std::string file = path == "-" ? "<stdin>" : path;
  const access_log log = read_access_log(read_file(path == "-" ? "/dev/stdin" : path), file, radix);
  if (!log.other_lines.empty())
    fmt::print(stderr, "{}:{}: warning: no address and value here; {} such line(s) skipped\n",
               printable(file), log.other_lines[0], log.other_lines.size());
  record_printer out{json, as_line};
  for (logged_access each : log.accesses) {
    if (written && each.action.empty())
      each.action = "write";
    out.print(decode_access(device, each, fmt::format("{}:{}: ", file, each.line)));
  }
  out.close();
}

}

void run_decode(command_line& line) {
  request asked;
  std::string radix;
  bool written = false;
  line.example("tilehal decode aie1 aie_memory_module.DMA_BD4_2D_Y 0x070f0040");
  line.example("tilehal decode aie1 0x2000189d08c=0x070f0040");
  line.example("tilehal decode aie1 accesses.log");
  line.option("--radix", "10|16", radix, "How to read a log's numbers that have no 0x");
  line.flag("--written", written, "Name the value as one that was written, not read");
  asked.parse(line, "WHAT", "A register or address and its value; or a log, with - for stdin");
  if (!radix.empty() && radix != "10" && radix != "16")
    throw usage_error{"--radix is 10 or 16"};

  std::vector<std::string>& words = asked.operands;
  const std::size_t equals = words[0].rfind('=');
  if (words.size() == 1 && equals != std::string::npos && access(words[0].c_str(), F_OK) != 0)
    words = {words[0].substr(0, equals), words[0].substr(equals + 1)};
  if (words.size() > 2)
    throw usage_error{"give a register or address and then its value, or give one log"};
  if (words.size() == 1 && words[0] != "-" && access(words[0].c_str(), F_OK) != 0)
    throw std::runtime_error{printable("there is no log '" + words[0] +
                                       "'; if that is a register, give its value after it")};
  if (words.size() == 1 && !asked.tile.empty())
    throw usage_error{"a log's addresses have their own tiles, so leave out --tile"};
  if (words.size() == 2 && !radix.empty())
    throw usage_error{"--radix is for a log; write a single value in decimal, or with 0x or 0b"};
  const catalog device{asked};
  if (words.size() == 1)
    return decode_log(device, words[0], static_cast<unsigned>(number_option("--radix", radix)),
                      written, asked.json);
  record_printer out{asked.json};
  out.print(decode_value(device, words[0], words[1], written));
  out.close();
}

}
