#include "bringup/records.hpp"
#include "commands/bringup_options.hpp"
#include "commands/load.hpp"
#include "support/printable.hpp"
#include "support/regs_words.hpp"
#include "support/traits.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace codegen {
namespace {

using namespace bringup;
using tilehal::to_hex;

constexpr std::size_t diagram_columns = 96;
constexpr std::uint32_t most_enumerators = 16; ///< more are listed only for a field that is named

/// Boxes for the fields, highest first, under their bit numbers. Second views of bits are left out.
std::string diagram(const std::vector<decoded_field>& fields, unsigned width) {
  std::string text, numbers, rule, names;
  const auto end_row = [&] {
    text += fmt::format("\n  {}\n  {}+\n  {}|\n  {}+\n",
                        numbers.erase(numbers.find_last_not_of(' ') + 1), rule, names, rule);
    numbers = rule = names = "";
  };
  const auto add_box = [&](unsigned msb, unsigned lsb, const std::string& name) {
    const std::string high = std::to_string(msb), low = msb == lsb ? "" : std::to_string(lsb);
    const std::size_t inner =
        std::max(name.size(), high.size() + low.size() + (low.empty() ? 0 : 1));
    if (!rule.empty() && rule.size() + inner + 4 > diagram_columns)
      end_row();
    numbers += low.empty() ? fmt::format("  {:^{}} ", high, inner)
                           : fmt::format("  {}{:>{}} ", high, low, inner - high.size());
    rule += '+' + std::string(inner + 2, '-');
    names += fmt::format("| {:^{}} ", name, inner);
  };
  for (unsigned top = width; top > 0;) {
    const decoded_field* next = nullptr;
    for (const decoded_field& each : fields)
      if (each.lsb + each.spec->bits <= top &&
          (next == nullptr || each.lsb + each.spec->bits > next->lsb + next->spec->bits))
        next = &each;
    const unsigned end = next != nullptr ? next->lsb + next->spec->bits : 0;
    if (end < top)
      add_box(top - 1, end, "-");
    if (next != nullptr)
      add_box(end - 1, next->lsb, printable(next->name));
    top = next != nullptr ? next->lsb : 0;
  }
  end_row();
  return text;
}

std::string traits_of(const catalog& device, const match& found, const decoded_field& field) {
  const tilehal::description::field& source = device.source_of(found.site, field);
  const std::string values = value_traits(source);
  return access_traits(source) + (values.empty() ? "" : " ") + values +
         (field.spec->locked && !source.locked ? " locked" : "");
}

std::string enumerator_lines(const match& found, const decoded_field& field) {
  const std::string indent(13, ' ');
  if (found.fields.empty() && field.spec->enumerators > most_enumerators)
    return fmt::format("{}{} named values; show {}.{} lists them\n", indent,
                       field.spec->enumerators, printable(found.site.path), printable(field.name));
  std::string text;
  for (std::uint32_t i = 0; i < field.spec->enumerators; ++i) {
    const auto& each = found.site.module->layout.enumerators[field.spec->first_enumerator + i];
    const std::string value =
        each.dont_care == 0 ? std::to_string(each.value)
                            : "0b" + regs::pattern_digits(each.value, each.dont_care,
                                                          std::min<unsigned>(field.spec->bits, 64));
    text += fmt::format("{}{} {}{}\n", indent, each.is_default ? "else" : value,
                        printable(each.name), usage_note(each.usage));
  }
  return text;
}

std::string alias_line(const register_site& site) {
  std::string text;
  for (const auto& [name, address] : aliases_of(site))
    text += fmt::format("{} {} {:#x}", text.empty() ? "\n  aliases " : ",", name, address);
  return text;
}

std::string heading(const catalog& device, const match& found) {
  const register_site& site = found.site;
  const tilehal::node_spec& node = *site.node;
  const bool one_tile = found.tile_named && found.tiles.size() == 1;
  const std::string summary = printable(device.source_of(site).summary);
  std::string text = bold(printable(
      one_tile ? word_name(site, site.address + found.offset.value_or(0)) : found.name()));
  text += fmt::format("{}{}\n  address  {}{}", summary.empty() ? "" : "  ", summary,
                      device.lacks_base(*site.module) ? "base+" : "", to_hex(site.address));
  if (site.module->where.tiled)
    text += fmt::format(" on tile {},{}\n  grid     {}", site.tile.column.value(),
                        site.tile.row.value(), grid_of(site.module->where));
  text += fmt::format("\n  offset   {}\n  width    {}",
                      to_hex(site.register_address() - site.module->where.address_of(site.tile)),
                      node.width);
  if (node.words() > 1)
    text += fmt::format(", in {}-bit words", node.word_bits);
  for (const std::string& traits :
       {bus_traits(device.source_of(site)), twin_traits(device.source_of(site))})
    text += traits.empty() ? "" : ", " + printable(traits);
  text += alias_line(site);
  if (node.window != 0)
    text += fmt::format("\n  window   {} bytes", to_hex(node.window));
  text += "\n  reset    " + to_hex(node.reset, node.width);
  if (const register_bits unknown = device.source_of(site).reset_unknown; unknown != 0)
    text += ", unknown in " + to_hex(unknown, node.width);
  return text + '\n';
}

std::string description_of(const catalog& device, const match& found) {
  std::vector<decoded_field> fields = device.fields_of(found.site, found.site.node->reset);
  std::string text = heading(device, found);
  if (fields.size() == 1 && fields[0].name.empty())
    return text + "  access   " + traits_of(device, found, fields[0]) + '\n';
  text += diagram(fields, found.site.node->width) + '\n';

  std::erase_if(fields, [&](const decoded_field& each) { return !found.wants(each); });
  std::sort(fields.begin(), fields.end(), [](const auto& a, const auto& b) {
    return a.lsb != b.lsb ? a.lsb > b.lsb : a.spec < b.spec;
  });
  std::size_t name_width = 0, traits_width = 0;
  for (const decoded_field& each : fields) {
    name_width = std::max(name_width, each.name.size());
    traits_width = std::max(traits_width, traits_of(device, found, each).size());
  }
  for (const decoded_field& each : fields) {
    const std::string summary = printable(device.source_of(found.site, each).summary);
    const bool known = (device.source_of(found.site).reset_unknown & each.mask()) == 0;
    text +=
        fmt::format("  {:>7}  {:{}}  {:{}}  reset {}{}{}\n{}",
                    regs::bits_word(each.lsb, each.spec->bits), printable(each.name), name_width,
                    traits_of(device, found, each), traits_width, known ? each.number() : "?",
                    summary.empty() ? "" : "  ", summary, enumerator_lines(found, each));
  }
  return text;
}

}

void run_show(command_line& line) {
  request asked;
  line.example("tilehal show aie1 aie_memory_module.DMA_BD4_2D_Y");
  line.example("tilehal show nrf51.svd 'UART0.TASKS_*'");
  line.example("tilehal show aie1 0x2000189d08c");
  parse_request(line, asked, "NAME",
                "Registers or fields, by name, by pattern (* and ?) or by address");
  const catalog device{asked, load(asked.inputs)};

  std::vector<selection> selections;
  selections.reserve(asked.operands.size());
  for (const std::string& operand : asked.operands)
    selections.push_back(device.find(operand));
  record_printer out{asked.json};
  const char* gap = "";
  for (const selection& found : selections)
    found.for_each([&](const match& each) {
      out.print(asked.json ? description_as_json(device, each)
                           : std::exchange(gap, "\n") + description_of(device, each));
    });
  out.close();
}

}
