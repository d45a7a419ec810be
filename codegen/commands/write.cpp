#include "bringup/assignments.hpp"
#include "bringup/records.hpp"
#include "bringup/target.hpp"
#include "commands/bringup_options.hpp"
#include "commands/load.hpp"

#include <algorithm>

namespace codegen {
namespace {

using namespace bringup;

struct mode_flag {
  const char* name;
  write_mode mode;
  const char* help;
};

constexpr mode_flag mode_flags[] = {
    {"--no-read", write_mode::write,
     "Give unnamed fields their reset value instead of keeping them"},
    {"--from-zero", write_mode::write_from_zero, "Give unnamed fields 0 instead of keeping them"},
    {"--set", write_mode::set_bits,
     "Set the bits of the fields named, through an alias if there is one"},
    {"--clear", write_mode::clear_bits, "Clear them likewise"},
    {"--toggle", write_mode::toggle_bits, "Toggle them likewise"},
};

/// Prints one access to a register, with the fields that lie outside the `unknown` bits. Where the
/// bus does not carry the value as one little-endian number, each bus word gets a line.
void print_access(record_printer& out, const catalog& device, const place& where, bool writing,
                  const register_bits& value, const register_bits& unknown = {},
                  const register_bits& toggled = {}) {
  const register_site& site = where.site;
  const bool by_word = site.node->high_first;
  for (unsigned step = 0; step < (by_word ? site.node->words() : 1); ++step) {
    const unsigned index = word_at_step(*site.node, step);
    record entry{site,
                 where.address,
                 site.node->width,
                 value,
                 device.fields_of(site, value, writing),
                 writing ? "write" : "read"};
    register_bits kept = unknown, flipped = toggled, shown = ~unknown;
    if (by_word) {
      entry.address += site.node->word_offset(index);
      entry.bits = site.node->word_bits;
      entry.value = site.to_bus(value, entry.address);
      kept = site.to_bus(unknown, entry.address);
      flipped = site.to_bus(toggled, entry.address);
      shown &= register_bits::mask(index * entry.bits, entry.bits);
    }
    std::erase_if(entry.fields, [&](const decoded_field& each) {
      return !tells_something(site, each, writing) || (each.mask() & shown) != each.mask();
    });
    if (kept != register_bits{})
      entry.kept = kept;
    if (flipped != register_bits{})
      entry.toggled = flipped;
    out.print(entry);
  }
}

/// Makes the writes, and gives the values that they read, in order.
std::vector<register_bits> perform(const std::vector<planned_write>& writes, backend& bus,
                                   const catalog& device) {
  target registers{bus, device};
  for (const planned_write& each : writes)
    registers.add(each.found, each.offset);
  registers.open(backend_use::writes);
  std::vector<register_bits> values_read;
  for (const planned_write& each : writes)
    each.found.tiles.for_each([&](tilehal::coord tile) {
      const place where = place_of(each.found, tile, each.offset);
      const register_bits before = each.reads ? values_read.emplace_back(registers.read(where)) : 0;
      registers.write(where, each.value_after(before));
    });
  return values_read;
}

}

void run_write(command_line& line) {
  request asked;
  bool dry_run = false;
  write_mode mode = write_mode::modify;
  line.example("tilehal write edu.regs STATUS Interrupt=1 --pci 0000:00:04.0");
  line.example("tilehal write aie1 DMA_BD4_2D_Y 'Y_Wrap=actual(16)' --tile 3,2 --dry-run");
  const backend_options backends{line, presence::optional};
  line.choice("Kind of write", presence::optional, [&] {
    for (const mode_flag& each : mode_flags)
      line.flag(each.name, [&] { mode = each.mode; }, each.help);
  });
  line.flag("--dry-run", dry_run, "Print the accesses without making them; it needs no backend");
  declare_radix(line, asked);
  parse_request(line, asked, "ASSIGNMENT",
                "REGISTER FIELD=VALUE..., REGISTER.FIELD=VALUE or REGISTER=VALUE");
  const std::unique_ptr<backend> bus = dry_run ? nullptr : backends.chosen();
  const catalog device = dry_run ? catalog{asked, load(asked.inputs)} : load_for(*bus, asked);
  const std::vector<planned_write> writes = plan_writes(device, asked.operands, mode);

  // Printing waits for the last store, so that a closed pipe cannot end the run half way.
  const std::vector<register_bits> values_read =
      dry_run ? std::vector<register_bits>{} : perform(writes, *bus, device);
  auto next_read = values_read.begin();
  record_printer out{asked.json, as_line};
  for (const planned_write& each : writes)
    each.found.tiles.for_each([&](tilehal::coord tile) {
      const place where = place_of(each.found, tile, each.offset);
      if (dry_run || !each.reads)
        return print_access(out, device, where, true, each.value, each.keep, each.toggled);
      print_access(out, device, where, false, *next_read);
      print_access(out, device, where, true, each.value_after(*next_read++));
    });
  out.close();
}

}
