#include "commands/command_line.hpp"
#include "commands/load.hpp"
#include "commands/named_rows.hpp"
#include "support/failure.hpp"
#include "support/lower_case.hpp"
#include "support/output.hpp"
#include "write/cpp/headers.hpp"
#include "write/formats.hpp"

#include <filesystem>
#include <optional>

namespace codegen {
namespace {

namespace fs = std::filesystem;

std::string format_names() {
  std::string names;
  for (const output_format& each : output_formats())
    names.append(names.empty() ? "" : ", ").append(each.name);
  return names;
}

/// The format that `--format` names, or else the one that the output's extension does.
const output_format& choose_format(const std::string& name, const fs::path& output) {
  const std::string wanted = name.empty() ? lower_case(output.extension().native()) : '.' + name;
  for (const output_format& each : output_formats())
    if (wanted == '.' + std::string{each.name})
      return each;
  return output_formats().front();
}

/// The device's own name as an identifier, or its first input's if it has none.
std::string default_name(const description::device& chip, const input_options& inputs) {
  const std::string stem = fs::path{inputs.inputs.front()}.stem();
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
  line.example("tilehal convert nrf51.svd --overlay nrf51.overlay -o nrf51.regs");
  line.example("tilehal convert saved-pages/");
  line.inputs(inputs);
  line.option("-o,--output", "FILE", output, "Write this file, in the format of its extension");
  line.option("--format", "NAME", format_name, "Write this format instead")
      .one_of(names_of_rows(output_formats()));
  line.option("--name", "NAME", name, "The device's name in C and C++, if not its own");
  line.parse();
  const output_format& format = choose_format(format_name, output);
  if (const std::string problem = problem_with_name(name); !name.empty() && !problem.empty())
    throw usage_error{"--name " + name + ": " + problem};

  std::vector<std::string> files_read;
  const description::device chip = load(inputs, files_read);
  // A .regs file holds all that was read from it, so it alone may be rewritten in place.
  if (format.name == "regs")
    std::erase_if(files_read, [&](const std::string& file) {
      return lower_case(fs::path{file}.extension().native()) == ".regs" &&
             std::ranges::count(inputs.overlays, file) == 0;
    });
  require_not_an_input(output, files_read);

  if (name.empty())
    name = default_name(chip, inputs);
  description::diagnostics found;
  if (const std::string extension = lower_case(fs::path{output}.extension().native());
      format_name.empty() && !extension.empty() && extension.substr(1) != format.name)
    found.push_back({description::severity::note,
                     "format-assumed",
                     {},
                     description::text{output, " gets .regs text, since its extension is none of ",
                                       format_names(), "; --format chooses one"}});
  std::optional<description::device> before;
  if (format.shows_overlays && !inputs.overlays.empty())
    before = load_without_overlays(inputs, found);
  const std::string content = format.write({chip, name, found, before ? &*before : nullptr});
  report(found, inputs);
  write_file(output, content, format.mark);
}

}
