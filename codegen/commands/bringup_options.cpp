#include "commands/bringup_options.hpp"

#include "bringup/ai_engine/dump_backend.hpp"
#include "bringup/ai_engine/file_kind.hpp"
#include "commands/load.hpp"
#include "read/formats.hpp"
#include "support/embedded_file.hpp"
#include "support/failure.hpp"

#include <algorithm>
#include <filesystem>

namespace codegen {
namespace {

bool names_an_input(const std::string& word) {
  const std::vector<embedded_file> builtins = builtin_devices();
  std::error_code absent;
  return std::filesystem::path{word}.has_parent_path() || std::filesystem::exists(word, absent) ||
         std::ranges::find(builtins, word, &embedded_file::name) != builtins.end();
}

}

void parse_request(command_line& line, bringup::request& asked, const std::string& name,
                   const std::string& help, presence need) {
  std::string in_help_only; // stays empty, since INPUT takes every word
  line.inputs(asked.inputs);
  line.option(name, "", in_help_only, help);
  line.option("--tile", "C,R", asked.tile, "The tile; each part may also be a range A..B, or *");
  line.address("--base", asked.base, "The base of modules that are placed at run time");
  line.option("--mode", "NAME", asked.modes,
              "Where registers share an address, mean those with this in their name, such as "
              "SERCOM0.USART; may be repeated");
  line.flag("--json", asked.json, "Print JSON");
  line.parse();

  std::vector<std::string>& words = asked.inputs.inputs;
  bringup::refuse_binary_as_device(words[0]);
  if (need == presence::required && words.size() < 2) {
    std::error_code absent;
    if (std::filesystem::is_regular_file(words[0], absent) && input_format_of(words[0]) == nullptr)
      throw usage_error{"the device is missing: name it before " + words[0]};
    throw usage_error{name + " is required, after the inputs"};
  }
  const auto first = std::find_if_not(
      words.begin() + 1, words.end() - (need == presence::required ? 1 : 0), names_an_input);
  asked.operands.assign(first, words.end());
  words.erase(first, words.end());
}

argument declare_radix(command_line& line, bringup::request& asked) {
  return line.option("--radix", "RADIX", asked.radix, "How to read numbers that have no 0x")
      .one_of({"10", "16"});
}

backend_options::backend_options(command_line& line, presence need) {
  constexpr unsigned last_region = 5; // PCI has six BARs, and UIO has five maps
  argument bar = line.option("--bar", "N", bar_, "Which BAR (default 0)").at_most(last_region);
  argument map = line.option("--map", "N", map_, "Which map (default 0)").at_most(last_region);
  const argument origin = line.address(
      "--origin", origin_, "The address of the first byte of the BAR, map or file (default 0)");
  line.choice("Backend", need, [&] {
    line.flag("--dev-mem", dev_mem_, "Use physical addresses, through /dev/mem").excludes(origin);
    bar.needs(
        line.option("--pci", "DEVICE", pci_, "Use a BAR of a PCI device, such as 0000:00:04.0"));
    map.needs(line.option("--uio", "DEVICE", uio_, "Use a map of a UIO device, such as /dev/uio0"));
    line.option("--file", "PATH", file_, "Use a file that stands for the address space");
    line.option("--core-dump", "FILE", core_dump_, "Use an NPU's core dump").excludes(origin);
    line.flag("--mock", mock_, "Use a mock that has just been reset").excludes(origin);
  });
}

std::unique_ptr<bringup::backend> backend_options::chosen() const {
  const std::uint64_t origin = origin_.value_or(0);
  if (dev_mem_)
    return bringup::dev_mem_backend();
  if (!pci_.empty())
    return bringup::pci_backend(pci_, bar_, origin);
  if (!uio_.empty())
    return bringup::uio_backend(uio_, map_, origin);
  if (!file_.empty())
    return origin_ ? bringup::file_backend(file_, origin)
                   : bringup::file_backend_unless_core_dump(file_);
  if (!core_dump_.empty())
    return bringup::core_dump_backend(core_dump_);
  if (mock_)
    return bringup::mock_backend();
  throw usage_error{"name one backend, such as --dev-mem or --mock"};
}

bringup::catalog load_for(const bringup::backend& bus, const bringup::request& asked) {
  description::device chip = load(asked.inputs);
  bus.adapt(chip);
  return {asked, std::move(chip)};
}

}
