#include "commands/command_line.hpp"
#include "commands/load.hpp"
#include "diff/change.hpp"
#include "support/failure.hpp"
#include "support/json_text.hpp"
#include "support/output.hpp"
#include "support/printable.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <span>

namespace codegen {
namespace {

using diff::change;

description::device load_one(input_options options, std::size_t index,
                             std::set<std::string>& included) {
  options.inputs = {options.inputs[index]};
  options.one_side = true;
  std::vector<std::string> files_read;
  description::device chip = load(options, files_read);
  for (const std::string& file : files_read)
    if (file != options.inputs[0] && std::ranges::count(options.overlays, file) == 0)
      included.insert(std::filesystem::path{file}.lexically_normal().generic_string());
  return chip;
}

/// `--include-dir` serves both sides, so each may find the same revision of a file.
void note_shared(const std::set<std::string>& old_files, const std::set<std::string>& new_files,
                 const input_options& options) {
  description::diagnostics notes;
  for (const std::string& file : old_files)
    if (new_files.contains(file))
      notes.push_back({description::severity::note,
                       "shared-include",
                       {},
                       description::text{"both sides read ", file,
                                         ", so no change in it can show; to give each its own "
                                         "folders, convert each to .regs first"}});
  report(notes, options);
}

void print_section(std::span<const change> changes, std::string_view title) {
  if (!changes.empty())
    write_standard_output(fmt::format("{} ({}):\n", title, changes.size()));
  for (const change& each : changes) {
    const char* const arrow = each.before.empty() || each.after.empty() ? "" : " -> ";
    write_standard_output(
        printable(fmt::format("  {:8}  {:10}  {}  {}{}{}", word_for(each.kind), each.part,
                              each.name, each.before, arrow, each.after)) +
        '\n');
  }
}

void print_json(const std::vector<change>& changes) {
  json_array_printer out;
  for (const change& each : changes) {
    json object{{"change", word_for(each.kind)},
                {"part", each.part},
                {"name", each.name},
                {"breaking", each.breaks_driver}};
    if (!each.before.empty())
      object["old"] = each.before;
    if (!each.after.empty())
      object["new"] = each.after;
    out.print(json_text(object));
  }
  out.close();
}

}

void run_diff(command_line& line) {
  input_options inputs;
  bool as_json = false, fail_on_breaking = false;
  line.example("tilehal diff STM32G474-1.8.svd STM32G474-1.9.svd");
  line.example("tilehal diff old.svd new.svd --overlay chip.overlay --json");
  line.inputs(inputs);
  line.flag("--json", as_json, "Print JSON");
  line.flag("--fail-on-breaking", fail_on_breaking,
            "Exit with status 1 if a change breaks a driver");
  line.parse();
  if (inputs.inputs.size() != 2)
    throw usage_error{
        "give two inputs, OLD and NEW; convert one that has several files to .regs first"};

  std::set<std::string> old_files, new_files;
  const description::device before = load_one(inputs, 0, old_files);
  const description::device after = load_one(inputs, 1, new_files);
  note_shared(old_files, new_files, inputs);
  const std::vector<change> changes = diff::compare(before, after);
  const auto harmless = std::ranges::find(changes, false, &change::breaks_driver);
  if (as_json) {
    print_json(changes);
  } else if (changes.empty()) {
    write_standard_output("No changes.\n");
  } else {
    print_section({changes.begin(), harmless}, "Changes that break a driver");
    print_section({harmless, changes.end()}, "Other changes");
  }
  flush_standard_output();
  if (fail_on_breaking && harmless != changes.begin())
    throw early_exit{1};
}

}
