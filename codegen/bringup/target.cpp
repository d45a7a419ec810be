#include "bringup/target.hpp"

#include "support/failure.hpp"

#include <tilehal/backend/mapped.hpp>
#include <tilehal/backend/mock.hpp>

#include <algorithm>

namespace codegen::bringup {
namespace {

using tilehal::module_spec;

template <class T, class Bus>
std::uint64_t access_as(Bus& bus, std::uint64_t address, std::optional<std::uint64_t> stored) {
  if constexpr (std::is_same_v<Bus, tilehal::mock> || sizeof(T) <= sizeof(std::uintptr_t)) {
    if (!stored)
      return bus.template read<T>(address);
    if constexpr (!std::is_same_v<Bus, tilehal::read_only_mapped>) {
      bus.template write<T>(address, static_cast<T>(*stored));
      return 0;
    }
  }
  throw std::runtime_error{"this backend cannot make that access"};
}

template <class Bus>
std::uint64_t access_word(Bus& bus, const place& where, std::uint64_t address,
                          std::optional<std::uint64_t> stored) {
  switch (where.site.node->word_bits) {
    case 8: return access_as<std::uint8_t>(bus, address, stored);
    case 16: return access_as<std::uint16_t>(bus, address, stored);
    case 32: return access_as<std::uint32_t>(bus, address, stored);
    default: return access_as<std::uint64_t>(bus, address, stored);
  }
}

class mock_target : public target {
public:
  mock_target(const catalog& device, bool stays_reset)
      : modules_{device.map().modules()}, bus_{modules_}, stays_reset_{stays_reset} {
    for (const module_spec& each : modules_)
      renew_after_ += each.layout.node_count;
  }

private:
  std::uint64_t access(const place& where, std::uint64_t address,
                       std::optional<std::uint64_t> stored) override {
    // A mock remembers each word that it has served. While nothing changes it, a new one gives the
    // same answers, which keeps a dump of a large grid small.
    if (stays_reset_ && bus_.reads() == renew_after_)
      bus_ = tilehal::mock{modules_};
    return access_word(bus_, where, address, stored);
  }

  const std::vector<module_spec>& modules_;
  tilehal::mock bus_;
  bool stays_reset_;
  std::uint64_t renew_after_ = 1 << 14;
};

template <class Bus> class mapped_target : public target {
public:
  mapped_target(const target_options& options,
                const std::map<const module_spec*, tilehal::address_range>& ranges) {
    for (const auto& [module, range] : ranges)
      buses_.emplace(module, map(options, range));
  }

private:
  static unsigned small_number(std::string_view option, const std::string& word) {
    const std::uint64_t number = number_option(option, word);
    if (number > 5)
      throw usage_error{std::string{option} + " is at most 5"};
    return static_cast<unsigned>(number);
  }

  static Bus map(const target_options& options, tilehal::address_range range) {
    const std::uint64_t origin = number_option("--origin", options.origin);
    if (options.dev_mem)
      return {tilehal::dev_mem{}, range};
    if (!options.pci.empty())
      return {tilehal::pci_bar{options.pci, small_number("--bar", options.bar), origin}, range};
    if (!options.uio.empty())
      return {tilehal::uio_map{options.uio, small_number("--map", options.map), origin}, range};
    return {tilehal::plain_file{options.file, origin}, range};
  }

  std::uint64_t access(const place& where, std::uint64_t address,
                       std::optional<std::uint64_t> stored) override {
    return access_word(buses_.at(where.site.module), where, address, stored);
  }

  std::map<const module_spec*, Bus> buses_;
};

}

void target_options::declare(command_line& line) {
  line.flag("--dev-mem", dev_mem, "Use physical addresses, through /dev/mem");
  line.option("--pci", "DEVICE", pci, "Use a BAR of a PCI device, such as 0000:00:04.0");
  line.option("--bar", "N", bar, "With --pci: which BAR (default 0)");
  line.option("--uio", "DEVICE", uio, "Use a map of a UIO device, such as /dev/uio0");
  line.option("--map", "N", map, "With --uio: which map (default 0)");
  line.option("--file", "PATH", file, "Use a file that stands for the address space");
  line.option("--origin", "ADDRESS", origin,
              "The address of the first byte of the BAR, map or file (default 0)");
  line.flag("--mock", mock, "Use a mock that has just been reset");
}

void target_options::validate(presence need) const {
  int named = 0;
  for (const bool given : {mock, dev_mem, !pci.empty(), !uio.empty(), !file.empty()})
    named += given ? 1 : 0;
  if (named > 1 || (named == 0 && need == presence::required))
    throw usage_error{"name one backend: --dev-mem, --pci, --uio, --file or --mock"};
  if (!bar.empty() && pci.empty())
    throw usage_error{"--bar goes with --pci"};
  if (!map.empty() && uio.empty())
    throw usage_error{"--map goes with --uio"};
  if (!origin.empty() && (mock || dev_mem))
    throw usage_error{"--origin goes with --pci, --uio or --file"};
}

register_bits target::read(const place& where) {
  const tilehal::node_spec& node = *where.site.node;
  const auto word = [&](unsigned index) {
    const std::uint64_t address = where.address + node.word_offset(index);
    return where.site.from_bus(access(where, address, {}), address);
  };
  if (!node.counter || node.words() == 1) {
    register_bits value;
    for (unsigned step = 0; step < node.words(); ++step)
      value |= word(word_at_step(node, step));
    return value;
  }
  const auto upper_words = [&] {
    register_bits value;
    for (unsigned index = node.words() - 1; index > 0; --index)
      value |= word(index);
    return value;
  };
  // Read the upper words before and after the lowest. If they are unchanged, the value is whole.
  constexpr int most_tries = 100;
  register_bits upper = upper_words();
  for (int tries = 0; tries < most_tries; ++tries) {
    const register_bits lowest = word(0), before = std::exchange(upper, upper_words());
    if (upper == before)
      return upper | lowest;
  }
  throw std::runtime_error{where.site.name() + " changes too fast to be read whole"};
}

void target::write(const place& where, const register_bits& value) {
  const tilehal::node_spec& node = *where.site.node;
  for (unsigned step = 0; step < node.words(); ++step) {
    const std::uint64_t address = where.address + node.word_offset(word_at_step(node, step));
    access(where, address, where.site.to_bus(value, address));
  }
}

void target_opener::add(const match& found, std::uint64_t offset) {
  const register_site& site = found.site;
  if (options_.dev_mem && device_.lacks_base(*site.module))
    throw usage_error{std::string{site.module->name} +
                      " is placed at run time: give its physical address with --base"};
  if (!options_.mock && site.node->word_addressed && site.node->word_bits != 8)
    throw usage_error{site.name() + " has an address that counts registers, not bytes, so no "
                                    "mapping reaches it; use --mock or --dry-run"};
  const std::uint64_t first = site.address + offset;
  if (first % site.node->word_step() != 0)
    throw usage_error{"that --base misaligns " + site.name()};
  const tilehal::address_range own{first, place_of(found, found.tiles.back(), offset).address +
                                              access_bytes(site) - 1};
  auto& range = ranges_.try_emplace(site.module, own).first->second;
  range = range | own;
}

std::unique_ptr<target> target_opener::open(use how) const {
  if (options_.mock)
    return std::make_unique<mock_target>(device_, how == use::harmless_reads);
  if (how == use::writes)
    return std::make_unique<mapped_target<tilehal::mapped>>(options_, ranges_);
  return std::make_unique<mapped_target<tilehal::read_only_mapped>>(options_, ranges_);
}

}
