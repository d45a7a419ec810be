#include "commands/load.hpp"

#include "defects/repair.hpp"
#include "overlay/overlay.hpp"
#include "read/json/reader.hpp"
#include "read/sources.hpp"
#include "read/svd/reader.hpp"

#include <tilehal/description/merge.hpp>
#include <tilehal/description/page_reader.hpp>
#include <tilehal/description/regs_reader.hpp>

#include <algorithm>
#include <iterator>

namespace codegen {
namespace {

using namespace description;

reading read_text(source_format format, std::string_view content, std::string_view file) {
  switch (format) {
    case source_format::regs: return read_regs(content, file);
    case source_format::page: return read_page(content, file);
    case source_format::svd: return read_svd(content, file);
    case source_format::json: break;
  }
  return read_json(content, file);
}

}

device load(const input_options& options) {
  diagnostics found;
  device chip;
  std::set<std::string_view> vendor_files;
  for (const source& each : find_sources(options.inputs, found)) {
    const std::string_view file = chip.texts.keep(each.name);
    if (each.format != source_format::regs)
      vendor_files.insert(file);
    reading read = each.builtin_text.empty() ? read_text(each.format, read_file(each.name), file)
                                             : read_text(each.format, each.builtin_text, file);
    const bool whole = read.ok();
    std::ranges::move(read.found, std::back_inserter(found));
    if (whole)
      merge(chip, std::move(read.result), found);
    else
      chip.texts.absorb(std::move(read.result.texts)); // its diagnostics point into them
  }
  for (const std::string& file : options.overlays)
    if (first_error(found) == nullptr)
      apply_overlay(chip, read_file(file), file, found);
  if (first_error(found) == nullptr)
    repair_defects(chip, vendor_files, found);
  report(found, options);
  return chip;
}

}
