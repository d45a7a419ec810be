#include "load.hpp"

#include "sources.hpp"

#include <tilehal/description/check.hpp>
#include <tilehal/description/regs_reader.hpp>

#include <iterator>

namespace codegen {
namespace {

using namespace description;

reading read_text(source_format format, std::string_view content, std::string_view file) {
  if (format == source_format::regs)
    return read_regs(content, file);
  throw std::runtime_error{"this build cannot read " + std::string{file}};
}

}

device load(const input_options& options) {
  diagnostics found;
  device chip;
  for (const source& each : find_sources(options.inputs, found)) {
    const std::string_view file = chip.texts.keep(each.name);
    reading read = each.builtin_text.empty() ? read_text(each.format, read_file(each.name), file)
                                             : read_text(each.format, each.builtin_text, file);
    std::ranges::move(read.found, std::back_inserter(found));
    read.result.texts.absorb(std::move(chip.texts));
    if (!chip.modules.empty() || !options.overlays.empty())
      throw std::runtime_error{"this build reads one input, and no overlay"};
    chip = std::move(read.result);
  }
  if (first_error(found) == nullptr)
    for (finding& each : check(chip))
      found.push_back(std::move(each));
  report(found, options);
  return chip;
}

}
