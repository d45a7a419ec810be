#include "bringup/assignments.hpp"
#include "bringup/records.hpp"
#include "bringup/target.hpp"
#include "commands/bringup_options.hpp"
#include "commands/load.hpp"

#include <utility>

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

/// One word that a write put on the bus, or took from it.
struct made_access {
  register_site site;
  tilehal::bus_word word;
};

/// Notes each access, and passes it on to a backend if there is one.
class recording_backend : public backend {
public:
  explicit recording_backend(backend* real) : real_{real} {}

  void require_reachable(const catalog& device, const register_site& site) const override {
    if (real_ != nullptr)
      real_->require_reachable(device, site);
  }

  void open(const catalog& device, const std::vector<tilehal::address_range>& ranges,
            backend_use use) override {
    if (real_ != nullptr)
      real_->open(device, ranges, use);
  }

  std::uint64_t load(const word_access& word) override {
    const std::uint64_t value = real_ != nullptr ? real_->load(word) : 0;
    made_.push_back({*word.site, {word.address, word.bits, false, value}});
    return value;
  }

  void store(const word_access& word, std::uint64_t value) override {
    if (real_ != nullptr)
      real_->store(word, value);
    made_.push_back({*word.site, {word.address, word.bits, true, value}});
  }

  /// The accesses since the last call.
  std::vector<made_access> take() { return std::exchange(made_, {}); }

private:
  backend* real_;
  std::vector<made_access> made_;
};

/// The line for one access. A dry run cannot know the bits `kept` from a read, so it gives their
/// mask, and leaves out their fields.
record record_of(made_access access, const register_bits& kept, const register_bits& toggled) {
  auto& [site, word] = access;
  record entry{site, word.address, word.bits, word.value, {}, word.writing ? "write" : "read"};
  if (const std::uint64_t bits = site.to_bus(kept, word.address); bits != 0)
    entry.kept = bits;
  if (const std::uint64_t bits = site.to_bus(toggled, word.address); bits != 0)
    entry.toggled = bits;
  word.mask = ~site.to_bus(kept, word.address);
  for (const decoded_field& each : fields_in_word(site, word))
    if (tells_something(site, each, word.writing))
      entry.fields.push_back(each);
  return entry;
}

/// Makes the writes on `bus`, or only pretends to if that is null. Returns their accesses.
std::vector<record> perform(const std::vector<planned_write>& writes, backend* bus,
                            const catalog& device) {
  recording_backend recorder{bus};
  target registers{recorder, device};
  for (const planned_write& each : writes)
    registers.add(each.found, each.offset);
  registers.open(backend_use::writes);
  std::vector<record> records;
  const bool dry_run = bus == nullptr;
  for (const planned_write& each : writes)
    each.found.tiles.for_each([&](tilehal::coord tile) {
      const place where = place_of(each.found, tile, each.offset);
      registers.write(where, dry_run || !each.reads ? each.value
                                                    : each.value_after(registers.read(where)));
      for (made_access& made : recorder.take())
        records.push_back(
            record_of(std::move(made), dry_run ? each.keep : 0, dry_run ? each.toggled : 0));
    });
  return records;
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
  record_printer out{asked.json, as_line};
  for (const record& each : perform(writes, bus.get(), device))
    out.print(each);
  out.close();
}

}
