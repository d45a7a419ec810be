#include "bringup/reading.hpp"
#include "support/printable.hpp"

namespace codegen {
namespace {

using namespace bringup;

/// A register that is named outright is read even if that has a side effect. All its fields are
/// then shown, since the read may have cleared them.
planned_read plan_named(const catalog& device, match found) {
  const std::uint64_t offset = found.access_offset();
  if (!is_readable(found))
    throw std::runtime_error{printable(
        found.name() + (found.fields.empty() ? "" : '.' + found.fields[0]) + " is write-only")};
  if (read_has_effect(device, {found.site, found.site.address + offset}))
    found.fields.clear();
  return {found, "", offset};
}

}

void run_read(command_line& line) {
  request asked;
  target_options backend;
  line.example("tilehal read edu.regs STATUS --pci 0000:00:04.0");
  line.example("tilehal read aie1 aie_memory_module.DMA_BD4_2D_Y.Y_Wrap --tile 3,2 --mock");
  backend.declare(line);
  asked.parse(line, "NAME", "Registers or fields, by name, by pattern (* and ?) or by address");
  backend.validate();
  const catalog device{asked};

  std::vector<planned_read> plan;
  for (const std::string& operand : asked.operands) {
    const std::vector<match> found = device.find(operand);
    if (found[0].spelt_out) {
      plan.push_back(plan_named(device, device.find_one(operand, false)));
      continue;
    }
    for (const match& each : found) {
      const std::string reason = reason_to_skip(device, each);
      plan.push_back({each, reason, reason.empty() ? each.access_offset() : 0});
    }
  }

  const std::unique_ptr<target> bus = open_for(plan, backend, device);
  record_printer out{asked.json};
  for (const planned_read& each : plan) {
    if (!each.skipped.empty())
      out.print(skipped_record(each.found, each.skipped));
    else
      for (const tilehal::coord tile : each.found.tiles)
        out.print(read_record(*bus, each.found, each.on(tile)));
  }
  out.close();
}

}
