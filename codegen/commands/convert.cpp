#include "commands/command_line.hpp"
#include "commands/load.hpp"
#include "commands/named_rows.hpp"
#include "support/failure.hpp"
#include "support/lower_case.hpp"
#include "support/output.hpp"
#include "write/cpp/headers.hpp"
#include "write/formats.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <optional>

namespace codegen {
namespace {

namespace fs = std::filesystem;

std::string extension_of(const fs::path& file) { return lower_case(file.extension().string()); }

/// The format that `--format` names, or else the one that the output's extension does.
const output_format& choose_format(const std::string& name, const std::string& output) {
  const std::string extension = extension_of(output);
  if (name.empty() && extension.empty())
    return output_formats().front();
  if (const output_format* found =
          row_named(output_formats(), name.empty() ? extension.substr(1) : name))
    return *found;
  throw usage_error{fmt::format("the extension of {} is none of .{}; --format chooses one", output,
                                fmt::join(names_of_rows(output_formats()), ", ."))};
}

/// Users write and edit .regs files, so nothing in one shows that it can be made again.
replacement_rule regs_rule(const std::string& output, bool force) {
  return [=](std::string_view start) -> std::string {
    if (extension_of(output) != ".regs" && !start.starts_with("tilehal 1\n"))
      return foreign_file;
    return force ? ""
                 : "differs from what would be written, and may have been edited; --force replaces "
                   "it";
  };
}

/// The device's own name as an identifier, or its first input's if it has none.
std::string default_name(const description::device& chip, const input_options& inputs) {
  const std::string stem = fs::path{inputs.inputs.front()}.stem().string();
  std::string name = lower_case(chip.name.empty() ? stem : chip.name);
  const auto unfit = [](char each) { return std::isalnum(static_cast<unsigned char>(each)) == 0; };
  std::ranges::replace_if(name, unfit, '_');
  return problem_with_name(name).empty() ? name : "device";
}

/// The device as it would be with no overlay. If it cannot be loaded, a note says why.
std::optional<description::device> load_without_overlays(input_options inputs,
                                                         description::diagnostics& found) {
  inputs.overlays.clear();
  inputs.strict = false;
  inputs.quiet = true;
  const auto is_pipe = [](const std::string& input) { return fs::is_other(input); };
  const char* reason = "an input can be read only once";
  try {
    if (std::ranges::none_of(inputs.inputs, is_pipe))
      return load(inputs);
  } catch (const early_exit&) {
    reason = "the inputs have errors without them";
  }
  found.push_back({description::severity::note,
                   "overlays-not-shown",
                   {},
                   description::text{"what the overlays changed is not shown, since ", reason}});
  return std::nullopt;
}

}

void run_convert(command_line& line) {
  input_options inputs;
  std::string output, format_name, name;
  bool force = false;
  line.example("tilehal convert nrf51.svd --overlay nrf51.overlay -o nrf51.regs");
  line.example("tilehal convert saved-pages/");
  line.inputs(inputs);
  line.option("-o,--output", "FILE", output, "Write this file, in the format of its extension");
  line.option("--format", "NAME", format_name, "Write this format instead")
      .one_of(names_of_rows(output_formats()));
  line.option("--name", "NAME", name, "The device's name in C and C++, if not its own");
  line.flag("--force", force, "Replace a .regs file that differs");
  line.parse();
  const output_format& format = choose_format(format_name, output);
  if (const std::string problem = problem_with_name(name); !name.empty() && !problem.empty())
    throw usage_error{"--name " + name + ": " + problem};

  std::vector<std::string> files_read;
  const description::device chip = load(inputs, files_read);
  // A .regs file holds all that was read from it, so it alone may be rewritten in place,
  // under the same rule as any other .regs file.
  if (format.name == "regs")
    std::erase_if(files_read, [&](const std::string& file) {
      return extension_of(file) == ".regs" && std::ranges::count(inputs.overlays, file) == 0;
    });
  require_not_an_input(output, files_read);

  if (name.empty())
    name = default_name(chip, inputs);
  description::diagnostics found;
  std::optional<description::device> before;
  if (format.shows_overlays && !inputs.overlays.empty())
    before = load_without_overlays(inputs, found);
  const std::string content = format.write({chip, name, found, before ? &*before : nullptr});
  report(found, inputs);
  write_file(output, content,
             format.mark.empty() ? regs_rule(output, force) : marked_by(format.mark));
}

}
