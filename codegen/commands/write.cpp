#include "bringup/assignments.hpp"
#include "bringup/records.hpp"
#include "bringup/target.hpp"
#include "support/failure.hpp"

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
std::vector<register_bits> perform(const std::vector<planned_write>& writes,
                                   const target_options& backend, const catalog& device) {
  target_opener opener{backend, device};
  for (const planned_write& each : writes)
    opener.add(each.found, each.offset);
  const std::unique_ptr<target> bus = opener.open(target_opener::use::writes);
  std::vector<register_bits> values_read;
  for (const planned_write& each : writes)
    each.found.tiles.for_each([&](tilehal::coord tile) {
      const place where = place_of(each.found, tile, each.offset);
      const register_bits before = each.reads ? values_read.emplace_back(bus->read(where)) : 0;
      bus->write(where, each.value_after(before));
    });
  return values_read;
}

}

void run_write(command_line& line) {
  request asked{.takes_radix = true};
  target_options backend;
  bool dry_run = false;
  bool chosen[std::size(mode_flags)] = {};
  line.example("tilehal write edu.regs STATUS Interrupt=1 --pci 0000:00:04.0");
  line.example("tilehal write aie1 DMA_BD4_2D_Y 'Y_Wrap=actual(16)' --tile 3,2 --dry-run");
  backend.declare(line);
  for (std::size_t i = 0; i < std::size(mode_flags); ++i)
    line.flag(mode_flags[i].name, chosen[i], mode_flags[i].help);
  line.flag("--dry-run", dry_run, "Print the accesses without making them");
  asked.parse(line, "ASSIGNMENT",
              "REGISTER FIELD=VALUE..., REGISTER.FIELD=VALUE or REGISTER=VALUE");
  backend.validate(dry_run ? presence::optional : presence::required);
  if (std::ranges::count(chosen, true) > 1)
    throw usage_error{"give one of --no-read, --from-zero, --set, --clear and --toggle"};
  const auto flag = std::ranges::find(chosen, true) - chosen;
  const write_mode mode = flag == std::ssize(chosen) ? write_mode::modify : mode_flags[flag].mode;
  const catalog device{asked};
  const std::vector<planned_write> writes = plan_writes(device, asked.operands, mode);

  // Printing waits for the last store, so that a closed pipe cannot end the run half way.
  const std::vector<register_bits> values_read =
      dry_run ? std::vector<register_bits>{} : perform(writes, backend, device);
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
