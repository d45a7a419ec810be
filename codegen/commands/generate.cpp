#include "commands/command_line.hpp"
#include "commands/load.hpp"
#include "support/failure.hpp"
#include "support/output.hpp"
#include "support/printable.hpp"
#include "write/cpp/headers.hpp"

namespace codegen {

void run_generate(command_line& line) {
  input_options inputs;
  std::string name, folder;
  line.example("tilehal generate DMA_BD4_2D_Y.txt Performance_Ctrl1.txt --name versal -o include");
  line.inputs(inputs);
  line.option("--name", "NAME", name, "The namespace, and the header's name", presence::required);
  line.option("-o,--output", "DIR", folder, "Gets NAME.hpp, and NAME/<module>.hpp for each module",
              presence::required);
  line.parse();
  if (const std::string problem = problem_with_name(name); !problem.empty())
    throw usage_error{"--name " + printable(name) + ": " + problem};

  const description::device chip = load(inputs);
  description::diagnostics found;
  const auto files = emit_headers(chip, name, found);
  report(found, inputs);
  write_headers(folder, name, files);
}

}
