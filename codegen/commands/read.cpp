#include "bringup/reading.hpp"
#include "commands/bringup_options.hpp"

namespace codegen {
namespace {

using namespace bringup;

/// A register that is named outright is read even if that has a side effect. All its fields are
/// then shown, since the read may have cleared them.
selection named_outright(const catalog& device, match found) {
  if (!is_readable(device, found))
    throw std::runtime_error{word_name(found.site, found.site.address + found.offset.value_or(0)) +
                             (found.fields.empty() ? "" : '.' + found.fields[0]) +
                             " is write-only"};
  if (read_has_effect(device, found)) {
    found.fields.clear();
    found.slice.reset();
  }
  return selection{[=](const match_visitor& visit) { visit(found); }};
}

std::string skip_reason(const catalog& device, const match& found) {
  return found.spelt_out ? "" : reason_to_skip(device, found);
}

}

void run_read(command_line& line) {
  request asked;
  line.example("tilehal read edu.regs STATUS --pci 0000:00:04.0");
  line.example("tilehal read aie1 aie_memory_module.DMA_BD4_2D_Y.Y_Wrap --tile 3,2 --mock");
  const backend_options backends{line};
  parse_request(line, asked, "NAME",
                "Registers or fields, by name, by pattern (* and ?) or by address");
  const std::unique_ptr<backend> bus = backends.chosen();
  const catalog device = load_for(*bus, asked);

  std::vector<selection> selections;
  target registers{*bus, device};
  auto use = backend_use::harmless_reads;
  for (const std::string& operand : asked.operands) {
    selection found = device.find(operand);
    if (found.first_ones()[0].spelt_out)
      found = named_outright(device, device.find_one(operand, false));
    found.for_each([&](const match& each) {
      if (each.spelt_out && read_has_effect(device, each))
        use = backend_use::reads;
      if (skip_reason(device, each).empty())
        registers.add(each, each.access_offset());
    });
    selections.push_back(std::move(found));
  }

  registers.open(use);
  record_printer out{asked.json};
  for (const selection& found : selections)
    found.for_each([&](const match& each) {
      if (const std::string reason = skip_reason(device, each); !reason.empty())
        return out.print(skipped_record(each, reason));
      each.tiles.for_each(
          [&](tilehal::coord tile) { out.print(read_record(device, registers, each, tile)); });
    });
  out.close();
}

}
