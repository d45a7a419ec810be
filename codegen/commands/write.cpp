#include "bringup/assignments.hpp"
#include "bringup/records.hpp"
#include "bringup/target.hpp"

namespace codegen {
namespace {

using namespace bringup;

place place_of(const planned_write& write, tilehal::coord tile) {
  const register_site site = write.found.on(tile);
  return {site, site.address + write.offset};
}

/// One access, with the fields that lie outside the `unknown` bits.
record access_record(const place& where, bool writing, const register_bits& value,
                     const register_bits& unknown = {}) {
  record entry{
      where.site, where.address, where.site.node->width, value, {}, writing ? "write" : "read"};
  for (const decoded_field& each : decode_fields(where.site, value, writing))
    if (tells_something(each, writing) && (each.mask() & unknown) == register_bits{})
      entry.fields.push_back(each);
  if (unknown != register_bits{})
    entry.kept = unknown;
  return entry;
}

}

void run_write(command_line& line) {
  request asked;
  target_options backend;
  bool dry_run = false, no_read = false;
  line.example("tilehal write edu.regs STATUS Interrupt=1 --pci 0000:00:04.0");
  line.example("tilehal write aie1 DMA_BD4_2D_Y 'Y_Wrap=actual(16)' --tile 3,2 --dry-run");
  backend.declare(line);
  line.flag("--no-read", no_read, "Give unnamed fields their reset value instead of keeping them");
  line.flag("--dry-run", dry_run, "Print the accesses without making them");
  asked.parse(line, "ASSIGNMENT",
              "REGISTER FIELD=VALUE..., REGISTER.FIELD=VALUE or REGISTER=VALUE");
  backend.validate(dry_run ? presence::optional : presence::required);
  const catalog device{asked};
  const std::vector<planned_write> writes = plan_writes(device, asked.operands, !no_read);

  std::vector<place> places;
  for (const planned_write& each : writes)
    for (const tilehal::coord tile : each.found.tiles)
      places.push_back(place_of(each, tile));
  const std::unique_ptr<target> bus =
      dry_run ? nullptr : open_target(backend, device, places, true);

  // Printing waits for the last store, so that a closed pipe cannot end the run half way.
  std::vector<record> accesses;
  for (const planned_write& each : writes) {
    for (const tilehal::coord tile : each.found.tiles) {
      const place where = place_of(each, tile);
      register_bits value = each.value;
      if (each.reads && !dry_run) {
        accesses.push_back(access_record(where, false, bus->read(where)));
        value |= accesses.back().value & each.keep;
      }
      if (!dry_run)
        bus->write(where, value);
      accesses.push_back(access_record(where, true, value, dry_run ? each.keep : register_bits{}));
    }
  }
  record_printer out{asked.json, as_line};
  for (const record& each : accesses)
    out.print(each);
  out.close();
}

}
