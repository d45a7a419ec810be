#include "target.hpp"

#include "support/failure.hpp"

#include <tilehal/backend/mapped.hpp>
#include <tilehal/backend/mock.hpp>

#include <map>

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
  explicit mock_target(const catalog& device) : bus_{device.map().modules()} {}

private:
  std::uint64_t access(const place& where, std::uint64_t address,
                       std::optional<std::uint64_t> stored) override {
    return access_word(bus_, where, address, stored);
  }

  tilehal::mock bus_;
};

template <class Bus> class mapped_target : public target {
public:
  mapped_target(const target_options& options, const std::vector<place>& places) {
    std::map<const module_spec*, tilehal::address_range> ranges;
    for (const place& each : places) {
      const unsigned bytes = access_bytes(each.site);
      const tilehal::address_range own{each.address, each.address + bytes - 1};
      auto& range = ranges.try_emplace(each.site.module, own).first->second;
      range = range | own;
    }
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
  const unsigned bits = where.site.node->word_bits;
  register_bits value;
  for (unsigned low = 0; low < where.site.node->width; low += bits)
    value |= register_bits{access(where, where.address + low / 8, {})} << low;
  return value;
}

void target::write(const place& where, const register_bits& value) {
  for (unsigned low = 0; low < where.site.node->width; low += where.site.node->word_bits)
    access(where, where.address + low / 8, (value >> low).words[0]);
}

std::unique_ptr<target> open_target(const target_options& options, const catalog& device,
                                    const std::vector<place>& places, bool writing) {
  for (const place& each : places) {
    if (options.dev_mem && device.lacks_base(*each.site.module))
      throw usage_error{std::string{each.site.module->name} +
                        " is placed at run time: give its physical address with --base"};
    if (each.address % (each.site.node->word_bits / 8u) != 0)
      throw usage_error{"that --base misaligns " + each.site.name()};
  }
  if (options.mock)
    return std::make_unique<mock_target>(device);
  if (writing)
    return std::make_unique<mapped_target<tilehal::mapped>>(options, places);
  return std::make_unique<mapped_target<tilehal::read_only_mapped>>(options, places);
}

}
