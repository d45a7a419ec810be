#include "commands/command_line.hpp"
#include "commands/load.hpp"
#include "support/failure.hpp"
#include "support/output.hpp"
#include "write/cpp/headers.hpp"
#include "write/depfile.hpp"

#include <filesystem>

namespace codegen {

void run_generate(command_line& line) {
  input_options inputs;
  std::string name, folder, depfile, depfile_target;
  line.example("tilehal generate DMA_BD4_2D_Y.txt Performance_Ctrl1.txt --name versal -o include");
  line.inputs(inputs);
  line.option("--name", "NAME", name, "The namespace, and the header's name", presence::required);
  line.option("-o,--output", "DIR", folder, "Gets NAME.hpp, and NAME/<module>.hpp for each module",
              presence::required);
  line.option("--depfile", "FILE", depfile, "Write a Makefile rule that names every file read");
  line.option("--depfile-target", "FILE", depfile_target,
              "That rule's target, if not DIR/NAME.hpp");
  line.parse();
  if (const std::string problem = problem_with_name(name); !problem.empty())
    throw usage_error{"--name " + name + ": " + problem};

  std::vector<std::string> files_read;
  const description::device chip = load(inputs, files_read);
  require_not_an_input(depfile, files_read);
  description::diagnostics found;
  const auto files = emit_headers(chip, name, found);
  report(found, inputs);
  if (depfile_target.empty())
    depfile_target = std::filesystem::path{folder} / (name + ".hpp");
  // The depfile goes first, so that headers never look up to date beside an old list of inputs.
  if (!depfile.empty())
    write_file(depfile, write_depfile(depfile_target, files_read));
  write_headers(folder, name, files);
}

}
