#include "commands/command_line.hpp"
#include "commands/load.hpp"
#include "support/output.hpp"
#include "write/regs/writer.hpp"

namespace codegen {

void run_convert(command_line& line) {
  input_options inputs;
  std::string output;
  line.example("tilehal convert nrf51.svd --overlay nrf51.overlay -o nrf51.regs");
  line.example("tilehal convert saved-pages/");
  line.inputs(inputs);
  line.option("-o,--output", "FILE", output, "Write this file, not standard output");
  line.parse();
  write_file(output, write_regs(load(inputs)));
}

}
